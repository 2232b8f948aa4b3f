#pragma once

#include "core/integer.hpp"
#include "runtime/cpu/prelude.hpp"

// kernels/span.h and kernels/boundary.h, for the host.

namespace warploom::filter {

using namespace runtime::cpu::dialect;
using Position = Index;

#include "filter/kernels/span.h"

}  // namespace warploom::filter
