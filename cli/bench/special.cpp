// warploom bench special
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "command.hpp"
#include "core/fail.hpp"
#include "runtime/queue.hpp"
#include "stats/catalog.hpp"
#include "tuning/timing.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/evaluation.hpp"
#include "warploom/functions.hpp"
#include "warploom/indexing.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/random.hpp"

namespace warploom::cli {
namespace {

/// A special function on varying shapes, or a distribution's method at fixed parameters.
struct SpecialCase {
  std::string function;
  std::vector<double> parameters = {};

  std::string label() const {
    std::string list;
    for (const double parameter : parameters)
      list += fmt::format("{}{}", list.empty() ? "" : ", ", parameter);
    return list.empty() ? function : fmt::format("{}({})", function, list);
  }
};

std::vector<SpecialCase> special_cases(bool all) {
  std::vector<SpecialCase> cases = {{"gamma_p"},
                                    {"ibeta"},
                                    {"gamma_p_inv"},
                                    {"ibeta_inv"},
                                    {"gamma_pdf", {2.5, 1}},
                                    {"gamma_cdf", {2.5, 1}},
                                    {"gamma_quantile", {2.5, 1}},
                                    {"inverse_gamma_quantile", {3, 2}},
                                    {"fisher_f_cdf", {5, 12}},
                                    {"fisher_f_quantile", {5, 12}}};
  if (!all) return cases;
  for (const stats::SpecialFunction& function : stats::special_functions()) {
    if (std::ranges::find(cases, function.name, &SpecialCase::function) == cases.end())
      cases.push_back({std::string(function.name)});
  }
  cases.insert(cases.end(), {{"gamma_sample", {2.5, 1}},
                             {"normal_sample", {0, 1}},
                             {"students_t_cdf", {7}},
                             {"students_t_quantile", {7}},
                             {"poisson_sample", {30}},
                             {"binomial_quantile", {1000, 0.25}},
                             {"geometric_quantile", {0.125}}});
  return cases;
}

/// A letter for each argument of a function: a to d for a shape, p or q for a probability, and n
/// or a greater m for a positive whole number. Those that are not listed take shapes.
std::string argument_letters(const std::string& name) {
  const std::map<std::string, std::string> listed = {
      {"heuman_lambda", "pa"},
      {"jacobi_zeta", "pa"},
      {"factorial", "n"},
      {"double_factorial", "n"},
      {"rising_factorial", "bn"},
      {"falling_factorial", "bn"},
      {"binomial_coefficient", "mn"},
      {"hermite", "nb"},
      {"gegenbauer", "npb"},
      {"expint", "nb"},
      {"gamma_p_inv", "ap"},
      {"gamma_q_inv", "ap"},
      {"ibeta_inv", "abp"},
      {"ibetac_inv", "abp"},
      {"erf_inv", "p"},
      {"erfc_inv", "p"},
      {"logit", "p"},
      {"powm1", "ap"},
      {"sph_bessel", "nb"},
      {"sph_neumann", "nb"},
      {"cyl_bessel_j_zero", "bn"},
      {"cyl_neumann_zero", "bn"},
      {"airy_ai_zero", "n"},
      {"airy_bi_zero", "n"},
  };
  if (name.ends_with("_inva") || name.ends_with("_invb"))
    return name.starts_with("gamma") ? "ap" : "apq";
  if (name.starts_with("ellint_3")) return name.ends_with("complete") ? "pq" : "pqa";
  if (name.starts_with("ellint_") && !name.starts_with("ellint_r"))
    return name.ends_with("complete") ? "p" : "pa";
  if (listed.contains(name)) return listed.at(name);
  const auto function =
      std::ranges::find(stats::special_functions(), name, &stats::SpecialFunction::name);
  return std::string("abcd").substr(0, function->arity);
}

/// The operands of a case, evaluated. Arguments lie in the bulk of their distribution.
class SpecialInputs {
 public:
  SpecialInputs(Index count, DType dtype, const Device& device)
      : p_(random::uniform({1, 0}, {count}, dtype, device) * 0.999998 + 1e-6),
        a_(0.5 * exp(random::uniform({1, 1}, {count}, dtype, device) * std::log(200.0))),
        b_(0.5 * exp(random::uniform({1, 2}, {count}, dtype, device) * std::log(200.0))) {
    eval(p_, a_, b_);
  }

