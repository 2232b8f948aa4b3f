#include "array/fusion/launch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "array/fusion/source.hpp"
#include "array/fusion/stage_source.hpp"
#include "runtime/queue.hpp"

namespace warploom::array {
namespace {

using Words = std::vector<std::uint64_t>;

/// A multiplier in the low half and a shift in the high half: see QUOTIENT in kernels/elements.h.
std::uint64_t division_word(std::uint64_t divisor) {
  const std::uint64_t shift = std::bit_width(divisor - 1);
  return ((((std::uint64_t{1} << shift) - divisor) << 32) / divisor + 1) | (shift << 32);
}

/// The first words, which each kernel names for itself.
void append_settings(const Program& program, const LaunchPlan& plan, Words& words) {
  words.push_back(plan.packs);
  for (const Interval& run : plan.interior) {
    words.push_back(run.first);
    words.push_back(run.length());
  }
  if (plan.kernel != LaunchPlan::Kernel::reduce) return;
  for (const Index setting :
       {plan.reduced_packs, Index{plan.team_bits}, plan.splits, Index{plan.merges}}) {
    words.push_back(setting);
  }
  append_divisor_words(program, words);
}

Words argument_words(const Program& program, const LaunchPlan& plan) {
  const int rank = program.shape.size();
  Words words;
  words.reserve(64);
  append_settings(program, plan, words);
  for (int axis = 0; axis < rank; ++axis) {
    const Index steps = plan.steps(program.shape, axis);
    words.push_back(program.shape[axis]);
    words.push_back(steps);
    words.push_back(plan.wide || axis == 0 ? 0 : division_word(steps));
  }
  for (const Port& port : program.ports) {
    words.push_back(port.layout.offset);
    words.insert(words.end(), port.layout.strides.begin(), port.layout.strides.end());
  }
  append_constant_words(program, words);
  return words;
}

bool words_go_in_memory(const Program& program, const Words& words,
                        const runtime::Capabilities& device) {
  return static_cast<Index>(8 * (words.size() + program.ports.size() + 1)) >
         std::min<Index>(device.max_parameter_bytes, 4096);
}

/// What a kernel knows of a port's layout: see STRIDE and FIRST in kernels/elements.h.
struct KnownLayout {
  std::uint64_t zeros = 0;
  std::uint64_t ones = 0;
  std::uint64_t twin = 0;
  std::uint64_t anchor = 0;  ///< the port whose first element is `distance` before its own
  Index distance = 0;
};

KnownLayout known_layout(const Program& program, const LaunchPlan& plan, std::size_t port) {
  if (!plan.knows_strides) return {.twin = port, .anchor = port};
  KnownLayout known{.anchor = port};
  const Dims& strides = program.ports[port].layout.strides;
  for (int axis = 0; axis < strides.size(); ++axis) {
    known.zeros |= std::uint64_t{strides[axis] == 0} << axis;
    known.ones |= std::uint64_t{strides[axis] == 1} << axis;
  }
  while (program.ports[known.twin].layout.strides != strides) ++known.twin;
  // So far apart lie the elements of a row that is unrolled.
  constexpr Index nearby = 32;
  const Port& own = program.ports[port];
  for (std::size_t earlier = known.twin; own.role == Port::Role::input && earlier < port;
       ++earlier) {
    const Port& other = program.ports[earlier];
    const Index distance = own.layout.offset - other.layout.offset;
    if (other.role != own.role || other.buffer != own.buffer || other.dtype != own.dtype ||
        other.layout.strides != strides || std::abs(distance) >= nearby) {
      continue;
    }
    known.anchor = earlier;
    known.distance = distance;
    break;
  }
  return known;
}

std::string ports_source(const Program& program, const LaunchPlan& plan) {
  std::string every = "#define EACH_PORT(X)";
  std::string outputs = "#define OUTPUTS(X)";
  std::string read = "#define READ_PORTS(X)";
  std::string inputs = "#define INPUTS(X)";
  std::string gathered = "#define GATHERED(X)";
  std::string filled = "#define INPUT_WINDOWS(X)";
  std::string drained = "#define OUTPUT_WINDOWS(X)";
  std::string facts;
  for (int i = 0; i < std::ssize(program.ports); ++i) {
    const Port::Role role = program.ports[i].role;
    const std::string entry = port_entry(program, plan, i);
    every += fmt::format(" X({})", i);
    if (role != Port::Role::position) (role == Port::Role::output ? outputs : read) += entry;
    if (role == Port::Role::input) inputs += entry;
    if (role == Port::Role::gathered) gathered += entry;
    const KnownLayout known = known_layout(program, plan, i);
    const int window = plan.windows.empty() ? -1 : plan.windows[i];
    if (window >= 0) {
      (role == Port::Role::output ? drained : filled) += entry;
      facts += fmt::format(
          "#define WINDOW_AT_{0} {1}\n#define SPACE_{0} WL_LOCAL\n#define FIRST_{0} window{0}\n", i,
          window);
    } else {
      facts += fmt::format("#define SPACE_{0} WL_GLOBAL\n#define FIRST_{0} (BASE({1}) + {2})\n", i,
                           known.anchor, known.distance);
    }
    facts += fmt::format(
        "#define ACCESS_{0} {1}\n#define WORD_{0} {2}\n#define ZEROS_{0} (wl_u64){3}\n"
        "#define ONES_{0} (wl_u64){4}\n#define TWIN_{0} {5}\n",
        i, access_name(plan.access[i]), word_name(program, plan, i), known.zeros, known.ones,
        known.twin);
  }
  for (std::size_t value = 0; value < program.code.size(); ++value) {
    if (program.code[value].kind != Instruction::Kind::inside) continue;
    facts += fmt::format("#define IN_INTERIOR_{} {}\n", value,
                         std::ranges::count(plan.interior_guards, value));
  }
  return fmt::format("{}{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}",
                     function_macros(program) + function_includes(program), every, outputs, read,
                     inputs, gathered, filled, drained, facts);
}

void define_reduction(runtime::KernelSpec& spec, const Program& program, const LaunchPlan& plan,
                      const runtime::Capabilities& device) {
  spec.define("KEPT", plan.kept).define("LANES_ARE_KEPT", plan.lanes_are_kept ? 1 : 0);
  spec.define("THREAD_BITS", std::countr_zero(static_cast<unsigned>(plan.threads)));
  spec.define("RESIDENT", plan.resident ? 1 : 0).define("FULL_ITEMS", plan.full_items);
  if (!plan.may_split) spec.define("TEAM_BITS", plan.team_bits);
  spec.define("MAY_SPLIT", plan.may_split ? 1 : 0);
  spec.define("WINDOW_LENGTH", plan.window_length).define("WINDOW_BYTES", plan.window_bytes);
  spec.define("HAS_WARPS", has_warps(device) ? device.compute_capability : 0);
  add_stages(spec, program, plan);
}

runtime::KernelKey kernel_key(const Program& program, const LaunchPlan& plan) {
  const int fields[] = {static_cast<int>(plan.kernel),
                        program.shape.size(),
                        plan.threads,
                        plan.lanes,
                        plan.items,
                        plan.tile,
                        plan.skew,
                        plan.kept,
                        plan.full_items,
                        plan.window_length,
                        plan.may_split ? -1 : plan.team_bits};
  const bool flags[] = {plan.lanes_are_kept, plan.whole_packs, plan.wide, plan.resident,
                        plan.interior.empty()};
  runtime::KernelKey key("fused");
  add_program_to_key(
      program,
      key.add(fields).add(flags).add(plan.access).add(plan.windows).add(plan.interior_guards));
  for (std::size_t port = 0; plan.knows_strides && port < program.ports.size(); ++port) {
    key.add(known_layout(program, plan, port));
  }
  return key;
}

}  // namespace

runtime::KernelSpec program_spec(const Program& program, const LaunchPlan& plan,
                                 const runtime::Capabilities& device) {
  constexpr std::string_view entries[] = {"elementwise", "tiled", "reduce"};
  const std::string entry(entries[static_cast<int>(plan.kernel)]);
  runtime::KernelSpec spec{.file = "array/kernels/" + entry + ".cl",
                           .entry = entry,
                           .generated = {{"generated/ports.h", ports_source(program, plan)}},
                           .contract = false};
  Words settings;
  append_settings(program, plan, settings);
  const Words words = argument_words(program, plan);
  spec.define("RANK", program.shape.size()).define("PORTS", std::ssize(program.ports));
  spec.define("THREADS", plan.threads).define("LANES", plan.lanes).define("ITEMS", plan.items);
  spec.define("WIDE", plan.wide ? 1 : 0).define("WHOLE_PACKS", plan.whole_packs ? 1 : 0);
  spec.define("GATHERS", program.has_gathers() ? 1 : 0)
      .define("HAS_INTERIOR", plan.interior.empty() ? 0 : 1);
  if (program.is_heavy()) spec.define("HEAVY", 1);
  spec.define("SETTINGS", std::ssize(settings)).define("WORDS", std::ssize(words));
  spec.define("WORDS_IN_MEMORY", words_go_in_memory(program, words, device) ? 1 : 0);
  if (plan.kernel == LaunchPlan::Kernel::tiled)
    spec.define("TILE", plan.tile).define("SKEW", plan.skew);
  if (plan.kernel == LaunchPlan::Kernel::reduce) {
    define_reduction(spec, program, plan, device);
  } else {
    const bool only_draws = std::ranges::none_of(program.ports, &Port::is_read) &&
                            program.ports.back().role == Port::Role::position &&
                            plan.access.back() == PortAccess::packed;
    spec.define("TOGETHER", program.has_gathers() || only_draws ? 1 : 0);
    spec.generated.emplace_back("generated/body.h", body_source(program));
  }
  return spec;
}

Index partial_bytes(const Program& program, const LaunchPlan& plan) {
  Index bytes = 0;
  for (const Instruction& instruction : program.code) {
    if (instruction.kind == Instruction::Kind::reduce) bytes += state_bytes(program, instruction);
  }
  return bytes * plan.splits * plan.packs * (plan.lanes_are_kept ? plan.lanes : 1);
}

void launch_program(runtime::Queue& queue, const Program& program, const LaunchPlan& plan,
                    const runtime::Buffer* partials) {
  const runtime::Capabilities& device = queue.capabilities();
  const runtime::Kernel& kernel =
      queue.kernel(kernel_key(program, plan), [&] { return program_spec(program, plan, device); });

  const Words words = argument_words(program, plan);
  const auto bytes = static_cast<Index>(words.size() * sizeof(words[0]));
  runtime::Arguments arguments;
  runtime::BufferPtr stored_words;
  if (words_go_in_memory(program, words, device)) {
    stored_words = queue.allocate(bytes);
    queue.upload(*stored_words, 0, words.data(), bytes);
    arguments.add(*stored_words);
  } else {
    arguments.add_bytes(words.data(), bytes);
  }
  for (const Port& port : program.ports) {
    if (port.role == Port::Role::position) continue;
    const Index skipped = device.backend == Backend::cuda
                              ? port.layout.offset * static_cast<Index>(item_size(port.dtype))
                              : 0;
    arguments.uses(*port.buffer)
        .add(reinterpret_cast<std::uintptr_t>(port.buffer->handle) + skipped);
  }
  if (plan.kernel == LaunchPlan::Kernel::reduce) {
    arguments.add(partials != nullptr ? *partials : *program.ports[0].buffer);
  }
  const Index splits = plan.merges ? 1 : plan.splits;
  queue.launch(kernel,
               {.blocks = {plan.blocks, splits, 1},
                .threads = {plan.threads, 1, 1},
                .shared_bytes = plan.window_bytes},
               arguments);
}

}  // namespace warploom::array
