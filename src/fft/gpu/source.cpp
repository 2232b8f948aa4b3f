// Writes what kernels/transform.cl leaves open: its constants and its radices.

#include "fft/gpu/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "fft/factoring.hpp"
#include "fft/gpu/sweeps.hpp"
#include "fft/roots.hpp"

namespace warploom::fft::gpu {
namespace {

std::string radix_roots_text(int radix, DType precision) {
  std::string text = fmt::format("WL_CONSTANT Real radix_roots{}[] = {{", radix);
  for (int e = 0; e < radix; ++e) {
    const Precise root = unit_root(e, radix);
    for (const long double part : {root.real(), root.imag()}) {
      text += precision == DType::f32 ? fmt::format("{:.9e}f, ", static_cast<float>(part))
                                      : fmt::format("{:.17e}, ", static_cast<double>(part));
    }
  }
  return text + "};\n";
}

/// The first factor of a composite butterfly: a whole power of a prime if there is another prime.
int first_factor(int radix) {
  const std::vector<Index> primes = prime_factors(radix);
  if (primes.front() == primes.back()) return radix % 16 == 0 ? 4 : static_cast<int>(primes[0]);
  int power = 1;
  while (radix % (power * primes[0]) == 0) power *= static_cast<int>(primes[0]);
  return power;
}

void define_butterfly(int radix, DType precision, std::set<int>& defined, std::string& text) {
  if (!defined.insert(radix).second) return;
  text += radix_roots_text(radix, precision);
  const int first = first_factor(radix), second = radix / first;
  if (second == 1) {
    text += fmt::format("PRIME_BUTTERFLY({})\n", radix);
    return;
  }
  define_butterfly(first, precision, defined, text);
  define_butterfly(second, precision, defined, text);
  text += fmt::format("COMPOSITE_BUTTERFLY({}, {}, {}, {:d})\n", radix, first, second,
                      std::gcd(first, second) == 1);
}

std::string butterflies_text(const Factor& factor, DType precision) {
  std::set<int> defined{1, 2, 4};
  std::string text;
  for (const Stage& stage : factor.stages) define_butterfly(stage.radix, precision, defined, text);
  return text;
}

/// A part's number has the other factors' digits. At either end of the passes, they are in the
/// order of the signal or the spectrum; between, in that of the workspace.
void define_parts(runtime::KernelSpec& spec, const Plan& plan, const Route& route, int level) {
  const int levels = static_cast<int>(plan.factors.size());
  const bool ascends = level > 0 && (level == levels - 1 || work_weight(plan, route, 0) == 1);
  Digits position, column, kept;
  Index weight = 1;
  for (int i = 0; i < levels; ++i) {
    const int other = ascends ? i : levels - 1 - i;
    if (other == level) continue;
    Index later = 1;
    for (int j = other + 1; j < levels; ++j) later *= plan.factors[j].length;
    position.add(plan.factors[other].length, work_weight(plan, route, other));
    column.add(plan.factors[other].length, other > level ? later : 0);
    kept.add(other == 0 ? plan.work_rows() : plan.factors[other].length, weight);
    weight *= plan.factors[other].length;
  }
  const Factor& factor = plan.factors[level];
  spec.define("PARTS", plan.size / factor.length)
      .define("KEPT_PARTS", kept_parts(plan, level))
      .define("KEPT_PART(number)", kept.text("number"))
      .define("LEVEL", level)
      .define("HALVED_ROWS", plan.is_halved() ? plan.factors[0].length : 0)
      .define("WORK_POSITION(part)", position.text("part"))
      .define("WORK_WEIGHT", work_weight(plan, route, level))
      .define("TWIST_COLUMN(part)", column.text("part"))
      .define("TWIST_COLUMNS", factor.twist_columns)
      .define("TWISTS", factor.twists);
}

void define_roots(runtime::KernelSpec& spec, const std::string& name, const Roots& roots) {
  spec.define(name, roots.offset).define(name + "_LOW_BITS", roots.low_bits);
}

}  // namespace

runtime::KernelSpec spec_of(const Plan& plan, const Route& route, const Pass& pass,
                            const Tile& tile, const Variant& variant, const PassHooks& hooks) {
  const Factor& factor = plan.factors[pass.level];
  runtime::KernelSpec spec{
      .file = "fft/kernels/transform.cl", .entry = "transform", .contract = false};
  spec.generated = {{"generated/hooks.h", array::hooks_source(hooks)},
                    {"generated/radices.h", butterflies_text(factor, plan.precision)},
                    {"generated/sweeps.h", sweeps_text(plan, pass, tile)}};
  const bool is_huge = std::max({plan.length, plan.size, plan.table_size}) >= Index{1} << 28;
  spec.define("REAL", fmt::format("wl_{}", to_string(plan.precision)))
      .define("COMPLEX", fmt::format("wl_{}", to_string(plan.complex_dtype())))
      .define("POSITION_TYPE", is_huge ? "wl_i64" : "int")
      .define("COUNT_TYPE", is_huge || variant.counts_in_64_bits ? "wl_u64" : "unsigned")
      .define("KIND", static_cast<int>(plan.kind))
      .define("LENGTH", plan.length)
      .define("IS_PACKED", plan.is_packed)
      .define("POINTS", plan.points)
      .define("SIZE", plan.size)
      .define("CHIRPS", plan.chirps)
      .define("FILTERS", plan.filters)
      .define("LOGARITHMS", plan.logarithms);
  define_roots(spec, "PAIR_ROOTS", plan.pair_roots);
  define_roots(spec, "SHIFT_ROOTS", plan.shift_roots);
  define_roots(spec, "TWIST_ROOTS", factor.twist_roots);
  define_parts(spec, plan, route, pass.level);
  spec.define("THREADS", tile.threads)
      .define("RESIDENT_BLOCKS", tile.resident_blocks)
      .define("SLOTS", tile.slots)
      .define("SLOT_PITCH", tile.slot_pitch)
      .define("TILE_BYTES", tile.bytes)
      .define("HELD", tile.held)
      .define("WINDOW", tile.window)
      .define("WINDOWS", ceil_div(factor.stages[0].radix * tile.stage_pitches[0], tile.window))
      .define("PREFETCH_DISTANCE", tile.prefetch_distance)
      .define("IS_MIRRORED", tile.is_mirrored)
      .define("ORDERED_PLACE(j)", places_of(factor, tile, false).text("j"))
      .define("REVERSED_PLACE(k)", places_of(factor, tile, true).text("k"));
  spec.define("HAS_INNER", route.has_inner)
      .define("SOURCE_QUALIFIER", variant.is_in_place ? "" : "WL_RESTRICT")
      .define("IS_SINE", variant.is_sine)
      .define("SCALES_RESULT", variant.scales_result)
      .define("SCALES_BRIDGE", variant.scales_bridge)
      .define("IS_PADDED", variant.is_padded)
      .define("SOURCE_IS_REAL", variant.source_is_real)
      .define("RESULT_IS_REAL", variant.result_is_real)
      .define("SOURCE_IS_DENSE", variant.source_is_dense)
      .define("WORK_IS_DENSE", variant.work_is_dense)
      .define("TARGET_IS_DENSE", variant.target_is_dense)
      .define("SOURCE_HAS_ALIGNED_PAIRS", variant.source_has_aligned_pairs)
      .define("TARGET_HAS_ALIGNED_PAIRS", variant.target_has_aligned_pairs);
  return spec;
}

}  // namespace warploom::fft::gpu