  std::vector<Operand> operands(const SpecialCase& subject) const {
    const std::string& name = subject.function;
    if (!subject.parameters.empty()) {
      std::vector<Operand> all{p_};
      all.insert(all.end(), subject.parameters.begin(), subject.parameters.end());
      if (name.ends_with("df"))
        all[0] = evaluated(name.substr(0, name.size() - 3) + "quantile", all);
      return all;
    }
    if (name == "gamma_p" || name == "gamma_q" || name == "gamma_p_derivative")
      return {a_, evaluated("gamma_p_inv", {a_, p_})};
    if (name == "ibeta" || name == "ibetac" || name == "ibeta_derivative")
      return {a_, b_, evaluated("ibeta_inv", {a_, b_, p_})};
    const std::map<char, Array> arrays = {{'a', a_},       {'b', b_},           {'c', flip(a_)},
                                          {'d', flip(b_)}, {'p', p_},           {'q', flip(p_)},
                                          {'n', ceil(a_)}, {'m', ceil(a_ + b_)}};
    std::vector<Operand> all;
    for (const char letter : argument_letters(name))
      all.emplace_back(evaluated("positive", {arrays.at(letter)}));
    return all;
  }

 private:
  static Array evaluated(const std::string& function, std::vector<Operand> operands) {
    Array result = call(function, std::move(operands));
    eval(result);
    return result;
  }

