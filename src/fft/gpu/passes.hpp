#pragma once

#include <cstdint>
#include <vector>

#include "fft/transform.hpp"

// A plan as launches on a GPU: a list of passes over memory, each a list of sweeps over a tile of
// shared memory, each a list of steps on values in registers. kernels/steps.h has their code.

namespace warploom::fft::gpu {

enum class Action : std::uint8_t {
  read_signal,
  write_signal,
  read_spectrum,
  write_spectrum,
  read_bins,  ///< a pair of them
  write_bins,
  read_work,  ///< what the pass before left
  write_work,
  bridge,       ///< the work between two joined transforms
  bridge_bins,  ///< on a pair of bins
  bridge_half,  ///< on the first half of a real signal's spectrum; the other is its mirror
  butterfly,    ///< with its twiddles
  twist,        ///< see `Factor`
  exchange,     ///< between a pair of a packed spectrum's entries and a pair of bins
  chirp,
  filter,  ///< Bluestein's product of spectra
  rader,   ///< Rader's
};

struct Step {
  Action action;
  bool is_backward = false;

  friend bool operator==(const Step&, const Step&) = default;
};

/// How a line's elements are arranged in the tile.
enum class Order : std::uint8_t { ordered, reversed, rader_signal, rader_spectrum };

/// What one thread holds at a time.
struct Holding {
  enum class Unit : std::uint8_t { butterfly, element, pair };
  Unit unit = Unit::butterfly;
  int stage = 0;                 ///< of a butterfly
  Order order = Order::ordered;  ///< of the others

  friend bool operator==(const Holding&, const Holding&) = default;
};

/// All but the first sweep of a pass start from the tile, and all but the last end in it.
struct Sweep {
  Holding holding;
  std::vector<Step> steps;
  bool is_across = false;  ///< neighbouring threads take neighbouring lines
};

struct Pass {
  int level = 0;  ///< the factor that it takes
  std::vector<Sweep> sweeps;

  bool does(Action action) const;
  bool has_pairs() const;
  bool reads_source() const { return !does(Action::read_work); }
  bool writes_target() const { return !does(Action::write_work); }
};

/// All that the passes depend on, but for the plan. It has no padding, so that it can be a key.
struct Route {
  bool starts_forward = true, ends_backward = false;  ///< both, for two joined transforms
  bool has_inner = false;
  /// Neighbouring lines are nearer in memory than a line's own elements.
  bool source_is_across = false, target_is_across = false;
  bool work_has_spectrum_order = false;  ///< else the signal's
};

/// The workspace has the order of the result, so that the last pass can work in place; or if it is
/// the source, that of the source, so that the first one can.
Route route_of(const Batch& batch, bool works_in_source);

/// The distance in the workspace between the elements of one of a factor's DFTs.
Index work_weight(const Plan& plan, const Route& route, int level);

/// How many DFTs of a factor one line needs.
Index kept_parts(const Plan& plan, int level);

std::vector<Pass> passes_of(const Plan& plan, const Route& route);

}  // namespace warploom::fft::gpu
