// Runs a short element-wise program as a chain of block functions on elements as they are stored.
// So bytes and booleans stay narrow from one operation to the next.

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

#include "array/cpu/blocks.hpp"
#include "array/cpu/direct.hpp"
#include "array/cpu/tiling.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::array {
namespace {

constexpr int longest_chain = 16;
constexpr int most_link_arguments = 3;
/// For the numbers, repeated, and for the values between calls: half of the nearest cache.
constexpr Index chain_bytes = 16384;
/// The most bytes of one value that a call takes.
constexpr Index stretch_bytes = 8192;
/// With room for fewer elements at a time, the interpreter, which reuses its slots, is faster.
constexpr Index shortest_stretch = 512;

/// Whether a number in the register type of `dtype` is a value of that dtype.
bool is_value_of(DType dtype, const Bits& number) {
  if (dtype == register_type(dtype)) return true;
  return !is_floating(dtype) && load_scalar(&number, dtype).integer() ==
                                    load_scalar(&number, register_type(dtype)).integer();
}

/// One value of a chain.
struct Link {
  enum class Kind : std::uint8_t { array, number, call };

  Kind kind;
  DType dtype;
  /// It is what an operation in the register type leaves once it is wrapped to `dtype`.
  bool needs_wrap;
  int arity;
  int arguments[most_link_arguments];
  const std::byte* memory;  ///< of an array or a number
  BlockFunction function;

  Index size() const { return static_cast<Index>(item_size(dtype)); }
};

class Chain {
 public:
  /// Whether the program, which has one axis and one output, is a chain.
  bool take(const Program& program) {
    std::fill_n(link_of_, program.code.size(), -1);
    const Port& output = program.ports[0];
    const int last = add(program, output.value);
    output_ = first_element(output);
    return last >= 0 && links_[last].kind == Link::Kind::call && links_[last].dtype == output.dtype;
  }

  /// The elements that one call takes, at most.
  Index stretch() const {
    Index held = 1;
    Index widest = 1;
    for (int i = 0; i < length_; ++i) {
      held += has_buffer(i) ? links_[i].size() : 0;
      widest = std::max(widest, links_[i].size());
    }
    return std::min(stretch_bytes / widest, chain_bytes / std::max<Index>(held - 1, 1)) & -64;
  }

  /// Computes the elements from `first` up to `last`, of which only the array's own end may be no
  /// multiple of the padding.
  void run(Index first, Index last, Index stretch, Index work) const {
    alignas(64) std::byte memory[chain_bytes];
    std::byte* buffers[longest_chain];
    const Index capacity = std::min(stretch, round_up(last - first, 64));
    std::byte* next = memory;
    for (int i = 0; i < length_; ++i) {
      if (!has_buffer(i)) continue;
      buffers[i] = std::exchange(next, next + capacity * links_[i].size());
      if (links_[i].kind == Link::Kind::number)
        cpu_blocks().copy(links_[i].dtype)(buffers[i], 1, links_[i].memory, 0, capacity);
    }
    const Index whole = last & -block_padding;
    runtime::InterruptPacer pacer;
    for (Index at = first; at < whole; at += stretch) {
      run_stretch(buffers, at, std::min(stretch, whole - at));
      pacer.advance(work);
    }
    if (whole < last) run_tail(buffers, whole, last - whole);
  }

 private:
  bool has_buffer(int link) const {
    return links_[link].kind != Link::Kind::array && link != length_ - 1;
  }

  int append(const Link& link) {
    if (length_ == longest_chain) return -1;
    links_[length_] = link;
    return length_++;
  }

  /// The link of a value that is not a constant; -1 if it can have none.
  int add(const Program& program, int value) {
    if (link_of_[value] >= 0) return link_of_[value];
    const Instruction& instruction = program.code[value];
    if (instruction.kind == Instruction::Kind::call)
      return link_of_[value] = add_call(program, instruction);
    if (instruction.kind != Instruction::Kind::port) return -1;
    const Port& port = program.ports[instruction.source];
    const Index stride = port.layout.strides[0];
    if (port.role != Port::Role::input || (stride != 0 && stride != 1)) return -1;
    return link_of_[value] = append({.kind = stride == 1 ? Link::Kind::array : Link::Kind::number,
                                     .dtype = port.dtype,
                                     .memory = first_element(port)});
  }

