// Runs a program that only moves elements. Its space is cut into chunks that stay in the cache, the
// guards cut each chunk into boxes, and a box is copied in runs.

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "array/cpu/blocks.hpp"
#include "array/cpu/direct.hpp"
#include "array/cpu/tiling.hpp"
#include "array/fusion/run.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::array {
namespace {

constexpr int most_moved_axes = 6;
constexpr Index moved_chunk_bytes = 32768;
/// Where the last axis is shorter, runs go along the longest.
constexpr Index shortest_moved_run = 8;
/// Shorter runs are copied without a call.
constexpr Index shortest_called_bytes = 256;
/// Beyond so many elements, the interpreter's squares transpose faster.
constexpr Index most_transposed_by_runs = 128;

/// The i64 indices of a gather, which are as `position_of` takes them.
struct Picking {
  const Port* indices = nullptr;
  Index length = 0;  ///< of the axis that they lie along
  Index stride = 1;  ///< of that axis

  Index offset_of(Index index) const {
    if (static_cast<std::uint64_t>(index) >= static_cast<std::uint64_t>(length)) [[unlikely]]
      index = index < 0 && index >= -length ? index + length : 0;
    return index * stride;
  }
};

/// Where a plane's elements lie in one array.
template <class T>
struct PlaneIn {
  T* first;
  Index row_step;
  Index step;
};

/// Rows of runs. Its steps count elements.
struct MovedPlane {
  PlaneIn<std::byte> to;
  PlaneIn<const std::byte> from;
  PlaneIn<const Index> indices;  ///< null without a gather
  Picking picking;
  Index rows;
  Index length;
};

/// Copies at least `Piece` bytes in pieces, of which the last may overlap the one before.
template <Index Piece>
void copy_in_pieces(std::byte* to, const std::byte* from, Index bytes) {
  for (Index at = 0; at + Piece < bytes; at += Piece) std::memmove(to + at, from + at, Piece);
  std::memmove(to + bytes - Piece, from + bytes - Piece, Piece);
}

/// For a plane with at most one index for each row.
template <Index Bytes>
void copy_plane(const MovedPlane& given, RunCopy copy) {
  const MovedPlane plane = given;  // The stores might otherwise alias it.
  const auto for_each_run = [&](const auto& work) {
    for (Index row = 0; row < plane.rows; ++row) {
      const Index* const indices = plane.indices.first;
      const Index picked =
          indices != nullptr ? plane.picking.offset_of(indices[row * plane.indices.row_step]) : 0;
      work(plane.to.first + row * plane.to.row_step * Bytes,
           plane.from.first + (row * plane.from.row_step + picked) * Bytes);
    }
  };
  const Index bytes = plane.length * Bytes;
  const bool is_dense = plane.to.step == 1 && plane.from.step == 1;
  if (is_dense && bytes >= 8 && bytes < shortest_called_bytes) {
    for_each_run([&](std::byte* to, const std::byte* from) {
      bytes < 16 ? copy_in_pieces<8>(to, from, bytes) : copy_in_pieces<16>(to, from, bytes);
    });
  } else if (plane.length < 32) {
    for_each_run([&](std::byte* to, const std::byte* from) {
      for (Index i = 0; i < plane.length; ++i)
        std::memmove(to + i * plane.to.step * Bytes, from + i * plane.from.step * Bytes, Bytes);
    });
  } else {
    for_each_run([&](std::byte* to, const std::byte* from) {
      copy(to, plane.to.step, from, plane.from.step, plane.length);
    });
  }
}

/// For a plane with an index for each element. Where the rows share them, they are read once.
template <Index Bytes>
void pick_plane(const MovedPlane& given, RunCopy /*copy*/) {
  const MovedPlane plane = given;
  constexpr Index stretch = 1024;
  Index offsets[stretch];
  for (Index first = 0; first < plane.length; first += stretch) {
    const Index count = std::min(stretch, plane.length - first);
    for (Index row = 0; row < plane.rows; ++row) {
      const Index* const indices = plane.indices.first + row * plane.indices.row_step;
      std::byte* const to =
          plane.to.first + (row * plane.to.row_step + first * plane.to.step) * Bytes;
      const std::byte* const from = plane.from.first + row * plane.from.row_step * Bytes;
      if (row == 0 || plane.indices.row_step != 0) {
        for (Index i = 0; i < count; ++i) {
          offsets[i] = (first + i) * plane.from.step +
                       plane.picking.offset_of(indices[(first + i) * plane.indices.step]);
          std::memcpy(to + i * plane.to.step * Bytes, from + offsets[i] * Bytes, Bytes);
        }
      } else {
#pragma GCC unroll 4
        for (Index i = 0; i < count; ++i)
          std::memcpy(to + i * plane.to.step * Bytes, from + offsets[i] * Bytes, Bytes);
      }
    }
  }
}

class Mover {
 public:
  using Box = std::array<Interval, most_moved_axes>;

