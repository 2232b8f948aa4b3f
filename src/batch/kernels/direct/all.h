// The direct methods in memory, each file after those that it uses.
// clang-format off
#include "verdict.h"
#include "factored.h"
#include "factor.h"
#include "triangles.h"
#include "equilibrate.h"
#include "singularity.h"
#include "substitute.h"
#include "solve.h"
#include "verify.h"
#if SUBSTITUTES_ONLY
#include "determinant.h"
#endif
// clang-format on
