#pragma once

#include <complex>
#include <concepts>
#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "array/view.hpp"
#include "runtime/queue.hpp"
#include "sparse/passes/list.hpp"
#include "warploom/array.hpp"

// A pass is a function in kernels/ that does the work of one item, such as a row. The CPU calls it
// in a loop, and a device in a kernel whose parameters follow from the function's own. A pass of
// the set-up is given its item's number. A step of an iteration is given an `Item`, and is run by a
// Monitor.

namespace warploom::sparse {

/// A parameter of a pass, after its first.
struct Parameter {
  enum class Kind : std::uint8_t { input, output, integer, real };

  Kind kind;
  DType dtype;
};

/// An argument for one. Arrays are contiguous.
struct Argument {
  Argument(const Array& given) : array(&given) {}
  template <std::integral T>
  Argument(T given) : integer(static_cast<Index>(given)) {}
  Argument(double given) : real(given) {}

  const Array* array = nullptr;
  Index integer = 0;
  double real = 0;
};
using PassArguments = std::initializer_list<Argument>;

/// An argument with its array evaluated.
struct Bound {
  array::View view;
  Index integer = 0;
  double real = 0;
};
void keep_for_replay(Bound& bound, runtime::Capture& capture);

/// Some items of a pass on the CPU. The last four members are those of a step.
struct HostItems {
  std::span<const Bound> arguments;
  Index begin = 0, end = 0;
  const void* products = nullptr;  ///< from item `begin` on; may be null
  void* scalars = nullptr;
  void* table = nullptr;
  std::complex<double>* sums = nullptr;
};

/// A pass in one dtype.
struct PassInfo {
  Pass pass = Pass::count;
  const char* file = nullptr;
  const char* name = nullptr;
  DType dtype = DType::f32;
  int sums = 0;  ///< of a step that has a finish
  std::span<const Parameter> parameters;
  void (*run_on_host)(const HostItems&) = nullptr;
  void (*finish_on_host)(const HostItems&) = nullptr;
};

const PassInfo& pass_info(Pass pass, DType dtype);

std::vector<Bound> bind(const PassInfo& info, PassArguments arguments);
void add_arguments(runtime::Arguments& to, const PassInfo& info, std::span<const Bound> arguments);

/// The text of generated/pass.h.
std::string pass_header(const PassInfo& info);

/// A spec with what kernels/device.h needs, for a file of kernels/.
runtime::KernelSpec sparse_spec(const runtime::Capabilities& device, const std::string& file,
                                const std::string& entry, DType dtype, int threads);

/// Runs a pass of the set-up for `count` items, on the device of its arrays.
void run_pass(Pass pass, DType dtype, Index count, PassArguments arguments);
/// The same for one that reads no values.
inline void run_pass(Pass pass, Index count, PassArguments arguments) {
  run_pass(pass, DType::f32, count, arguments);
}

/// Starts to compile passes of the set-up side by side, ahead of their use.
void compile_ahead(const Device& device, DType dtype, std::initializer_list<Pass> passes);

}  // namespace warploom::sparse
