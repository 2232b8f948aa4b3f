// Exceptions on our side, and codes on SUNDIALS' side.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <utility>

#include "warploom/error.hpp"
#include "warploom/sundials.hpp"

namespace warploom::sundials {

// The integrators take a code that they do not know for a success, so these must be their own.
#if SUNDIALS_VERSION_MAJOR >= 7
constexpr int matrix_failure = SUN_ERR_EXT_FAIL;
constexpr int solver_failure = SUN_ERR_EXT_FAIL;
#else
constexpr int matrix_failure = SUNMAT_OPERATION_FAIL;
constexpr int solver_failure = SUNLS_PACKAGE_FAIL_UNREC;
#endif

/// A failure from which an integrator recovers, with a new Jacobian or a shorter step.
class Recoverable : public Error {
 public:
  Recoverable(int sundials_code, const std::string& message)
      : Error(message), code(sundials_code) {}
  int code;
};

template <class E = ValueError, class... Values>
[[noreturn]] void fail(fmt::format_string<Values...> format, Values&&... values) {
  throw E(fmt::format(format, std::forward<Values>(values)...));
}

/// Does the work and gives 0. If it throws, this keeps the message for `last_error`, and gives the
/// code of a `Recoverable`, or else `fatal_code`.
int code_of(int fatal_code, const std::function<void()>& work) noexcept;

}  // namespace warploom::sundials
