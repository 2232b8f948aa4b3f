#include "array/fusion/program.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include "runtime/host_pass.hpp"

namespace warploom::array {
namespace {

Op conversion_op(DType type) {
  switch (type) {
    case DType::i32: return Op::to_i32;
    case DType::u32: return Op::to_u32;
    case DType::i64: return Op::to_i64;
    case DType::u64: return Op::to_u64;
    case DType::f32: return Op::to_f32;
    case DType::f64: return Op::to_f64;
    case DType::c64: return Op::to_c64;
    default: return Op::to_c128;
  }
}

/// Clamps a floating value to the range of an 8- or 16-bit integer dtype.
int clamp_to_range(Program& program, int value, DType from, DType to) {
  const DType type = register_type(from);
  const Index values = Index{1} << (8 * item_size(to));
  const Index lowest = is_signed_integer(to) ? -values / 2 : 0;
  const int low[] = {value, program.constant(register_bits(lowest, type), type)};
  const int high[] = {program.call(operation(Op::maximum), type, type, low),
                      program.constant(register_bits(lowest + values - 1, type), type)};
  return program.call(operation(Op::minimum), type, type, high);
}

/// A dtype of the same size whose loads and stores keep every bit.
DType moved_as(DType dtype) {
  switch (item_size(dtype)) {
    case 1: return DType::u8;
    case 2: return DType::u16;
    case 4: return DType::u32;
    default: return is_complex(dtype) ? dtype : DType::u64;
  }
}

int add_port(Program& program, Port port) {
  const auto same = [&](const Port& old) {
    return old.buffer == port.buffer && old.role == port.role && old.dtype == port.dtype &&
           old.layout == port.layout;
  };
  const auto index = std::ranges::find_if(program.ports, same) - program.ports.begin();
  if (index == std::ssize(program.ports)) program.ports.push_back(std::move(port));
  return static_cast<int>(index);
}

/// Leaves out those that are -1.
Instruction with_arguments(Instruction instruction, std::initializer_list<int> arguments) {
  for (const int argument : arguments) {
    if (argument >= 0) instruction.arguments[instruction.arity++] = argument;
  }
  return instruction;
}

}  // namespace

Bits register_bits(const Scalar& value, DType dtype) {
  Bits bits{};
  store_scalar(value, dtype, bits.data());
  if (register_type(dtype) != dtype) {
    store_scalar(load_scalar(bits.data(), dtype), register_type(dtype), bits.data());
  }
  return bits;
}

Program::Program(Dims space) : shape(std::move(space)) {
  ports.reserve(8);
  code.reserve(24);
}

int Program::append(const Instruction& instruction) {
  // An equal one can stand only after its arguments.
  const int first = instruction.arity == 0 ? 0 : std::ranges::max(instruction.used());
  const auto index = std::find(code.begin() + first, code.end(), instruction) - code.begin();
  if (index == std::ssize(code)) code.push_back(instruction);
  return static_cast<int>(index);
}

int Program::read(Port port) {
  const DType type = register_type(port.dtype);
  return append(
      {.source = add_port(*this, std::move(port)), .kind = Instruction::Kind::port, .type = type});
}

int Program::inside(const Layout& position, Index limit, int enclosing) {
  const int port = add_port(*this, {Port::Role::position, DType::i64, position});
  return append(
      with_arguments({.source = port, .kind = Instruction::Kind::inside, .type = DType::u32},
                     {constant(register_bits(limit, DType::i64), DType::i64), enclosing}));
}

int Program::gather(Port port, int guard, int offset) {
  const Instruction instruction{.source = static_cast<int>(ports.size()),
                                .kind = Instruction::Kind::gather,
                                .type = register_type(port.dtype)};
  port.role = Port::Role::gathered;
  ports.push_back(std::move(port));
  return append(with_arguments(instruction, {guard, offset}));
}

int Program::reduce(const Reducer& reducer, int value, int positions) {
  const auto index = std::ranges::find(reducers, reducer) - reducers.begin();
  if (index == std::ssize(reducers)) reducers.push_back(reducer);
  const DType work = code[value].type;
  return append(with_arguments({.source = static_cast<int>(index),
                                .kind = Instruction::Kind::reduce,
                                .type = reducer.indexed ? DType::i64 : work,
                                .work = work},
                               {value, positions}));
}

int Program::constant(const Bits& bits, DType dtype) {
  // Equal numbers stay apart, or the kernel would depend on their values.
  code.push_back({.source = static_cast<int>(constants.size()),
                  .kind = Instruction::Kind::constant,
                  .type = register_type(dtype)});
  constants.push_back(bits);
  return static_cast<int>(code.size()) - 1;
}

int Program::call(const Operation& operation, DType work, DType result,
                  std::span<const int> arguments) {
  Instruction instruction{.operation = &operation,
                          .type = register_type(result),
                          .work = register_type(work),
                          .arity = static_cast<std::uint8_t>(arguments.size())};
  std::copy(arguments.begin(), arguments.end(), instruction.arguments.begin());
  return append(instruction);
}

int Program::narrow(int value, DType dtype) {
  const std::optional<Op> op = narrowing_op(dtype);
  return op ? call(*op, dtype, dtype, value) : value;
}

int Program::convert(int value, DType from, DType to) {
  if (from == to) return value;
  if (to == DType::boolean) return call(Op::to_bool, from, to, value);
  if (is_complex(from) && !is_complex(to)) {
    return convert(call(Op::real, from, real_dtype(from), value), real_dtype(from), to);
  }
  if (is_complex(to) && !is_complex(from)) {
    return call(Op::to_complex, real_dtype(to), to, convert(value, from, real_dtype(to)));
  }
  const bool saturates = is_floating(from) && is_integer(to) && item_size(to) < 4;
  if (saturates) value = clamp_to_range(*this, value, from, to);
  if (register_type(from) != register_type(to)) {
    const bool rounds_twice = from == DType::f64 && is_narrow_float(to);
    value = call(rounds_twice ? Op::to_odd_f32 : conversion_op(register_type(to)), from, to, value);
  }
  return saturates || result_type(from, to) == to ? value : narrow(value, to);
}

void Program::store(int port, int value) {
  const std::optional<Op> op = narrowing_op(ports[port].dtype);
  const bool repeated = op && code[value].operation == &operation(*op);
  ports[port].value = repeated ? code[value].arguments[0] : value;
}

int Program::add_output(Port port) {
  const int index = output_count();
  for (Instruction& instruction : code) instruction.source += instruction.has_port() ? 1 : 0;
  if (row_port > 0 && row_port >= index) ++row_port;
  ports.insert(ports.begin() + index, std::move(port));
  return index;
}

int Program::guard_of(const Instruction& instruction) const {
  for (const int argument : instruction.used()) {
    if (code[argument].kind == Instruction::Kind::inside) return argument;
  }
  return -1;
}

int Program::offset_of(const Instruction& gather) const {
  return ports[gather.source].index_step != 0 ? gather.used().back() : -1;
}

bool Program::has_gathers() const {
  return std::ranges::find(ports, Port::Role::gathered, &Port::role) != ports.end();
}

int Program::output_count() const {
  return static_cast<int>(std::ranges::count(ports, Port::Role::output, &Port::role));
}

bool Program::is_heavy() const {
  return std::ranges::any_of(code, [](const Instruction& instruction) {
    return instruction.operation != nullptr && instruction.operation->heavy;
  });
}

int Program::leading_input() const {
  int best = 0;
  Index best_size = 0;
  for (int port = 0; port < std::ssize(ports); ++port) {
    if (!ports[port].is_read()) continue;
    auto size = static_cast<Index>(item_size(ports[port].dtype));
    for (int axis = 0; axis < shape.size(); ++axis) {
      if (ports[port].layout.strides[axis] != 0 || ports[port].index_step != 0) size *= shape[axis];
    }
    if (size > best_size) best = port;
    best_size = std::max(best_size, size);
  }
  return best;
}

void Program::permute(const Dims& order) {
  const auto arrange = [&](Dims& values, Index fresh) {
    Dims result(order.size(), fresh);
    const Index* const old = values.begin();
    Index* next = result.begin();
    for (const Index axis : order) *next++ = axis < 0 ? fresh : old[axis];
    values = std::move(result);
  };
  arrange(shape, 1);
  for (Port& port : ports) arrange(port.layout.strides, 0);
}

void Program::simplify(int leading_port) {
  if (shape.size() == 1) return;
  // Axes along which the port repeats go outermost.
  const auto step = [&](Index axis) {
    return static_cast<std::uint64_t>(
               std::abs(ports[leading_port].layout.strides[static_cast<int>(axis)])) -
           1;
  };
  Dims order;
  for (int axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 1) continue;
    order.push_back(axis);
    for (int i = order.size() - 1; i > 0 && step(order[i - 1]) < step(order[i]); --i) {
      std::swap(order[i - 1], order[i]);
    }
  }
  Dims kept;
  for (const Index next : order) {
    const int inner = static_cast<int>(next);
    const auto continues = [&](const Port& port) {
      const Dims& strides = port.layout.strides;
      return strides[static_cast<int>(kept.back())] == strides[inner] * shape[inner];
    };
    if (kept.size() > 0 && std::ranges::all_of(ports, continues)) {
      shape[inner] *= shape[static_cast<int>(kept.back())];
      kept.back() = inner;
    } else {
      kept.push_back(inner);
    }
  }
  // Where no axis has gone or moved, there is nothing to do.
  if (kept.size() < shape.size() || !std::ranges::is_sorted(kept) || kept.size() == 0)
    permute(kept.size() == 0 ? Dims(1, -1) : kept);
}

