// With u = 2^-24, a pair holds its value to 2u, the product of the low parts that is left out is
// at most 4u, and a step's sum inside the tensor cores loses at most 42u. A small value, whose high
// part is subnormal, adds up to ku/4 + 2 sqrt(k) u; a line with any smaller is not split. From
// k = 128 on, all this is within the ku of a plain sum.

#include <algorithm>
#include <cmath>

#include "gemm/tensor_core/families.hpp"
#include "gemm/tensor_core/mma_kernel.hpp"
#include "gemm/tensor_core/wgmma.hpp"

namespace warploom::product::tensor_core {
namespace {

constexpr int split_threads = 256;

constexpr WgmmaTile split_tiles[] = {{128, 128, {2}}, {128, 128}, {128, 96, {2}}, {128, 96},
                                     {128, 64, {2}},  {128, 64},  {64, 64},       {64, 32}};

/// Whether the error in norm, about 2e-7 whatever k is, is also below a plain kernel's. That grows
/// with the length of its sums, which are short where it must cut k to fill the device.
bool is_long_enough(const Problem& problem, const runtime::Capabilities& device) {
  const double terms =
      static_cast<double>(problem.batch * problem.m * problem.n) * static_cast<double>(problem.k);
  return problem.k >= 512 &&
         (problem.precision == Precision::fast || terms >= 6e6 * device.compute_units);
}

/// The least scaled magnitude that is split.
float least_split_value(Index k) {
  return static_cast<float>(std::max(0x1p-12 / std::sqrt(static_cast<double>(k)), 0x1p-21));
}

/// ACROSS, ALONG or ALIGNED in kernels/split.cu.
int split_layout(const Side& side) {
  return side.across() ? 0 : side.k_stride == 1 && side.run_bytes() == 16 ? 2 : 1;
}

/// One operand's workspace: its rows of pairs, then its exponents.
struct Pairs {
  Side source;
  Index parts, padded_lines;

  Pairs(const Side& side, bool is_left)
      : source(side),
        parts(side.element_bytes / 4),
        padded_lines(is_left && parts == 2 ? round_up(side.lines, 8) : side.lines) {}

  /// The pairs as a matrix of f16.
  Side rows() const {
    const Index pitch = 2 * round_up(source.k, 64), lines = padded_lines * parts;
    return {source.items, lines, pitch, lines * pitch, pitch, 1, 16, 2, false};
  }
  Index bytes() const { return rows().bytes() + source.items * source.lines * parts * 4; }
  Index exponent_batch_stride() const { return source.items == 1 ? 0 : source.lines * parts; }

  const int* exponents(const runtime::Buffer& workspace) const {
    return device_pointer<int>(workspace, rows().bytes());
  }

  SplitJob job(const Address& address, const runtime::Buffer& workspace) const {
    // Long lines get more threads each, so that fewer are open at once and stay in the cache.
    int lines_log2 = 3;
    while (!source.across() && lines_log2 > 0 && source.k >= (split_threads >> lines_log2) * 32)
      --lines_log2;
    const Index blocks_per_item = ceil_div(padded_lines, Index{1} << lines_log2);
    return {device_pointer<const void>(*address.buffer, address.offset * source.element_bytes),
            device_pointer<unsigned short>(workspace, 0),
            device_pointer<int>(workspace, rows().bytes()),
            source.batch_stride,
            source.line_stride,
            source.k_stride,
            static_cast<int>(source.lines),
            static_cast<int>(padded_lines),
            lines_log2,
            static_cast<std::uint32_t>(blocks_per_item),
            static_cast<std::uint32_t>(blocks_per_item * source.items),
            source.conjugate};
  }
};

MmaKernel repair_kernel(const Problem& problem, const runtime::Capabilities& device) {
  const MmaTile tile =
      is_complex(problem.dtype) ? MmaTile{64, 64, 8, 32, 32, 4, 4} : MmaTile{128, 64, 16, 64, 32};
  return {problem, tile, MmaKernel::Kind::repair, device};
}

Index pairs_bytes(const Problem& problem) {
  return Pairs(left_side(problem), true).bytes() + Pairs(right_side(problem), false).bytes();
}

ScaleTables exponent_tables(const Problem& problem, const runtime::Buffer& a_pairs,
                            const runtime::Buffer& b_pairs) {
  const Pairs a(left_side(problem), true), b(right_side(problem), false);
  return {a.exponents(a_pairs), b.exponents(b_pairs), a.exponent_batch_stride(),
          b.exponent_batch_stride()};
}

/// Splits the operands that `source` leads to, into the buffers of `pairs`.
Step splitting_step(const Problem& problem, const Route& source, const Route& pairs) {
  const Pairs a(left_side(problem), true), b(right_side(problem), false);
  runtime::KernelSpec spec{.file = "gemm/tensor_core/kernels/split.cu", .entry = "split_operands"};
  spec.define("DTYPE", static_cast<int>(problem.dtype))
      .define("THREADS", split_threads)
      .define("A_LAYOUT", split_layout(a.source))
      .define("B_LAYOUT", split_layout(b.source));
  return {"split", KeyedSpec(std::move(spec)), source, false, [=](const StepCall& call) {
            const runtime::Buffer &a_space = *call.workspace[pairs.a],
                                  &b_space = *call.workspace[pairs.b];
            const Operands& operands = call.operands;
            const SplitJob a_job = a.job(operands.a, a_space), b_job = b.job(operands.b, b_space);
            runtime::Arguments arguments;
            arguments.add(a_job).add(b_job).add(static_cast<int>(a.source.k));
            arguments.add(least_split_value(a.source.k));
            arguments.uses(*operands.a.buffer).uses(*operands.b.buffer).uses(a_space).uses(b_space);
            call.queue.launch(call.kernel,
                              {.blocks = {Index{a_job.blocks} + b_job.blocks, 1, 1},
                               .threads = {split_threads, 1, 1},
                               .overlaps_previous = true},
                              arguments);
          }};
}

/// Computes the rows and columns that could not be split.
Step repair_step(const Problem& problem, int split, const runtime::Capabilities& device,
                 const Route& source, const Route& pairs) {
  return {"repair", KeyedSpec(repair_kernel(problem, device).spec()), source, true,
          [=](const StepCall& call) {
            repair_kernel(problem, call.queue.capabilities())
                .launch(
                    call.queue, call.kernel, split,
                    exponent_tables(problem, *call.workspace[pairs.a], *call.workspace[pairs.b]),
                    call.operands);
          }};
}

/// The estimate for the steps before and after the product of the pairs.
double splitting_seconds(const Problem& problem, int split, const runtime::Capabilities& device,
                         const tuning::Costs& costs) {
  // Operands past the cache are read from memory twice, unless their lines are contiguous.
  const bool passes_cache = 3 * pairs_bytes(problem) > device.cache_bytes;
  const auto moved_bytes = [&](const Side& side, bool is_left) {
    return static_cast<double>(Pairs(side, is_left).bytes()) *
           (passes_cache && side.across() ? costs["split.rereading_passes"]
                                          : costs["split.passes"]);
  };
  const auto checked_tiles = static_cast<double>(count_tiles(problem, {128, 64, 1}) * split);
  // A line that lies across has only 32 threads, however long it is.
  const double line_seconds = 1e-9 * static_cast<double>(problem.k) *
                              (left_side(problem).across() || right_side(problem).across()
                                   ? costs["split.across_nanoseconds_per_k"]
                                   : costs["split.nanoseconds_per_k"]);
  const double moving =
      (moved_bytes(left_side(problem), true) + moved_bytes(right_side(problem), false)) /
      device.bytes_per_second;
  return costs["split.start_microseconds"] * 1e-6 + std::hypot(line_seconds, moving) +
         costs["split.check_nanoseconds"] * 1e-9 * checked_tiles;
}

class Split final : public Family {
 public:
  std::string_view name() const override { return "wgmma_split"; }

