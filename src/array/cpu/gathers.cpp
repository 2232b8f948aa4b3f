// The interpreter's guards and gathers. A guard is never computed element by element: it holds for
// none of a region, for all of it, or for one run of columns in each row.

#include <algorithm>
#include <cstring>

#include "array/cpu/interpreter.hpp"

namespace warploom::array {
namespace {

/// to[i] = from[i * stride + offsets[i]], for elements of `Bytes`.
template <Index Bytes>
void pick_elements(std::byte* to, const std::byte* from, Index stride, const Index* offsets,
                   Index count) {
  for (Index i = 0; i < count; ++i) {
    std::memcpy(to + i * Bytes, from + (i * stride + offsets[i]) * Bytes, Bytes);
  }
}

/// The same into a register.
void pick_values(std::byte* to, const std::byte* from, DType dtype, Index stride,
                 const Index* offsets, Index count) {
  const auto size = static_cast<Index>(item_size(dtype));
  if (size >= 4) {
    const auto pick = size == 4   ? pick_elements<4>
                      : size == 8 ? pick_elements<8>
                                  : pick_elements<16>;
    return pick(to, from, stride, offsets, count);
  }
  constexpr Index run = 256;
  alignas(64) std::byte narrow[2 * run];
  for (Index done = 0; done < count; done += run) {
    const Index length = std::min(run, count - done);
    (size == 1 ? pick_elements<1> : pick_elements<2>)(narrow, from + done * stride * size, stride,
                                                      offsets + done, length);
    cpu_blocks().gather[static_cast<int>(dtype)](to + done * 4, narrow, {1, length, 0, 1});
  }
}

}  // namespace

void Interpreter::prepare_gathers() {
  const std::vector<Instruction>& code = program_.code;
  covers_.resize(code.size());
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (steps_[i].selects) {
      steps_[i].guard = program_.guard_of(code[code[i].arguments[0]]);
      continue;
    }
    steps_[i].guard = program_.guard_of(code[i]);
    for (const int used : code[i].used())
      steps_[i].guard = std::max(steps_[i].guard, steps_[used].guard);
  }

  // Indices are computed once for a whole run if they are the same along it, as where rows are
  // picked.
  std::vector<bool> is_data(code.size());
  bool can_shrink = true;
  for (std::size_t i = code.size(); i-- > 0;) {
    if (code[i].kind == Instruction::Kind::constant) continue;
    is_data[i] = is_data[i] || steps_[i].output >= 0 || code[i].kind == Instruction::Kind::reduce;
    const bool gathers = code[i].kind == Instruction::Kind::gather;
    if (steps_[i].is_index) {
      const bool is_port = code[i].kind == Instruction::Kind::port;
      can_shrink &= !is_data[i] && !steps_[i].selects && (is_port || code[i].operation != nullptr);
      if (is_port) index_ports_.push_back(code[i].source);
    }
    for (const int used : code[i].used()) {
      const bool is_offset = gathers && used == program_.offset_of(code[i]);
      steps_[used].is_index |= is_offset || steps_[i].is_index;
      is_data[used] = is_data[used] || (is_data[i] && !is_offset);
    }
  }
  if (!can_shrink) index_ports_.clear();
}

Region Interpreter::index_region(Region region) const {
  const auto varies_along = [&](int axis) {
    return std::ranges::any_of(index_ports_, [&](int port) { return stride(port, axis) != 0; });
  };
  if (!varies_along(region.row_axis)) region.rows = 1;
  if (!varies_along(region.column_axis)) region.columns = 1;
  return region;
}

Interpreter::Cover Interpreter::cover(int guard, const Region& region) const {
  const Instruction& code = program_.code[guard];
  const int enclosing = program_.guard_of(code);
  const auto limit = program_.limit_of(code);
  const Index down = (region.rows - 1) * stride(code.source, region.row_axis);
  const Index across = (region.columns - 1) * stride(code.source, region.column_axis);
  const Index least = origin[code.source] + std::min<Index>(down, 0) + std::min<Index>(across, 0);
  const Index most = origin[code.source] + std::max<Index>(down, 0) + std::max<Index>(across, 0);
  const Cover own = most < 0 || least >= limit   ? Cover::none
                    : least >= 0 && most < limit ? Cover::all
                                                 : Cover::some;
  return enclosing < 0 ? own : std::min(own, covers_[enclosing]);
}

