#include "sparse/passes/pass.hpp"

#include <algorithm>

#include "array/access.hpp"
#include "core/fail.hpp"
#include "runtime/block_limits.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"
#include "runtime/host_pass.hpp"

namespace warploom::sparse {
namespace {

constexpr int pass_threads = 128;

bool is_array(const Parameter& parameter) { return parameter.kind <= Parameter::Kind::output; }

const runtime::Kernel& pass_kernel(runtime::Queue& queue, const PassInfo& info, int threads) {
  return queue.kernel(
      runtime::KernelKey("sparse pass").add(info.pass).add(info.dtype).add(threads), [&] {
        runtime::KernelSpec spec =
            sparse_spec(queue.capabilities(), "each.cl", "each", info.dtype, threads);
        spec.generated.emplace_back("generated/pass.h", pass_header(info));
        return spec;
      });
}

void run_pass_on_host(runtime::Queue& queue, Pass pass, DType dtype, Index count,
                      const std::vector<Bound>& arguments) {
  const PassInfo& info = pass_info(pass, dtype);
  // An item may be a long run of rows, so even a few are worth sharing out.
  const Index grain = std::clamp<Index>(count / 16, 16, 4096), between_checks = 1 << 16;
  runtime::parallel_for(count, grain, [&](Index begin, Index end) {
    for (; begin < end; begin += between_checks) {
      runtime::check_interrupt();
      info.run_on_host({arguments, begin, std::min(end, begin + between_checks)});
    }
  });
  queue.count_launch();
}

}  // namespace

void keep_for_replay(Bound& bound, runtime::Capture& capture) {
  keep_for_replay(bound.view, capture);
}

std::vector<Bound> bind(const PassInfo& info, PassArguments arguments) {
  std::vector<Bound> bound(arguments.size());
  // Writes are taken before reads, as array/access.hpp asks.
  for (const bool writes : {true, false}) {
    for (std::size_t i = 0; i < bound.size(); ++i) {
      const Parameter& parameter = info.parameters[i];
      const Argument& argument = arguments.begin()[i];
      if ((parameter.kind == Parameter::Kind::output) != writes) continue;
      bound[i].integer = argument.integer;
      bound[i].real = argument.real;
      if (!is_array(parameter)) continue;
      bound[i].view = writes ? array::write(*argument.array) : array::read(*argument.array);
    }
  }
  return bound;
}

void add_arguments(runtime::Arguments& to, const PassInfo& info, std::span<const Bound> arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Parameter& parameter = info.parameters[i];
    if (is_array(parameter)) {
      to.add(*arguments[i].view.buffer).add(arguments[i].view.offset);
    } else if (parameter.kind == Parameter::Kind::integer) {
      to.add(arguments[i].integer);
    } else if (parameter.dtype == DType::f32) {
      to.add(static_cast<float>(arguments[i].real));
    } else {
      to.add(arguments[i].real);
    }
  }
}

std::string pass_header(const PassInfo& info) {
  std::string parameters, arguments;
  for (std::size_t i = 0; i < info.parameters.size(); ++i) {
    const Parameter& parameter = info.parameters[i];
    const std::string_view type = warploom::to_string(parameter.dtype);
    if (is_array(parameter)) {
      parameters += fmt::format(", {0}(wl_{1}) base{2}, wl_i64 offset{2}",
                                parameter.kind == Parameter::Kind::input ? "IN" : "OUT", type, i);
      arguments += fmt::format(", base{0} + offset{0}", i);
    } else {
      parameters += fmt::format(", wl_{} value{}", type, i);
      arguments += fmt::format(", value{}", i);
    }
  }
  return fmt::format(
      "#include \"sparse/kernels/{0}.h\"\n#define PASS_PARAMETERS {1}\n"
      "#define VISIT(item) {2}(item{3})\n#define FINISH {2}_finish\n",
      info.file, parameters, info.name, arguments);
}

runtime::KernelSpec sparse_spec(const runtime::Capabilities& device, const std::string& file,
                                const std::string& entry, DType dtype, int threads) {
  // Epilogues and the exact residual need every rounding as it is written.
  runtime::KernelSpec spec{.file = "sparse/kernels/" + file, .entry = entry, .contract = false};
  spec.define("DTYPE", static_cast<Index>(dtype)).define("THREADS", threads);
  spec.define("HAS_WARPS", Index{runtime::has_warps(device) && threads >= 32});
  return spec;
}

void run_pass(Pass pass, DType dtype, Index count, PassArguments arguments) {
  if (count == 0) return;
  const PassInfo& info = pass_info(pass, dtype);
  const auto* const first = std::ranges::find_if(arguments, &Argument::array);
  runtime::Queue& queue = runtime::queue_of(first->array->device());
  const std::vector<Bound> bound = bind(info, arguments);
  if (queue.is_cpu()) {
    return runtime::run_host_pass(queue, run_pass_on_host, pass, dtype, count, bound);
  }
  runtime::Arguments values;
  add_arguments(values.add(count), info, bound);
  runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
    const int threads = runtime::block_threads(device, pass_threads);
    queue.launch(pass_kernel(queue, info, threads),
                 {.blocks = {ceil_div(count, threads), 1, 1}, .threads = {threads, 1, 1}}, values);
  });
}

void compile_ahead(const Device& device, DType dtype, std::initializer_list<Pass> passes) {
  runtime::Queue& queue = runtime::queue_of(device);
  if (queue.is_cpu()) return;
  for (const Pass pass : passes) {
    pass_kernel(queue, pass_info(pass, dtype),
                runtime::block_threads(queue.capabilities(), pass_threads));
  }
}

}  // namespace warploom::sparse
