#include "warploom/tune.hpp"

#include <algorithm>

#include "gemm/portable/families.hpp"
#include "gemm/tune/contest.hpp"
#include "gemm/tune/recall.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"
#include "support/gpus.hpp"
#include "support/tuning_folder.hpp"

namespace warploom::product {
namespace {

TuneOptions quick_tuning() {
  return {.shapes = {{.m = 40, .n = 48, .k = 56}, {.m = 64, .n = 32, .k = 16}},
          .candidates = 2,
          .seconds_per_candidate = 1e-3};
}

/// The tiled kernel, told a k that is one too small.
class ShortSighted final : public Family {
 public:
  std::string_view name() const override { return "short_sighted"; }
  std::vector<Candidate> candidates(const Problem& /*problem*/,
                                    const runtime::Capabilities& /*device*/) const override {
    return {};
  }
  double seconds(const Problem& problem, const Config& config, const runtime::Capabilities& device,
                 const tuning::Costs& costs) const override {
    return portable::tiled_family().seconds(problem, config, device, costs);
  }

  runtime::KernelSpec spec(const Problem& problem, const Config& config,
                           const runtime::Capabilities& device) const override {
    return portable::tiled_family().spec(problem, config, device);
  }
  void launch(runtime::Queue& queue, const runtime::Kernel& kernel, const Problem& problem,
              const Config& config, const Operands& operands) const override {
    Problem shorter = problem;
    --shorter.k;
    portable::tiled_family().launch(queue, kernel, shorter, config, operands);
  }
};

WARPLOOM_SUITE_ON(Tune, "opencl", "cuda");

TEST_P(Tune, RecordsAWinnerThatProductsThenUse) {
  const test::TuningFolder folder;
  const TuneReport report = tune(device(), quick_tuning());
  ASSERT_EQ(report.results.size(), 2U);
  const TuneResult& result = report.results[0];
  EXPECT_EQ(result.status, TuneStatus::tuned);
  ASSERT_EQ(result.candidates.size(), 2U);
  for (const TuneCandidate& candidate : result.candidates)
    EXPECT_GE(candidate.seconds, 0.99 * result.seconds);
  EXPECT_EQ(tuning_database_info().entries, 2);

  // Whichever won, the database and not the cost model must decide.
  tuning::Database database = tuning::read_database(folder.path());
  const Array a = empty({40, 56}, DType::f32, device()), b = empty({56, 48}, DType::f32, device());
  for (const TuneCandidate& candidate : result.candidates) {
    database.entries[0].choice = candidate.plan;
    folder.write(tuning::format_database(database.entries));
    EXPECT_NE(explain_matmul(a, b).find(candidate.plan + "\n"), std::string::npos);
  }
}

TEST_P(Tune, StopsAndGoesOn) {
  const test::TuningFolder folder;
  TuneOptions options = quick_tuning();
  const auto statuses = [&] {
    const TuneReport report = tune(device(), options);
    return std::pair{report.results[0].status, report.results[1].status};
  };
  options.budget_seconds = 0;
  EXPECT_EQ(statuses(), std::pair(TuneStatus::pending, TuneStatus::pending));
  options = quick_tuning();
  options.progress = [](const TuneResult&, std::size_t, std::size_t) { return false; };
  EXPECT_EQ(statuses(), std::pair(TuneStatus::tuned, TuneStatus::pending));
  options.progress = {};
  EXPECT_EQ(statuses(), std::pair(TuneStatus::known, TuneStatus::tuned));
  options.force = true;
  EXPECT_EQ(statuses(), std::pair(TuneStatus::tuned, TuneStatus::tuned));
}

TEST_P(Tune, RejectsAPlanWithAWrongResult) {
  runtime::Queue& queue = runtime::queue_of(device());
  const Contest contest(queue, {.m = 40, .n = 48, .k = 57}, DType::f32, Precision::strict);
  const std::vector<Plan> ranked = rank_plans(contest.problem, queue.capabilities());
  std::vector<Plan> plans(2, *std::ranges::find_if(ranked, [](const Plan& plan) {
                            return plan.workspace_bytes == 0 &&
                                   plan.family == &portable::tiled_family();
                          }));
  const ShortSighted faulty;
  plans[1].family = &faulty;
  const std::vector<TuneCandidate> candidates = measure_plans(contest, plans, 0);
  EXPECT_EQ(candidates[0].rejection, "");
  EXPECT_GT(candidates[0].seconds, 0);
  EXPECT_NE(candidates[1].rejection.find("is off by"), std::string::npos);
  EXPECT_EQ(candidates[1].seconds, 0);
}

TEST_P(Tune, ReportsADamagedDatabase) {
  const test::TuningFolder folder;
  folder.write("{\"version\": 1, \"entr");
  EXPECT_NE(tuning_database_info().fault, "");
  EXPECT_NE(tune(device(), quick_tuning()).notice.find("damaged"), std::string::npos);
  EXPECT_EQ(tuning_database_info().fault, "");
}

TEST(TuneOptions, BadOnesAreRefused) {
  EXPECT_ERROR(DTypeError, "i32", tune(Device::cpu(), {.dtypes = {DType::i32}}));
  EXPECT_ERROR(ValueError, "0x1x1", tune(Device::cpu(), {.shapes = {{.m = 0}}}));
  EXPECT_ERROR(ValueError, "larger",
               tune(Device::cpu(), {.shapes = {{.m = Index{1} << 40, .n = Index{1} << 40}}}));
  EXPECT_ERROR(ValueError, "budget", tune(Device::cpu(), {.budget_seconds = -1}));
  EXPECT_ERROR(ValueError, "candidates", tune(Device::cpu(), {.candidates = 0}));
}

TEST(Trial, PassesARightProductAndNoticesAnUnwrittenOne) {
  runtime::Queue& queue = runtime::queue_of(Device::cpu());
  for (const DType dtype :
       {DType::f16, DType::bf16, DType::f32, DType::f64, DType::c64, DType::c128}) {
    const Contest contest(queue, {.batch = 3, .m = 5, .n = 7, .k = 9001, .trans_a = true}, dtype,
                          Precision::full);
    contest.trial.poison();
    EXPECT_NE(contest.trial.check(), "");
    run_on_cpu(contest.problem, contest.operands);
    EXPECT_EQ(contest.trial.check(), "") << to_string(dtype);
  }
}

TEST(Recall, OtherShapesOfTheClassTakeAChoiceOnlyWithinItsMargin) {
  const test::TuningFolder folder;
  const runtime::Capabilities gpu = test::described_gpu(80);
  const Problem measured =
      problem_of({.m = 1024, .n = 1024, .k = 1024}, DType::f32, Precision::strict);
  const Problem nearby =
      problem_of({.m = 1024, .n = 1024, .k = 1152}, DType::f32, Precision::strict);
  const std::vector<Plan> ranked = rank_plans(nearby, gpu);
  const Plan& slow = *std::ranges::find_if(ranked, [&](const Plan& plan) {
    return plan.config.split == 1 && plan.seconds > 1.5 * ranked[0].seconds;
  });
  const auto record = [&](const std::string& choice, double margin) {
    const tuning::Entry entries[] = {{.backend = "cuda",
                                      .device = "nvidia",
                                      .subject = subject_of(measured),
                                      .choice = choice,
                                      .margin = margin}};
    folder.write(tuning::format_database(entries));
  };
  record(describe(slow), 1.4);
  EXPECT_EQ(describe(choose_plan(measured, gpu)), describe(slow));
  EXPECT_EQ(describe(choose_plan(nearby, gpu)), describe(ranked[0]));
  record(describe(slow), 100);
  EXPECT_EQ(describe(choose_plan(nearby, gpu)), describe(slow));
  record("tiled tile_m=3", 100);
  EXPECT_EQ(describe(choose_plan(nearby, gpu)), describe(ranked[0]));
}

}  // namespace
}  // namespace warploom::product
