// The library's side of fit.py, which says how to use it. All input and output is JSON, a value to
// a line, but for the estimates.
//
//   draw SEED COUNT               prints shapes
//   compile CANDIDATES [ONLY]     reads cases, and compiles the kernels of their likeliest plans
//   time CANDIDATES ONLY SECONDS  reads cases; prints the device, then each with its plans' times
//   estimate                      reads what `time` printed, then any number of {"costs": {...}}
//
// For each of those it prints every plan's estimate as a double, or NaN for a plan that is gone.
// The estimate knows whether the operands were in the cache, unless the line has "as_chosen": true.

#include <cstdio>
#include <deque>
#include <iostream>
#include <nlohmann/json.hpp>
#include <random>
#include <unordered_map>

#include "gemm/tune/contest.hpp"
#include "gemm/tune/drawn_shapes.hpp"
#include "warploom/error.hpp"

namespace warploom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProductShape, batch, m, n, k, trans_a, trans_b)

namespace runtime {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Capabilities, backend, model, architecture, is_gpu,
                                   compute_units, compute_capability, warp_size,
                                   max_threads_per_block, max_threads_per_unit, registers_per_unit,
                                   f32_to_f64_ratio, clock_megahertz, shared_bytes_per_block,
                                   shared_bytes_per_unit, cache_bytes, max_allocation_bytes,
                                   max_parameter_bytes, bytes_per_second)
}  // namespace runtime

namespace product {
namespace {

using Json = nlohmann::json;

bool read_line(Json& value) {
  std::string line;
  if (!std::getline(std::cin, line)) return false;
  value = Json::parse(line);
  return true;
}

DType dtype_of(const Json& each) { return parse_dtype(each.at("dtype").get<std::string>()); }

Problem problem_in(const Json& each) {
  return problem_of(each.at("shape"), dtype_of(each), Precision::full);
}

/// The model's own choice, and others by estimates that are off by up to 15% either way. So the
/// timings also have plans that the model underrates.
std::vector<Plan> likeliest_plans(const Json& each, const runtime::Queue& queue,
                                  const std::vector<std::string>& arguments) {
  std::vector<Plan> plans = rank_plans(problem_in(each), queue.capabilities());
  std::minstd_rand random(plans.size());
  for (Plan& plan : plans) plan.seconds *= 0.85 + 3e-4 * static_cast<double>(random() % 1000);
  return shortlist(plans, std::stoi(arguments.at(1)), arguments.size() > 2 ? arguments[2] : "");
}

void draw(const std::vector<std::string>& arguments) {
  for (const auto& [group, shape] :
       drawn_shapes(std::stoull(arguments.at(1)), std::stoi(arguments.at(2)))) {
    std::cout << Json{{"group", group}, {"shape", shape}} << '\n';
  }
}

void compile(runtime::Queue& queue, const std::vector<std::string>& arguments) {
  std::vector<runtime::KernelSpec> specs;
  for (Json each; read_line(each);) {
    std::ranges::move(
        kernels_of(problem_in(each), likeliest_plans(each, queue, arguments), queue.capabilities()),
        std::back_inserter(specs));
  }
  compile_kernels(queue, specs);
}

void print_times(Json each, const Contest& contest, const std::vector<Plan>& plans,
                 double seconds) {
  each["cached"] = !contest.rotates;
  each["microseconds"] = Json::object();
  for (const TuneCandidate& candidate : measure_plans(contest, plans, seconds)) {
    if (candidate.rejection.empty()) {
      each["microseconds"][candidate.plan] = std::round(candidate.seconds * 1e8) / 100;
    } else {
      std::cerr << each["dtype"] << ' ' << shape_name(each["shape"]) << " is wrong by "
                << candidate.plan << ": " << candidate.rejection << '\n';
    }
  }
  std::cout << each << '\n' << std::flush;
}

void time(runtime::Queue& queue, const std::vector<std::string>& arguments) {
  std::cout << Json{{"device", queue.capabilities()}} << '\n';
  const double seconds = std::stod(arguments.at(3));
  for (Json each; read_line(each);) {
    Contest contest(queue, each.at("shape"), dtype_of(each), Precision::full);
    const std::vector<Plan> plans = likeliest_plans(each, queue, arguments);
    print_times(each, contest, plans, seconds);
    const bool fits_in_cache = contest.trial.copies() > 3;
    contest.rotates = false;
    if (fits_in_cache) print_times(each, contest, plans, seconds);
  }
}

void estimate() {
  struct Timed {
    Problem problem;
    Plan plan;
    bool cached;
    const runtime::Capabilities& device;
  };
  std::deque<runtime::Capabilities> devices;
  std::vector<Timed> timed;
  for (Json line; read_line(line);) {
    if (line.contains("device")) {
      devices.push_back(line["device"]);
    } else if (line.contains("costs")) {
      tuning::Costs costs;
      for (const auto& cost : line["costs"].items()) costs.set(cost.key(), cost.value());
      const bool knows_cache = !line.value("as_chosen", false);
      for (const auto& [problem, plan, cached, device] : timed) {
        if (knows_cache) costs.set("cache.warm_share", cached ? 1 : 0);
        const double seconds =
            plan.family == nullptr ? NAN : estimate_seconds(problem, plan, device, costs);
        std::fwrite(&seconds, sizeof seconds, 1, stdout);
      }
      std::fflush(stdout);
    } else {
      const Problem problem = problem_in(line);
      std::unordered_map<std::string, Plan> plans;
      for (Plan& plan : rank_plans(problem, devices.back()))
        plans.emplace(describe(plan), std::move(plan));
      for (const auto& time : line.at("microseconds").items())
        timed.push_back({problem, plans[time.key()], line.value("cached", false), devices.back()});
    }
  }
}

void run(const std::vector<std::string>& arguments) {
  const std::string& command = arguments.at(0);
  if (command == "draw") return draw(arguments);
  if (command == "estimate") return estimate();
  const Device device = Device::best();
  if (command == "compile") return compile(runtime::queue_of(device), arguments);
  if (command == "time") return time(runtime::queue_of(device), arguments);
  throw ValueError("the command is none of draw, compile, time and estimate");
}

}  // namespace
}  // namespace product
}  // namespace warploom

int main(int count, char** words) {
  try {
    warploom::product::run({words + 1, words + count});
  } catch (const std::exception& error) {
    std::cerr << "warploom_costs: " << error.what() << '\n';
    return 1;
  }
}