  int add_call(const Program& program, Instruction call) {
    if (call.arity > most_link_arguments) return -1;
    const std::optional<Op> op = builtin_op(*call.operation);
    const Instruction& inner = program.code[call.arguments[0]];
    const bool clips =
        op == Op::minimum && inner.operation == &operation(Op::maximum) && inner.work == call.work;
    if (clips) {
      call.arguments = {inner.arguments[0], inner.arguments[1], call.arguments[1]};
      call.arity = 3;
    }
    Link link{.kind = Link::Kind::call, .arity = call.arity};
    std::optional<DType> shared;  // the arguments' dtype
    for (int k = 0; k < call.arity; ++k) {
      if (program.code[call.arguments[k]].kind == Instruction::Kind::constant) continue;
      const int argument = link.arguments[k] = add(program, call.arguments[k]);
      if (argument < 0) return -1;
      Link& given = links_[argument];
      if (op && op == narrowing_op(given.dtype)) return wrapped(argument);
      const bool is_condition = op == Op::where && k == 0;
      if (!is_condition && !shared) shared = given.dtype;
      if (given.needs_wrap || given.dtype != (is_condition ? DType::boolean : *shared)) return -1;
    }
    const DType dtype = shared.value_or(call.work);
    if (register_type(dtype) != call.work) return -1;
    for (int k = 0; k < call.arity; ++k) {
      const Instruction& argument = program.code[call.arguments[k]];
      if (argument.kind != Instruction::Kind::constant) continue;
      const Bits& number = program.constants[argument.source];
      if (argument.type != call.work || !is_value_of(dtype, number) || (op == Op::where && k == 0))
        return -1;
      link.arguments[k] = append({.kind = Link::Kind::number,
                                  .dtype = dtype,
                                  .memory = reinterpret_cast<const std::byte*>(&number)});
      if (link.arguments[k] < 0) return -1;
    }
    StoredFunction chosen = op ? cpu_blocks().stored(*op, dtype) : StoredFunction{};
    if (clips) {
      chosen = {cpu_blocks().clips[static_cast<int>(dtype)], dtype};
    } else if (chosen.function == nullptr && dtype == call.work && op != Op::where) {
      chosen = {call.operation->on_cpu(dtype), call.type};
    }
    const bool by_number =
        chosen.by_number != nullptr && links_[link.arguments[1]].kind == Link::Kind::number;
    link.function = by_number ? chosen.by_number : chosen.function;
    link.dtype = chosen.result;
    link.needs_wrap = link.dtype != register_type(link.dtype) && !call.operation->exact;
    return link.function != nullptr ? append(link) : -1;
  }

  /// A narrow operation has wrapped its result already. Only the wrap may then use the link.
  int wrapped(int link) {
    if (!links_[link].needs_wrap) return link;
    std::ranges::replace(link_of_, link, -1);
    links_[link].needs_wrap = false;
    return link;
  }

  void run_stretch(std::byte* const* buffers, Index at, Index count) const {
    const void* values[longest_chain];
    for (int i = 0; i < length_; ++i) {
      const Link& link = links_[i];
      if (link.kind == Link::Kind::array) {
        values[i] = link.memory + at * link.size();
      } else if (i == length_ - 1) {
        call(link, output_ + at * link.size(), values, count);
      } else {
        values[i] = buffers[i];
        if (link.kind == Link::Kind::call) call(link, buffers[i], values, count);
      }
    }
  }

  /// Block functions run on into the padding, so the last few elements go through copies.
  void run_tail(std::byte* const* buffers, Index at, Index count) const {
    alignas(64) std::byte copies[longest_chain][block_padding * sizeof(Bits)];
    const void* values[longest_chain];
    for (int i = 0; i < length_; ++i) {
      const Link& link = links_[i];
      values[i] = link.kind == Link::Kind::number ? buffers[i] : copies[i];
      if (link.kind == Link::Kind::number) continue;
      std::memset(copies[i], 0, block_padding * link.size());
      if (link.kind == Link::Kind::call) {
        call(link, copies[i], values, count);
      } else {
        std::memcpy(copies[i], link.memory + at * link.size(), count * link.size());
      }
    }
    const Index size = links_[length_ - 1].size();
    std::memcpy(output_ + at * size, copies[length_ - 1], count * size);
  }

  static void call(const Link& link, void* result, const void* const* values, Index count) {
    const void* arguments[most_link_arguments];
    for (int k = 0; k < link.arity; ++k) arguments[k] = values[link.arguments[k]];
    link.function(result, arguments, count);
  }

  Link links_[longest_chain];  ///< in order; the last is the output's
  int length_ = 0;
  std::int8_t link_of_[2 * longest_chain] = {};  ///< by instruction
  std::byte* output_ = nullptr;
};

}  // namespace

bool compute_directly(const Program& program) {
  if (program.shape.size() != 1 || std::ssize(program.code) > 2 * longest_chain ||
      program.output_count() != 1) {
    return false;
  }
  const Index count = program.shape[0];
  Chain chain;
  if ((count > 1 && program.ports[0].layout.strides[0] != 1) || !chain.take(program)) return false;
  const Index stretch = chain.stretch();
  if (stretch < std::min(count, shortest_stretch)) return false;
  const Index work = work_of(program, stretch);
  runtime::parallel_for(ceil_div(count, stretch), task_grain(work), [&](Index begin, Index end) {
    chain.run(begin * stretch, std::min(end * stretch, count), stretch, work);
  });
  return true;
}

}  // namespace warploom::array
