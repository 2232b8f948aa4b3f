#include "failures.hpp"

namespace warploom::sundials {
namespace {

thread_local std::string last_message;

}  // namespace

int code_of(int fatal_code, const std::function<void()>& work) noexcept {
  try {
    work();
    return 0;
  } catch (const Recoverable& error) {
    last_message = error.what();
    return error.code;
  } catch (const std::exception& error) {
    last_message = error.what();
    return fatal_code;
  }
}

std::string last_error() { return last_message; }

}  // namespace warploom::sundials