  explicit Mover(const Program& program)
      : program_(program),
        output_(program.ports[0]),
        rank_(program.shape.size()),
        size_(static_cast<Index>(item_size(output_.dtype))) {}

  /// Whether a value is an element of the output's dtype that comes from memory or is a number.
  bool is_moved(int value) const {
    const Instruction& code = program_.code[value];
    switch (code.kind) {
      case Instruction::Kind::constant:
        return !is_narrow_float(output_.dtype) && code.type == register_type(output_.dtype);
      case Instruction::Kind::call:
        return code.arity == 3 && program_.guard_of(code) == code.arguments[0] &&
               is_moved(code.arguments[1]) && is_moved(code.arguments[2]);
      case Instruction::Kind::gather:
        if (program_.offset_of(code) >= 0 && picking_of(code).indices == nullptr) return false;
        [[fallthrough]];
      case Instruction::Kind::port:
        return program_.ports[code.source].is_read() &&
               program_.ports[code.source].dtype == output_.dtype;
      default: return false;
    }
  }

  /// Fills a box of so many elements, which has one position along each axis before `axis`.
  void move_in_chunks(const Box& box, int axis, Index elements) const {
    if (elements * size_ <= moved_chunk_bytes) return move(output_.value, box);
    const Index extent = box[axis].length();
    const Index inner = elements / extent;
    const Index step = std::max<Index>(moved_chunk_bytes / size_ / inner, 1);
    runtime::parallel_for(ceil_div(extent, step), task_grain(2 * step * inner),
                          [&](Index begin, Index end) {
                            runtime::InterruptPacer pacer;
                            Box part = box;
                            for (Index i = begin; i < end; ++i) {
                              part[axis] = {i * step, std::min((i + 1) * step, extent)};
                              move_in_chunks(part, axis + 1, part[axis].length() * inner);
                              pacer.advance(step * inner);
                            }
                          });
  }

 private:
  /// Without indices, unless the gather's offset is one index times a number.
  Picking picking_of(const Instruction& gather) const {
    const auto number_of = [&](const Instruction& call, Index& number) {
      const Instruction& second = program_.code[call.arguments[1]];
      if (second.kind != Instruction::Kind::constant) return false;
      number = static_cast<Index>(program_.constants[second.source][0]);
      return true;
    };
    Picking picking;
    const int offset = program_.offset_of(gather);
    if (offset < 0) return {};
    const int position = under(program_, Op::multiply, offset);
    if (position != offset && !number_of(program_.code[offset], picking.stride)) return {};
    const int index = under(program_, Op::position_of, position);
    if (index == position || !number_of(program_.code[position], picking.length)) return {};
    const Instruction& read = program_.code[index];
    if (read.kind != Instruction::Kind::port) return {};
    const Port& port = program_.ports[read.source];
    if (port.role == Port::Role::input && port.dtype == DType::i64) picking.indices = &port;
    return picking;
  }

  /// The axis that a guard follows, and where along it the guard's own test holds.
  std::pair<int, Interval> extent_of(const Instruction& guard) const {
    const Layout& position = program_.ports[guard.source].layout;
    int axis = 0;
    while (axis + 1 < rank_ && position.strides[axis] == 0) ++axis;
    return {axis, interval_inside(position.offset, position.strides[axis], program_.limit_of(guard),
                                  program_.shape[axis])};
  }

  /// Cuts a box down to an interval. False if nothing is left.
  static bool trim(Box& box, int axis, const Interval& kept) {
    box[axis] = {std::max(kept.first, box[axis].first), std::min(kept.last, box[axis].last)};
    return box[axis].length() > 0;
  }

