#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "batch/constants.hpp"
#include "batch/plan/band.hpp"
#include "batch/plan/geometry.hpp"
#include "runtime/kernel.hpp"
#include "runtime/kernel_key.hpp"

namespace warploom::batch {

/// One kernel, as a plain value.
struct Stage : Constants {
  std::string file;  ///< in batch/kernels
  DType dtype = DType::f64;
  std::vector<int> tables;
  std::vector<int> diagonals;
  std::string description;  ///< where it keeps a system
  /// On a GPU, the second try of a direct method, for the systems that this one leaves unsolved.
  std::shared_ptr<const Stage> follow_up;

  /// Appends a table, and returns its offset.
  Index add_table(const std::vector<int>& table);
  /// Sets scratch aside, and returns its offset.
  Index add_scratch(Index numbers);

  bool in_registers() const { return PLACEMENT != static_cast<int>(Placement::memory); }
  runtime::KernelKey key() const;
  runtime::KernelSpec spec() const;
};

/// CG, BiCGSTAB or GMRES: in registers if it fits there, else in memory.
Stage plan_iterative(const Request& request);
/// With this geometry; nothing if it needs more shared memory than the device has.
std::optional<Stage> plan_iterative(const Request& request, const Geometry& geometry);

/// Any routine of a direct method. All routines for one method and band share a format for the
/// factors.
Stage plan_direct(const Request& request, const Band& band);
std::optional<Stage> plan_elimination(const Request& request, const Geometry& geometry);

/// Whether the first try of a direct method is that of batch/blocked_try.hpp.
bool is_factored_blocked(const Request& request);
/// The verdict on that try, whose factors have rows this far apart.
Stage plan_verification(const Request& request, Index pitch);

/// A product or a scaling.
Stage plan_product(const Request& request);

/// A stage with the pattern's tables and the geometry, and no memory yet.
Stage begin_stage(const Request& request, const Geometry& geometry, std::string file);

/// Puts the scratch and the staged values in shared memory as far as the device has room. Returns
/// false if not even the exchange fits. Neighbouring teams start `skew_bytes` apart in the banks.
bool place_memory(const Request& request, const Geometry& geometry, Index skew_bytes, Stage& stage);

}  // namespace warploom::batch