  std::vector<Candidate> candidates(const Problem& problem,
                                    const runtime::Capabilities& device) const override {
    std::vector<Candidate> found;
    if (!has_wgmma(device) || real_dtype(problem.dtype) != DType::f32 ||
        problem.precision == Precision::strict || !is_long_enough(problem, device) ||
        !is_plain(problem) || !fits_indices(problem)) {
      return found;
    }
    for (const WgmmaTile& tile : split_tiles) {
      const WgmmaKernel kernel(problem, tile, true, device);
      if (!kernel.is_legal()) continue;
      for (const int split : kernel.splits_to_try()) {
        const Config config = tile.config(split);
        found.push_back({config, seconds(problem, config, device, tuning::costs_of(device)),
                         pairs_bytes(problem)});
      }
    }
    return found;
  }

  double seconds(const Problem& problem, const Config& config, const runtime::Capabilities& device,
                 const tuning::Costs& costs) const override {
    return WgmmaKernel(problem, WgmmaTile::of(config), true, device).seconds(config.split, costs) +
           splitting_seconds(problem, config.split, device, costs);
  }

  // The two products of a high and a low part are added in one order.
  bool keeps_symmetry(const Problem& /*problem*/, const Config& /*config*/) const override {
    return false;
  }

  void add_steps(Steps& steps, const Problem& problem, const Config& config,
                 const runtime::Capabilities& device, const Route& route) const override {
    const Route pairs{.a = steps.reserve(Pairs(left_side(problem), true).bytes()),
                      .b = steps.reserve(Pairs(right_side(problem), false).bytes()),
                      .c = route.c};
    steps.list.push_back(splitting_step(problem, route, pairs));
    Family::add_steps(steps, problem, config, device, pairs);
    steps.list.push_back(repair_step(problem, config.split, device, route, pairs));
  }

  runtime::KernelSpec spec(const Problem& problem, const Config& config,
                           const runtime::Capabilities& device) const override {
    return WgmmaKernel(problem, WgmmaTile::of(config), true, device).spec();
  }

  /// The operands are the buffers of the pairs.
  void launch(runtime::Queue& queue, const runtime::Kernel& kernel, const Problem& problem,
              const Config& config, const Operands& operands) const override {
    const Pairs a(left_side(problem), true), b(right_side(problem), false);
    WgmmaKernel(problem, WgmmaTile::of(config), true, queue.capabilities())
        .launch(queue, kernel, config.split, {a.rows(), operands.a.buffer, 0},
                {b.rows(), operands.b.buffer, 0},
                exponent_tables(problem, *operands.a.buffer, *operands.b.buffer), operands);
  }
};

}  // namespace

const Family& split_family() {
  static const Split family;
  return family;
}

}  // namespace warploom::product::tensor_core