void keep_for_replay(Program& program, runtime::Capture& capture) {
  for (Port& port : program.ports) keep_for_replay(port.buffer, capture);
}

bool may_read(const Program& program, const Port& port, const View& view) {
  if (port.role == Port::Role::table) return port.buffer == view.buffer;
  if (port.role == Port::Role::gathered) {
    return may_overlap(view, {port.buffer, 0, {port.buffer->bytes}, {1}, DType::u8});
  }
  if (port.role != Port::Role::input) return false;
  const Dims& strides = port.layout.strides;
  return may_overlap(
      view, {port.buffer, port.layout.offset, Shape(program.shape.begin(), program.shape.end()),
             Strides(strides.begin(), strides.end()), port.dtype});
}

bool may_read(const Program& program, const View& view) {
  return std::ranges::any_of(program.ports,
                             [&](const Port& port) { return may_read(program, port, view); });
}

Program copy_program(const View& target, const View& source) {
  Program program{Dims(target.shape)};
  const bool conjugates = source.conjugate && is_complex(source.dtype);
  const bool moves = target.dtype == source.dtype;
  const auto port = [&](Port::Role role, const View& view) {
    return Port{role, moves ? moved_as(view.dtype) : view.dtype,
                broadcast_layout(view.shape, view.strides, view.offset, program.shape),
                view.buffer};
  };
  program.ports.push_back(port(Port::Role::output, target));
  int value = program.read(port(Port::Role::input, source));
  if (conjugates) value = program.call(Op::conj, source.dtype, source.dtype, value);
  program.store(0, program.convert(value, source.dtype, target.dtype));
  return program;
}

}  // namespace warploom::array