Interval Interpreter::guarded_columns(int guard, const Region& region, Index row) const {
  Interval columns{0, region.columns};
  while (guard >= 0 && covers_[guard] != Cover::all) {
    const Instruction& code = program_.code[guard];
    const Interval own = interval_inside(
        origin[code.source] + row * stride(code.source, region.row_axis),
        stride(code.source, region.column_axis), program_.limit_of(code), region.columns);
    columns = {std::max(columns.first, own.first), std::min(columns.last, own.last)};
    guard = program_.guard_of(code);
  }
  return columns;
}

void Interpreter::gather(int instruction, const Region& region, const Region& indices) {
  const Instruction& code = program_.code[instruction];
  const int port = code.source;
  const DType dtype = program_.ports[port].dtype;
  const int guard = program_.guard_of(code);
  const int offset = program_.offset_of(code);
  std::byte* const values = slot(instruction);
  if (offset < 0 && covers_[guard] == Cover::all) {
    values_[instruction] = load_port(port, origin[port], patch(port, region), values);
    return;
  }
  values_[instruction] = values;
  const auto* const memory = static_cast<const std::byte*>(program_.ports[port].buffer->handle);
  const auto size = static_cast<Index>(item_size(dtype));
  const auto value_size = static_cast<Index>(item_size(code.type));
  const Index step = stride(port, region.column_axis);
  const Index row_step = stride(port, region.row_axis);
  const auto* const offsets = offset < 0 ? nullptr : static_cast<const Index*>(values_[offset]);
  if (region.columns == 1 && indices.rows > 1 && guard < 0) {
    return pick_values(values, address(port), dtype, row_step, offsets, region.rows);
  }
  if (indices.rows == 1 && indices.columns == 1 && guard < 0) {
    values_[instruction] = load_port(port, origin[port] + *offsets, patch(port, region), values);
    return;
  }
  for (Index row = 0; row < region.rows; ++row) {
    const Interval run = guarded_columns(guard, region, row);
    if (run.length() <= 0) continue;
    std::byte* const to = values + (row * region.columns + run.first) * value_size;
    const Index first = origin[port] + row * row_step + run.first * step;
    const Index index_row = indices.rows > 1 ? row * indices.columns : 0;
    if (offsets != nullptr && indices.columns > 1) {
      pick_values(to, memory + first * size, dtype, step, offsets + index_row + run.first,
                  run.length());
    } else {
      const Index moved = first + (offsets != nullptr ? offsets[index_row] : 0);
      blocks_.gather[static_cast<int>(dtype)](to, memory + moved * size,
                                              {1, run.length(), 0, step});
    }
  }
}

void Interpreter::select(int instruction, const Region& region) {
  const Instruction& code = program_.code[instruction];
  const int guard = code.arguments[0];
  const void* const inside = values_[code.arguments[1]];
  const void* const outside = values_[code.arguments[2]];
  if (covers_[guard] != Cover::some) {
    values_[instruction] = covers_[guard] == Cover::all ? inside : outside;
    return;
  }
  const auto size = static_cast<Index>(item_size(code.type));
  std::byte* const values = slot(instruction);
  std::memcpy(values, outside, region.rows * region.columns * size);
  for (Index row = 0; row < region.rows; ++row) {
    const Interval run = guarded_columns(guard, region, row);
    const Index first = (row * region.columns + run.first) * size;
    if (run.length() > 0) {
      std::memcpy(values + first, static_cast<const std::byte*>(inside) + first,
                  run.length() * size);
    }
  }
  values_[instruction] = values;
}

}  // namespace warploom::array
