// The options with which `tune` and `bench gemm` are given their products.
#pragma once

#include <string>
#include <vector>

#include "command.hpp"
#include "gemm/tune/drawn_shapes.hpp"

namespace warploom::cli {

using product::GroupedShape;

/// --shape, --shapes, --seed, --count, --group, --dtype and --precision, then `more`.
std::vector<Option> product_options(const std::vector<Option>& more);

/// The shapes of --shape, --shapes and --seed, or else `fallback`, narrowed by --group.
std::vector<GroupedShape> chosen_shapes(const Arguments& arguments,
                                        std::vector<GroupedShape> fallback);

/// The floating dtypes of --dtype; f32 if it is absent.
std::vector<DType> chosen_dtypes(const Arguments& arguments);

/// bench/gemm_shapes.csv, as it was when the program was built.
std::vector<GroupedShape> built_in_shapes();

}  // namespace warploom::cli
