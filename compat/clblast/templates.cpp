// The function templates of CLBlast's C++ interface. Their symbols spell out its types' names.

#include <string>
#include <unordered_map>

#include "clblast/convolutions.hpp"
#include "clblast/numbers.hpp"
#include "clblast/routines.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types
namespace clblast {

using namespace warploom;
using namespace warploom::compat;
using namespace warploom::compat::clblast;

using Complex64 = std::complex<float>;
using Complex128 = std::complex<double>;
// NOLINTBEGIN(performance-enum-size): the caller passes an int
enum class StatusCode : int {};
enum class Precision : int {};
enum Layout : int {};
enum Transpose : int {};
enum Triangle : int {};
enum Diagonal : int {};
enum Side : int {};
enum KernelMode : int {};
// NOLINTEND(performance-enum-size)

#define EXPORTED [[gnu::visibility("default")]] StatusCode
#define QUEUED cl_command_queue *queue, cl_event *event
#define BODY(type, ...)                              \
  {                                                  \
    const Destination to{DType::type, queue, event}; \
    return StatusCode{__VA_ARGS__};                  \
  }
#define ENTRY_BY(Argument, Name, type, PARAMETERS, F, R, ...) \
  template <class T>                                          \
  EXPORTED Name(PARAMETERS(T, T), QUEUED);                    \
  template <>                                                 \
  EXPORTED Name<Argument>(PARAMETERS(F, R), QUEUED) BODY(type, __VA_ARGS__)
#define ENTRY(Name, name, type, P, F, R, ...) ENTRY_BY(F, Name, type, P, F, R, __VA_ARGS__)
#define ENTRY_BY_REAL(Name, name, type, P, F, R, ...) ENTRY_BY(R, Name, type, P, F, R, __VA_ARGS__)
#define ENTRY_BY_BOTH(Name, name, type, PARAMETERS, F, R, ...) \
  template <class T, class U>                                  \
  EXPORTED Name(PARAMETERS(T, U), QUEUED);                     \
  template <>                                                  \
  EXPORTED Name<F, R>(PARAMETERS(F, R), QUEUED) BODY(type, __VA_ARGS__)
#include "clblast/entries.inc"

// The rest do as their twins in entries.cpp.

template <class T>
EXPORTED Gemm(GEMM(T, T), QUEUED, cl_mem /*temporary*/) {
  return PlainGemm<T>(GEMM_ARGUMENTS);
}

template <class T>
EXPORTED GemmTempBufferSize(GEMM_LAYOUTS, cl_command_queue* /*queue*/, size_t& bytes) {
  bytes = 0;
  return StatusCode{CL_SUCCESS};
}

#define INSTANCES(F)                                       \
  template StatusCode Gemm<F>(GEMM(F, F), QUEUED, cl_mem); \
  template StatusCode GemmTempBufferSize<F>(GEMM_LAYOUTS, cl_command_queue*, size_t&);
INSTANCES(float)
INSTANCES(double)
INSTANCES(Complex64)
INSTANCES(Complex128)
INSTANCES(cl_half)

using Tuning = std::unordered_map<std::string, size_t>;

EXPORTED RetrieveParameters(cl_device_id /*device*/, const std::string& /*kernel*/,
                            Precision /*precision*/, Tuning& /*parameters*/) {
  return StatusCode{not_implemented};
}

EXPORTED OverrideParameters(cl_device_id /*device*/, const std::string& /*kernel*/,
                            Precision /*precision*/, const Tuning& /*parameters*/) {
  return StatusCode{not_implemented};
}

EXPORTED ClearCache() { return StatusCode{forget_queues()}; }

EXPORTED FillCache(cl_device_id /*device*/) { return StatusCode{CL_SUCCESS}; }

}  // namespace clblast
// NOLINTEND(bugprone-macro-parentheses)
