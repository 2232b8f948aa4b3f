#pragma once

#include "array/fusion/program.hpp"

// The simplest arranged programs, which are most of those that run, go without the interpreter. It
// takes longer to set up than a small array does to compute, and widens every narrow element. Each
// function gives false, having done nothing that matters, for a program that is not of its kind.

namespace warploom::array {

/// A few operations on contiguous arrays and numbers.
bool compute_directly(const Program& program);

/// A program that computes nothing: it copies, fills, joins or picks.
bool move_directly(const Program& program);

/// One sum, mean, count or extreme of an array, along or across its contiguous axis.
bool reduce_directly(const Program& program, int kept);

/// The element at a port's offset.
inline std::byte* first_element(const Port& port) {
  return static_cast<std::byte*>(port.buffer->handle) +
         port.layout.offset * static_cast<Index>(item_size(port.dtype));
}

/// The argument of a value that is a call of `op`; any other value itself.
inline int under(const Program& program, Op op, int value) {
  const Instruction& instruction = program.code[value];
  return instruction.operation == &operation(op) ? instruction.arguments[0] : value;
}

}  // namespace warploom::array