  Array p_, a_, b_;
};

/// The greatest difference of the first results from the CPU's in f64, in epsilons of the result's
/// dtype, relative to the greater of 1 and the value. NaN if any is.
double distance_from_cpu(const std::string& function, std::vector<Operand> operands,
                         const Array& result) {
  const auto head = [](const Array& x) { return x[Slice{.stop = 1000}].to(Device::cpu()); };
  for (Operand& operand : operands) {
    if (operand.is_array()) operand = astype(head(operand.array()), DType::f64);
  }
  const auto expected =
      astype(call(stats::public_name(function), std::move(operands)), result.dtype())
          .to_vector<double>();
  const auto actual = head(result).to_vector<double>();
  double worst = 0;
  for (std::size_t i = 0; i < actual.size() && !std::isnan(worst); ++i) {
    if (actual[i] != expected[i])
      worst =
          std::max(std::abs(actual[i] - expected[i]) / std::max(1.0, std::abs(expected[i])), worst);
  }
  return worst / (result.dtype() == DType::f32 ? 0x1p-23 : 0x1p-52);
}

struct SpecialResult {
  double rate = 0;  ///< 10^9 elements a second
  bool agrees = false;
};

SpecialResult measure_special(const SpecialCase& subject, const SpecialInputs& inputs,
                              double seconds) {
  const std::vector<Operand> operands = inputs.operands(subject);
  const Array result = call(stats::public_name(subject.function), operands);
  eval(result);
  // The accuracy bound, at the greatest condition numbers of these inputs.
  SpecialResult measured{.agrees =
                             distance_from_cpu(subject.function, operands, result) <= 32 * 64};
  if (seconds > 0) {
    const std::function<void()> once[] = {
        [&] { eval(call(stats::public_name(subject.function), operands)); }};
    const double each = tuning::time_in_turns(runtime::queue_of(result.device()), once, seconds)[0];
    measured.rate = static_cast<double>(result.size()) / each * 1e-9;
  }
  return measured;
}

std::vector<SpecialCase> chosen_special_cases(const Arguments& arguments) {
  std::vector<SpecialCase> cases =
      special_cases(arguments.has("--all") || arguments.has("--function"));
  if (!arguments.has("--function")) return cases;
  std::vector<SpecialCase> chosen;
  for (const std::string& name : arguments.list("--function")) {
    const auto found = std::ranges::find(cases, name, &SpecialCase::function);
    if (found == cases.end())
      fail("--function: '{}' is not among the cases; --all runs every one", name);
    chosen.push_back(*found);
  }
  return chosen;
}

int run_bench_special(const Arguments& arguments) {
  const Device device = arguments.device();
  const std::vector<SpecialCase> cases = chosen_special_cases(arguments);
  const Index count = arguments.has("--elements") ? arguments.integer("--elements")
                                                  : Index{1} << (device.info().is_gpu ? 24 : 18);
  const double seconds = arguments.real("--seconds");
  if (count < 1) fail("--elements: {} is not a positive number", count);
  if (!(seconds >= 0)) fail("--seconds: {} is not a time", seconds);
  std::vector<DType> dtypes = {DType::f64, DType::f32};
  if (default_floating_dtype(device) == DType::f32) dtypes = {DType::f32};
  if (const auto dtype = arguments.dtype()) dtypes = {*dtype};

  const bool as_json = arguments.has("--json");
  std::FILE* const table = as_json ? stderr : stdout;
  fmt::print(table, "{} ({}), {} elements\n{:<34} {:<5} {:>15}\n", device.name(),
             device.info().model, count, "function", "dtype", "10^9 elements/s");
  std::string json;
  bool all_agree = true;
  for (const DType dtype : dtypes) {
    const SpecialInputs inputs(count, dtype, device);
    for (const SpecialCase& subject : cases) {
      const auto [rate, agrees] = measure_special(subject, inputs, seconds);
      all_agree = all_agree && agrees;
      fmt::print(table, "{:<34} {:<5} {:>15.4g}{}\n", subject.label(), to_string(dtype), rate,
                 agrees ? "" : "  WRONG");
      std::fflush(table);
      json += fmt::format(
          R"({}  {{"case": "{}", "dtype": "{}", "elements_per_second": {:.6g}, "correct": {}}})",
          json.empty() ? "" : ",\n", subject.label(), to_string(dtype), rate * 1e9, agrees);
    }
  }
  if (as_json)
    fmt::print("{{\"device\": \"{}\", \"elements\": {}, \"cases\": [\n{}\n]}}\n", device.name(),
               count, json);
  return all_agree ? exit_done : exit_failed;
}

Command bench_special_command() {
  return {
      .name = "bench special",
      .summary = "Time special functions and distributions",
      .details =
          "A case without parameters has shapes that vary, log-uniform in [0.5, 100]. "
          "Probabilities\n"
          "are uniform, and x is their quantile. Each result is checked against the CPU's in "
          "f64.\n\n"
          "Examples:\n"
          "  warploom bench special\n"
          "  WARPLOOM_NUM_THREADS=1 warploom bench special --device cpu --dtype f64 --all",
      .options =
          {{.name = "--dtype",
            .help = "One precision only",
            .value = "T",
            .choices = {"f32", "f64"}},
           {.name = "--all", .help = "Every function, and more distributions"},
           {.name = "--function",
            .help = "Only this case, such as ibeta_inv",
            .value = "NAME",
            .repeated = true},
           {.name = "--elements", .help = "Array size; 2^24 on a GPU, else 2^18", .value = "N"},
           {.name = "--seconds",
            .help = "Time spent timing each case; 0 only compiles and checks",
            .value = "SECONDS",
            .fallback = "0.2"},
           {.name = "--json", .help = "Print JSON, with the table as progress on standard error"}},
      .run = run_bench_special};
}

const Registration bench_special_registration(bench_special_command);

}  // namespace
}  // namespace warploom::cli
