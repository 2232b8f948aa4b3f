#pragma once

#include "gemm/family.hpp"

namespace warploom::product::tensor_core {

/// kernels/mma.cu: f16 from sm_75; bf16, 8-bit integers and floats, f64, c128, and f32 and c64
/// summed in f64, from sm_80. It takes groups and block scales.
const Family& mma_family();

/// kernels/mma_persistent.cu: plain products of 16 bits or more on sm_90a, with specialised warps.
const Family& persistent_mma_family();

/// kernels/wgmma.cu on sm_90a, for aligned f16 and bf16, and for f32 as TF32.
const Family& wgmma_family();

/// f32 and c64 on sm_90a: kernels/split.cu, then wgmma.cu on the pairs, then mma.cu on whatever
/// could not be split.
const Family& split_family();

/// f32 on sm_90a, for a B of few columns: kernels/thin_split.cu on B alone, then kernels/thin.cu.
const Family& thin_family();

}  // namespace warploom::product::tensor_core
