#pragma once

#include <bit>
#include <complex>

#include "clblast/call.hpp"

// The factors of CLBlast's two interfaces.

namespace warploom::compat::clblast {

inline Number number(double value) { return value; }
inline Number number(cl_half bits) { return static_cast<float>(std::bit_cast<Float16>(bits)); }
inline Number number(cl_float2 value) { return {value.s[0], value.s[1]}; }
inline Number number(cl_double2 value) { return {value.s[0], value.s[1]}; }
inline Number number(std::complex<double> value) { return value; }

}  // namespace warploom::compat::clblast
