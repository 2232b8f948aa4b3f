// The hooks of a kernel whose own values are of the type `Stored`: see gpu/launching.hpp.
#ifndef WL_FILTER_HOOKS_H
#define WL_FILTER_HOOKS_H

#include "generated/hooks.h"

typedef STORED Stored;

#if !HAS_PROLOGUE
#define PROLOGUE0_PARAMETERS
#define PROLOGUE0_ARGUMENTS
#endif

#if HAS_EPILOGUE
typedef epilogue_result Target;
#define FINISHED(value, plane, row, column) epilogue(value, plane, row, column EPILOGUE_ARGUMENTS)
#else
typedef Stored Target;
#define EPILOGUE_PARAMETERS
#define FINISHED(value, plane, row, column) (value)
#endif

#endif
