#include "array/cpu/interpreter.hpp"

#include <algorithm>

namespace warploom::array {
namespace {

Index widest_register(const Program& program) {
  std::size_t widest = 4;
  for (const Instruction& step : program.code) widest = std::max(widest, item_size(step.type));
  return static_cast<Index>(widest);
}

/// The same elements in the same order, as one row where they can be.
Patch flattened(Patch patch) {
  if (patch.columns == 1) return {1, patch.rows, 0, patch.row_stride};
  if (patch.row_stride == patch.columns * patch.column_stride) {
    return {1, patch.rows * patch.columns, 0, patch.column_stride};
  }
  return patch;
}

bool is_run(const Patch& patch) { return patch.rows == 1 && patch.column_stride == 1; }

/// Whether memory can stand in for a register, padding and all.
bool serves_as_register(DType dtype, const Patch& patch) {
  return is_run(patch) && patch.columns % block_padding == 0 && dtype == register_type(dtype);
}

}  // namespace

Index block_elements(const Program& program) { return block_bytes / widest_register(program); }

int Interpreter::assign_slots(const Program& program, std::vector<Step>& steps) {
  const int length = static_cast<int>(program.code.size());
  for (int port = program.output_count(); port-- > 0;) {
    steps[program.ports[port].value].last_use = length;
    steps[program.ports[port].value].output = port;
  }
  for (int i = length; i-- > 0;) {
    if (steps[i].last_use < 0) continue;
    const Instruction& instruction = program.code[i];
    const bool reduces = instruction.kind == Instruction::Kind::reduce;
    steps[i].is_live = !reduces;
    steps[i].selects = instruction.kind == Instruction::Kind::call && instruction.arity == 3 &&
                       program.guard_of(instruction) >= 0;
    const int until = reduces || steps[i].selects ? steps[i].last_use : i;
    for (const int used : instruction.used())
      steps[used].last_use = std::max(steps[used].last_use, until);
  }
  struct Slot {
    int busy_until;
    const Instruction* constant;
  };
  std::vector<Slot> slots;
  slots.reserve(8);
  for (int i = 0; i < length; ++i) {
    const Instruction& instruction = program.code[i];
    if (!steps[i].is_live || instruction.kind == Instruction::Kind::inside) continue;
    // A constant is filled in once, so it shares only with its equals. Nor does a result share with
    // its own argument, whose elements may be narrower.
    const bool is_constant = instruction.kind == Instruction::Kind::constant;
    auto slot = std::ranges::find_if(slots, [&](const Slot& old) {
      if (!is_constant) return old.busy_until < i;
      return old.constant != nullptr && old.constant->type == instruction.type &&
             program.constants[old.constant->source] == program.constants[instruction.source];
    });
    steps[i].fills = is_constant && slot == slots.end();
    if (slot == slots.end()) slot = slots.insert(slot, Slot{});
    *slot = is_constant ? Slot{length, &instruction} : Slot{steps[i].last_use, nullptr};
    steps[i].slot = static_cast<int>(slot - slots.begin());
    if (instruction.operation != nullptr) {
      steps[i].function = instruction.operation->on_cpu(instruction.work);
    }
  }
  return static_cast<int>(slots.size());
}

Interpreter::Interpreter(const Program& program, Index capacity)
    : origin(program.ports.size()),
      program_(program),
      blocks_(cpu_blocks()),
      steps_(program.code.size()),
      values_(program.code.size()),
      memory_(program.ports.size()),
      // The extra line keeps the slots from all falling in the same sets of the cache.
      slot_bytes_(round_up(capacity, block_padding) * widest_register(program) + 64),
      slots_(slot_bytes_ * assign_slots(program, steps_)) {
  for (std::size_t port = 0; port < memory_.size(); ++port) {
    const runtime::BufferPtr& buffer = program.ports[port].buffer;
    memory_[port].size = static_cast<Index>(item_size(program.ports[port].dtype));
    memory_[port].start = buffer ? static_cast<std::byte*>(buffer->handle) : nullptr;
    memory_[port].elements = buffer ? buffer->bytes / memory_[port].size : 0;
  }
  for (int i = 0; i < std::ssize(program.code); ++i) {
    const Instruction& instruction = program.code[i];
    if (!steps_[i].is_live) continue;
    calls_ += instruction.kind == Instruction::Kind::call ? 1 : 0;
    if (instruction.kind != Instruction::Kind::constant) continue;
    values_[i] = slot(i);
    if (!steps_[i].fills) continue;
    const Patch repeated{1, round_up(capacity, block_padding), 0, 0};
    load(&program.constants[instruction.source], instruction.type, repeated, slot(i));
  }
  if (std::ranges::any_of(program.code, [](const Instruction& instruction) {
        return instruction.kind == Instruction::Kind::inside ||
               instruction.kind == Instruction::Kind::gather;
      })) {
    prepare_gathers();
  }
}

void Interpreter::rewind() {
  for (std::size_t port = 0; port < origin.size(); ++port) {
    origin[port] = program_.ports[port].layout.offset;
  }
}

void Interpreter::advance(int axis, Index distance) {
  for (std::size_t port = 0; port < origin.size(); ++port) {
    origin[port] += distance * program_.ports[port].layout.strides[axis];
  }
}

void Interpreter::set_produced(const void* values, DType dtype, Index row_stride) {
  produced_ = values;
  produced_dtype_ = dtype;
  produced_row_stride_ = row_stride;
}

/// Each call asks for its share of the next block, so that memory is busy while the core computes.
void Interpreter::prefetch(Index count, int call) const {
  constexpr Index line = 64;
  for (int port = 0; port < std::ssize(memory_); ++port) {
    if (!memory_[port].streams) continue;
    const Index bytes = count * memory_[port].size;
    const auto next = reinterpret_cast<std::uintptr_t>(address(port)) + bytes;
    for (Index at = call * line; at < bytes; at += calls_ * line) {
      __builtin_prefetch(reinterpret_cast<const void*>(next + at));
    }
  }
}

Patch Interpreter::patch(int port, const Region& region) const {
  return flattened({region.rows, region.columns, stride(port, region.row_axis),
                    stride(port, region.column_axis)});
}

const void* Interpreter::load(const void* memory, DType dtype, const Patch& patch,
                              void* slot) const {
  if (serves_as_register(dtype, patch)) return memory;
  blocks_.gather[static_cast<int>(dtype)](slot, memory, patch);
  return slot;
}

/// The greatest offset from which a port's patch is read where it lies; negative if there is none.
/// Inside a buffer, whatever follows a run can be its padding.
Index Interpreter::last_in_place(int port, const Patch& patch) const {
  const DType dtype = program_.ports[port].dtype;
  if (!is_run(patch) || dtype != register_type(dtype)) return -1;
  return memory_[port].elements - round_up(patch.columns, block_padding);
}

const void* Interpreter::load_port(int port, Index offset, const Patch& patch, void* slot) const {
  const std::byte* const first = memory_[port].start + offset * memory_[port].size;
  if (offset <= last_in_place(port, patch)) return first;
  return load(first, program_.ports[port].dtype, patch, slot);
}

void Interpreter::take_shape(const Region& region) {
  shape_ = region;
  for (int port = 0; port < std::ssize(memory_); ++port) {
    PortMemory& memory = memory_[port];
    memory.patch = patch(port, region);
    if (program_.ports[port].role == Port::Role::input)
      memory.last_in_place = last_in_place(port, memory.patch);
    memory.streams = is_run(memory.patch) && memory.patch.columns >= 128 && calls_ > 1 &&
                     memory.elements > 0 && program_.ports[port].role != Port::Role::gathered;
  }
}

void Interpreter::call(int instruction, const Region& region, bool stores) {
  const Instruction& code = program_.code[instruction];
  const Step& step = steps_[instruction];
  const void* arguments[max_arity];
  for (int k = 0; k < code.arity; ++k) arguments[k] = values_[code.arguments[k]];
  const bool direct =
      stores && step.output >= 0 &&
      serves_as_register(program_.ports[step.output].dtype, memory_[step.output].patch);
  void* result = direct ? address(step.output) : slot(instruction);
  step.function(result, arguments, region.rows * region.columns);
  values_[instruction] = result;
}

void Interpreter::read_port(int instruction, const Region& indices) {
  const int port = program_.code[instruction].source;
  const Patch elements = steps_[instruction].is_index ? patch(port, indices) : memory_[port].patch;
  const Port& source = program_.ports[port];
  if (source.role == Port::Role::input) {
    values_[instruction] = load_port(port, origin[port], elements, slot(instruction));
  } else if (source.role == Port::Role::table) {
    values_[instruction] = address(port);
  } else {
    blocks_.positions(slot(instruction), &origin[port], elements);
    values_[instruction] = slot(instruction);
  }
}

void Interpreter::compute(const Region& region, bool stores) {
  const Index count = region.rows * region.columns;
  if (region != shape_) take_shape(region);
  const Region indices = index_ports_.empty() ? region : index_region(region);
  int calls = 0;
  for (int i = 0; i < std::ssize(steps_); ++i) {
    const Step& step = steps_[i];
    const Instruction::Kind kind = program_.code[i].kind;
    if (!step.is_live) continue;
    if (kind == Instruction::Kind::inside) {
      covers_[i] = cover(i, region);
    } else if (step.guard >= 0 && covers_[step.guard] == Cover::none) {
      values_[i] = slot(i);
    } else if (step.selects) {
      select(i, region);
    } else if (kind == Instruction::Kind::call) {
      if (calls_ > 1) prefetch(count, calls++);
      call(i, step.is_index ? indices : region, stores);
    } else if (kind == Instruction::Kind::port) {
      const int port = program_.code[i].source;
      const Index last = memory_[port].last_in_place;
      if (last >= 0 && origin[port] <= last) {
        values_[i] = address(port);
      } else {
        read_port(i, indices);
      }
    } else if (kind == Instruction::Kind::gather) {
      gather(i, region, indices);
    } else if (kind == Instruction::Kind::produced) {
      values_[i] = load(produced_, produced_dtype_,
                        flattened({region.rows, region.columns, produced_row_stride_, 1}), slot(i));
    }
  }
}

void Interpreter::run(const Region& region) {
  compute(region, true);
  for (int port = 0; port < std::ssize(origin); ++port) {
    const Port& target = program_.ports[port];
    if (target.role != Port::Role::output) break;
    if (output(port) == address(port) && target.dtype == register_type(target.dtype)) continue;
    blocks_.scatter[static_cast<int>(target.dtype)](address(port), output(port),
                                                    memory_[port].patch);
  }
}

}  // namespace warploom::array
