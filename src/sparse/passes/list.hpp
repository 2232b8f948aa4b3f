#pragma once

#include <cstdint>

// Every pass: its header in kernels/, and its function there. A step that has a finish also gives
// the number of its sums.

// These read no values, so one compilation serves every dtype.
#define WARPLOOM_PATTERN_PASSES(PASS)               \
  PASS("pattern", find_rows)                        \
  PASS("pattern", mask_diagonals)                   \
  PASS("pattern", find_pieces)                      \
  PASS("pattern", bound_tiles)                      \
  PASS("preconditioners/aggregation", spread_keys)  \
  PASS("preconditioners/aggregation", choose_roots) \
  PASS("preconditioners/colouring", colour_runs)

#define WARPLOOM_VALUE_PASSES(PASS, SUMMING)                  \
  PASS("values", pick_diagonal)                               \
  PASS("values", spread_entries)                              \
  PASS("values", expand_terms)                                \
  PASS("values", exact_residual)                              \
  PASS("values", find_row_scales)                             \
  PASS("vectors", store_product)                              \
  PASS("vectors", add_product)                                \
  PASS("vectors", subtract_product)                           \
  PASS("vectors", divide_by_diagonal)                         \
  PASS("vectors", relax)                                      \
  PASS("krylov/cg", cg_direct)                                \
  SUMMING("krylov/cg", cg_product, 1)                         \
  SUMMING("krylov/cg", cg_update, 2)                          \
  SUMMING("krylov/cg", cg_measure, 1)                         \
  PASS("krylov/bicgstab", bicgstab_direct)                    \
  SUMMING("krylov/bicgstab", bicgstab_first, 1)               \
  PASS("krylov/bicgstab", bicgstab_half)                      \
  SUMMING("krylov/bicgstab", bicgstab_second, 2)              \
  SUMMING("krylov/bicgstab", bicgstab_update, 2)              \
  SUMMING("krylov/minres", minres_product, 1)                 \
  PASS("krylov/minres", minres_extend)                        \
  SUMMING("krylov/minres", minres_measure, 1)                 \
  SUMMING("krylov/minres", minres_advance, 1)                 \
  SUMMING("krylov/gmres", gmres_begin, 1)                     \
  PASS("krylov/gmres", gmres_append)                          \
  SUMMING("krylov/gmres", gmres_product, 1)                   \
  SUMMING("krylov/gmres", gmres_project, WL_GMRES_GROUP)      \
  SUMMING("krylov/gmres", gmres_subtract, 1)                  \
  PASS("krylov/gmres", gmres_substitute)                      \
  PASS("krylov/gmres", gmres_combine)                         \
  PASS("preconditioners/aggregation", find_roots_of_diagonal) \
  PASS("preconditioners/aggregation", vote_on_shape)          \
  PASS("preconditioners/aggregation", measure_rows)           \
  PASS("preconditioners/aggregation", mark_strong)            \
  PASS("preconditioners/aggregation", join_aggregates)        \
  PASS("preconditioners/aggregation", smooth_prolongator)     \
  PASS("preconditioners/aggregation", eliminate)              \
  PASS("preconditioners/block_jacobi", invert_blocks)         \
  PASS("preconditioners/block_jacobi", apply_blocks)          \
  PASS("preconditioners/incomplete", factor_runs)             \
  PASS("preconditioners/incomplete", solve_lower)             \
  PASS("preconditioners/incomplete", solve_upper)

namespace warploom::sparse {

#define WARPLOOM_PASS_NAME(file, name, ...) name,
enum class Pass : std::uint8_t {
  WARPLOOM_PATTERN_PASSES(WARPLOOM_PASS_NAME)
      WARPLOOM_VALUE_PASSES(WARPLOOM_PASS_NAME, WARPLOOM_PASS_NAME) count
};
#undef WARPLOOM_PASS_NAME

}  // namespace warploom::sparse