  void move(int value, Box box) const {
    const Instruction& code = program_.code[value];
    if (code.kind == Instruction::Kind::call) {
      const auto [axis, inside] = extent_of(program_.code[code.arguments[0]]);
      const Interval parts[] = {{0, inside.first}, inside, {inside.last, program_.shape[axis]}};
      for (int i = 0; i < 3; ++i) {
        if (Box part = box; trim(part, axis, parts[i])) move(code.arguments[i == 1 ? 1 : 2], part);
      }
      return;
    }
    for (int guard = program_.guard_of(code); guard >= 0;
         guard = program_.guard_of(program_.code[guard])) {
      const auto [axis, inside] = extent_of(program_.code[guard]);
      if (!trim(box, axis, inside)) return;
    }
    copy_box(code, box);
  }

  /// Where a box's next plane starts in one array, and how that moves along each axis.
  struct Cursor {
    Cursor(const Port* port, const Box& box, int rank) {
      if (port == nullptr) return;
      offset = port->layout.offset;
      for (int axis = 0; axis < rank; ++axis) {
        strides[axis] = port->layout.strides[axis];
        offset += box[axis].first * strides[axis];
      }
    }

    Index offset = 0;
    Index strides[most_moved_axes] = {};
  };

  int axis_of_runs(const Box& box) const {
    int along = rank_ - 1;
    if (box[along].length() >= shortest_moved_run) return along;
    for (int axis = along; axis-- > 0;) {
      if (box[axis].length() > box[along].length()) along = axis;
    }
    return along;
  }

  void copy_box(const Instruction& code, const Box& box) const {
    const Port* const source = code.has_port() ? &program_.ports[code.source] : nullptr;
    const Picking picking = code.kind == Instruction::Kind::gather ? picking_of(code) : Picking{};
    const auto* const memory = static_cast<const std::byte*>(
        source != nullptr ? source->buffer->handle
                          : static_cast<const void*>(&program_.constants[code.source]));
    const auto* const indices = static_cast<const Index*>(
        picking.indices != nullptr ? picking.indices->buffer->handle : nullptr);
    Cursor to(&output_, box, rank_);
    Cursor from(source, box, rank_);
    Cursor index(picking.indices, box, rank_);
    const int along = axis_of_runs(box);
    int across = -1;  // the innermost other axis that has several positions
    for (int axis = 0; axis < rank_; ++axis) {
      if (axis != along && box[axis].length() > 1) across = axis;
    }
    constexpr std::array copies{copy_plane<1>, copy_plane<2>, copy_plane<4>, copy_plane<8>,
                                copy_plane<16>};
    constexpr std::array picks{pick_plane<1>, pick_plane<2>, pick_plane<4>, pick_plane<8>,
                               pick_plane<16>};
    const auto move_plane =
        (index.strides[along] != 0 ? picks
                                   : copies)[std::countr_zero(static_cast<std::size_t>(size_))];

    Index steps_taken[most_moved_axes] = {};
    const auto advance = [&] {
      for (int axis = rank_; axis-- > 0;) {
        if (axis == along || axis == across) continue;
        const bool goes_on = ++steps_taken[axis] < box[axis].length();
        const Index distance = goes_on ? 1 : 1 - std::exchange(steps_taken[axis], 0);
        to.offset += distance * to.strides[axis];
        from.offset += distance * from.strides[axis];
        index.offset += distance * index.strides[axis];
        if (goes_on) return true;
      }
      return false;
    };
    const auto plane_in = [&]<class T>(T* start, Index size, const Cursor& cursor) {
      return PlaneIn<T>{start + cursor.offset * size, across < 0 ? 0 : cursor.strides[across],
                        cursor.strides[along]};
    };
    do {
      move_plane({plane_in(static_cast<std::byte*>(output_.buffer->handle), size_, to),
                  plane_in(memory, size_, from), plane_in(indices, 1, index), picking,
                  across < 0 ? 1 : box[across].length(), box[along].length()},
                 cpu_blocks().copy(output_.dtype));
    } while (advance());
  }

  const Program& program_;
  const Port& output_;
  int rank_;
  Index size_;
};

}  // namespace

bool move_directly(const Program& program) {
  // A boolean is stored as 0 or 1, whatever byte it was loaded from.
  if (program.shape.size() > most_moved_axes || program.ports[0].dtype == DType::boolean)
    return false;
  const Mover mover(program);
  if (!mover.is_moved(program.ports[0].value) || program.output_count() != 1) return false;
  const Index elements = program.shape.product();
  if (elements > most_transposed_by_runs && transposed_axis(program) >= 0) return false;
  Mover::Box whole;
  for (int axis = 0; axis < program.shape.size(); ++axis) whole[axis] = {0, program.shape[axis]};
  mover.move_in_chunks(whole, 0, elements);
  return true;
}

}  // namespace warploom::array
