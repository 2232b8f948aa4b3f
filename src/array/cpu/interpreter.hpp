#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "array/cpu/blocks.hpp"
#include "array/fusion/program.hpp"

namespace warploom::array {

/// A rectangle of a program's space, along two of its axes. An axis of -1 has one position.
struct Region {
  int row_axis = -1;
  int column_axis = -1;
  Index rows = 1;
  Index columns = 1;

  friend bool operator==(const Region&, const Region&) = default;
};

/// Memory that is aligned for vectors, and zeroed.
class Scratch {
 public:
  // Aligned by hand, since the allocator's own way takes several times as long.
  explicit Scratch(Index bytes) : memory_(round_up(bytes, line) + line) {}
  std::byte* data() {
    return memory_.data() + -reinterpret_cast<std::uintptr_t>(memory_.data()) % line;
  }

 private:
  static constexpr Index line = 64;
  std::vector<std::byte> memory_;
};

constexpr Index block_bytes = 2048;

/// The elements in a block whose registers stay in the nearest cache.
Index block_elements(const Program& program);

/// Runs a program on one thread, a region at a time, and each instruction over the whole region.
/// Contiguous data is read and written where it lies.
class Interpreter {
 public:
  /// No region may have more than `capacity` elements.
  Interpreter(const Program& program, Index capacity);

  /// Each port's offset at the region's first element. The caller sets these.
  std::vector<Index> origin;

  /// Moves `origin` to the space's first element.
  void rewind();
  /// Moves it along an axis.
  void advance(int axis, Index distance);
  /// Gives an epilogue the producer's values for the next region.
  void set_produced(const void* values, DType dtype, Index row_stride);
  /// Gives a prologue the memory of its output, whose port has no buffer.
  void set_output(void* memory) { memory_[0].start = static_cast<std::byte*>(memory); }

  /// Computes the region and stores the outputs.
  void run(const Region& region);
  /// Only computes it, and no reduction. `value` then has their arguments, padded.
  void compute(const Region& region, bool stores = false);
  const void* value(int instruction) const { return values_[instruction]; }

 private:
  struct Step {
    BlockFunction function = nullptr;
    int slot = 0;
    int last_use = -1;
    int output = -1;  ///< a port that it may write straight to
    int guard = -1;   ///< where that does not hold, nothing uses the value
    bool is_live = false;
    bool fills = false;     ///< it is the first of the constants that share its slot
    bool selects = false;   ///< it is a `where` by a guard, and may pass an argument's memory on
    bool is_index = false;  ///< only the offsets of gathers depend on it
  };

  /// What each region needs to know of a port.
  struct PortMemory {
    std::byte* start = nullptr;
    Index size = 0;      ///< of an element
    Index elements = 0;  ///< in its buffer
    // These follow the shape of the region.
    Patch patch{};
    Index last_in_place = -1;  ///< of an input: see `last_in_place`
    bool streams = false;      ///< the patch has no gaps, so the next may be asked for ahead
  };

  /// How much of the region a guard holds for.
  enum class Cover : std::uint8_t { none, some, all };

  static int assign_slots(const Program& program, std::vector<Step>& steps);
  const void* output(int port) const { return values_[program_.ports[port].value]; }
  void take_shape(const Region& region);
  void call(int instruction, const Region& region, bool stores);
  void read_port(int instruction, const Region& indices);

  // In gathers.cpp.
  void prepare_gathers();
  Region index_region(Region region) const;
  Cover cover(int guard, const Region& region) const;
  Interval guarded_columns(int guard, const Region& region, Index row) const;
  void gather(int instruction, const Region& region, const Region& indices);
  void select(int instruction, const Region& region);
  Index stride(int port, int axis) const {
    return axis < 0 ? 0 : program_.ports[port].layout.strides[axis];
  }

  void prefetch(Index count, int call) const;
  std::byte* slot(int instruction) {
    return slots_.data() + steps_[instruction].slot * slot_bytes_;
  }
  std::byte* address(int port) const {
    return memory_[port].start + origin[port] * memory_[port].size;
  }
  Patch patch(int port, const Region& region) const;
  Index last_in_place(int port, const Patch& patch) const;
  const void* load_port(int port, Index offset, const Patch& patch, void* slot) const;
  const void* load(const void* memory, DType dtype, const Patch& patch, void* slot) const;

  const Program& program_;
  const CpuBlocks& blocks_;
  std::vector<Step> steps_;
  std::vector<const void*> values_;
  std::vector<PortMemory> memory_;
  Region shape_{.rows = 0};    ///< of the last region
  std::vector<Cover> covers_;  ///< of each guard, in this region; empty if there are no gathers
  std::vector<int> index_ports_;
  int calls_ = 0;
  Index slot_bytes_;
  Scratch slots_;
  const void* produced_ = nullptr;
  DType produced_dtype_ = DType::f32;
  Index produced_row_stride_ = 0;
};

}  // namespace warploom::array
