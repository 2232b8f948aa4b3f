#pragma once

#include <cstdint>

#include "batch/plan/geometry.hpp"

namespace warploom::batch::kernel {

using wl_i64 = std::int64_t;

#include "batch/kernels/job.h"

static_assert(NOT_FINITE == static_cast<int>(Status::not_finite));
static_assert(BANDED_LU == static_cast<int>(Method::banded_lu));
static_assert(ILU0 == static_cast<int>(Preconditioner::ilu0));
static_assert(VERIFY == static_cast<int>(Routine::verify));
static_assert(IN_ROWS == static_cast<int>(Placement::rows));

}  // namespace warploom::batch::kernel
