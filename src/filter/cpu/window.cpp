// A thread copies a tile of the array, with the margins that its windows cover, into its cache. The
// taps are then at fixed distances from each result, whatever the boundary.

#include "filter/cpu/window.hpp"

#include <algorithm>

#include "core/dtypes.hpp"
#include "filter/cpu/taps.hpp"
#include "gemm/cpu/scratch.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::filter::cpu {
namespace {

constexpr Index tile_bytes = 64 << 10;  // of results
/// The results in a row of a tile that has many rows. Long rows suit the memory, and short ones let
/// a tall window's tile stay in the cache while each sample is read many times.
constexpr Index long_row = 1280, short_row = 256;
constexpr Index most_joined_taps = 128;
/// From these sizes, a line of taps without weights goes through `TapLoops::combine_box`.
constexpr Index least_box_rows = 8, least_box_columns = 14;

/// `Bits` has the size of a lane.
template <class Bits>
class TileRunner {
 public:
  explicit TileRunner(const Sliding& sliding)
      : sliding_(sliding),
        window_(sliding.window),
        planes_(sliding.planes),
        loops_(tap_loops(lane_dtype(window_))),
        extents_(planes_.extents(&Span::extent)),
        results_(planes_.extents(&Span::results)),
        depth_(planes_.count(&Span::size)),
        extra_rows_(planes_.rows().size - 1),
        extra_columns_((planes_.columns().size - 1) * planes_.channels) {
    choose_tile();
    plane_size_ = (rows_ + extra_rows_) * pitch_;
    store_scalar(window_.outside, window_.dtype, &outside_);
    if (window_.combine == Combine::rank) {
      selection_ = selection_for(window_, planes_, {rows_, columns_, pitch_, plane_size_});
    }
  }

  void run() const {
    const Index down = ceil_div(results_.rows, rows_),
                across = ceil_div(results_.columns, columns_);
    const Index work = rows_ * columns_ * std::min<Index>(planes_.taps(), 1024);
    runtime::parallel_for(
        results_.batch * down * across, ceil_div(1 << 18, work), [&](Index begin, Index end) {
          const Index first_size = depth_ * plane_size_ + slack,
                      size = first_size + plane_size_ + slack;
          const product::cpu::Scratch scratch(size * Index{sizeof(Bits)});
          Bits* const tile = reinterpret_cast<Bits*>(scratch.data());
          // Lanes past the results are computed too, and subnormal leftovers would slow them.
          std::fill_n(tile, size, 0);
          runtime::InterruptPacer pacer;
          const auto block_of = [&](Index task) -> Block {
            if (task == end) return {};
            const Index row = task / across % down * rows_, column = task % across * columns_;
            return {nullptr,
                    pitch_,
                    task / across / down,
                    row,
                    column,
                    std::min(rows_, results_.rows - row),
                    std::min(columns_, results_.columns - column)};
          };
          for (Index task = begin; task < end; ++task) {
            run_tile(block_of(task), block_of(task + 1), tile, tile + first_size);
            pacer.advance(work);
          }
        });
  }

 private:
  using Block = array::Epilogue::Block;
  static constexpr Index slack = run_slack_bytes / sizeof(Bits);

  /// The order of a box's sums depends on this, so it must not depend on the hooks or the threads.
  void choose_tile() {
    const Index tile_results = tile_bytes / sizeof(Bits), height = planes_.rows().size;
    const bool is_box = sliding_.weights.buffer == nullptr && window_.combine != Combine::rank;
    const Index row = height > most_joined_taps && extra_columns_ == 0 ? short_row / 4
                      : height > 7 && !is_box                          ? short_row
                                                                       : long_row;
    // A long median needs a group of windows for each lane.
    const bool is_long_median = window_.combine == Combine::rank && results_.rows < 16;
    const Index widest =
        std::max({row, tile_results / results_.rows, (is_long_median ? 16 : 2) * extra_columns_,
                  height == 1 ? tile_results : 0});
    // Tiles of equal size, in whole blocks of any processor's loops.
    const Index even = ceil_div(results_.columns, ceil_div(results_.columns, widest));
    columns_ = std::min(results_.columns, round_up(even, 256 / Index{sizeof(Bits)}));
    rows_ = std::min(results_.rows, std::max({tile_results / columns_, 2 * extra_rows_, Index{1}}));
    pitch_ = columns_ + extra_columns_;
    // Long rows start on lines of the cache, and in different sets of it.
    constexpr Index line = runtime::cache_line_bytes / sizeof(Bits);
    if (pitch_ > 3 * line) pitch_ = round_up(pitch_, line) | (pitch_ > 8 * line ? line : 0);
  }

  static std::byte* address(const array::View& view, const array::HookExtents& extents, Index plane,
                            Index row, Index column) {
    const Index first = (plane * extents.rows + row) * extents.columns + column;
    return static_cast<std::byte*>(view.host_data()) + first * item_size(view.dtype);
  }

  /// The part of a block that is inside an array.
  static runtime::ByteRows rows_in(const array::View& view, const array::HookExtents& extents,
                                   const Block& block) {
    const Index top = std::max<Index>(block.first_row, 0);
    const Index left = std::max<Index>(block.first_column, 0);
    const Index rows = std::min(block.first_row + block.rows, extents.rows) - top;
    const Index columns = std::min(block.first_column + block.columns, extents.columns) - left;
    if (rows <= 0 || columns <= 0 || block.batch < 0) return {};
    const auto bytes = static_cast<Index>(item_size(view.dtype));
    return {address(view, extents, block.batch, top, left), extents.columns * bytes, rows,
            columns * bytes};
  }

  /// What the windows of a block of results cover, in one of their planes.
  Block covered_by(const Block& block, Index tap) const {
    return {nullptr,
            pitch_,
            source_plane(planes_.axes.data(), static_cast<int>(planes_.axes.size()) - 2,
                         block.batch, tap),
            block.first_row - planes_.rows().before,
            block.first_column - planes_.columns().before * planes_.channels,
            block.rows + extra_rows_,
            block.columns + extra_columns_};
  }

  /// For where a tile's results will go, and the next tile's samples.
  runtime::Prefetcher prefetcher(const Block& block, const Block& next) const {
    const Index turns = block.rows * ceil_div(block.columns, loops_.block);
    return {sliding_.epilogue == nullptr ? rows_in(sliding_.target, results_, block)
                                         : runtime::ByteRows{},
            sliding_.prologue == nullptr && next.rows > 0
                ? rows_in(sliding_.source, extents_, covered_by(next, depth_ - 1))
                : runtime::ByteRows{},
            window_.passes == Passes::one ? turns : 2 * turns};
  }

  void read(Bits* target, Index plane, Index row, Index column, Index count, Bits* spare) const {
    const DType dtype = sliding_.source.dtype;
    const bool widens = dtype != window_.dtype;
    const void* source = spare;
    if (sliding_.prologue == nullptr) {
      source = address(sliding_.source, extents_, plane, row, column);
      if (!widens) loops_.copy(source, target, count);
    } else {
      sliding_.prologue->load({widens ? spare : target, plane, row, column, 1, count});
    }
    if (widens) loops_.widen(dtype, source, target, count);
  }

  /// Positions `left` to `right` of a row, of which any may be outside it.
  void load_row(Bits* target, Index plane, Index row, Index left, Index right, Bits* spare) const {
    const Index first = std::clamp<Index>(0, left, right);
    const Index last = std::clamp(extents_.columns, first, right);
    if (first < last) read(target + (first - left), plane, row, first, last - first, spare);
    const auto source_of = [&](Index column) {
      const auto mode = static_cast<int>(planes_.columns().mode);
      if (planes_.channels == 1) return folded(column, extents_.columns, mode);
      return source_column(column, planes_.columns().extent, planes_.channels, mode);
    };
    for (const auto& [begin, end] : {std::pair{left, first}, std::pair{last, right}}) {
      for (Index column = begin, count = 1; column < end; column += count, count = 1) {
        const Index source = source_of(column);
        if (source < 0 || (source >= first && source < last)) {
          target[column - left] = source < 0 ? outside_ : target[source - left];
          continue;
        }
        while (column + count < end && source_of(column + count) == source + count) ++count;
        read(target + (column - left), plane, row, source, count, spare);
      }
    }
  }

  void load_tile(const Block& block, Bits* tile, Bits* spare) const {
    for (Index tap = 0; tap < depth_; ++tap, tile += plane_size_) {
      const Block covered = covered_by(block, tap);
      for (Index i = 0; i < covered.rows; ++i) {
        const Index row =
            folded(covered.first_row + i, extents_.rows, static_cast<int>(planes_.rows().mode));
        if (covered.batch < 0 || row < 0) {
          std::fill_n(tile + i * pitch_, covered.columns, outside_);
        } else {
          load_row(tile + i * pitch_, covered.batch, row, covered.first_column,
                   covered.first_column + covered.columns, spare);
        }
      }
      // This may run into the next plane, which is not loaded yet.
      if (loops_.convert != nullptr) loops_.convert(window_, tile, covered.rows * pitch_, true);
    }
  }

  void combine(const TilePass& pass, Bits* samples, Bits* results, Index rows,
               Index columns) const {
    const bool is_box = pass.weights == nullptr && window_.combine != Combine::rank && depth_ == 1;
    if (is_box && (pass.rows == 1 ? pass.columns >= least_box_columns
                                  : pass.columns == 1 && pass.rows >= least_box_rows)) {
      return loops_.combine_box(pass, samples, results, rows, columns);
    }
    if (round_up(columns, loops_.block) > pitch_ && !(selection_ && selection_->group > 1)) {
      columns += (std::exchange(rows, 1) - 1) * pitch_;  // as one row, margins and all
    }
    if (selection_) return loops_.select(*selection_, samples, results, pitch_, rows, columns);
    loops_.combine(pass, samples, results, rows, columns);
  }

  /// The second pass sees the constant beyond its own ends, not what the first made of it.
  void restore_constant(Bits* between, const Block& covered, Index rows, Index columns) const {
    const Index top = covered.first_row, left = covered.first_column;
    const bool is_across = window_.passes == Passes::down_then_across;
    if ((is_across ? planes_.columns() : planes_.rows()).mode != WL_CONSTANT_MODE) return;
    Bits constant[slack] = {outside_};
    if (loops_.convert != nullptr) loops_.convert(window_, constant, 1, true);
    for (Index i = 0; i < rows; ++i, between += pitch_) {
      if (is_across) {
        std::fill(between, between + std::clamp<Index>(-left, 0, columns), constant[0]);
        std::fill(between + std::clamp<Index>(extents_.columns - left, 0, columns),
                  between + columns, constant[0]);
      } else if (top + i < 0 || top + i >= extents_.rows) {
        std::fill_n(between, columns, constant[0]);
      }
    }
  }

  void store_tile(Block block, Bits* results, Bits* spare) const {
    if (loops_.convert != nullptr) loops_.convert(window_, results, block.rows * pitch_, false);
    const DType dtype = stored_dtype(window_);
    const bool narrows = dtype != window_.dtype, is_hooked = sliding_.epilogue != nullptr;
    const auto bytes = static_cast<Index>(item_size(dtype));
    for (Index i = 0; i < block.rows && (narrows || !is_hooked); ++i) {
      std::byte* const target = is_hooked ? reinterpret_cast<std::byte*>(spare) + i * pitch_ * bytes
                                          : address(sliding_.target, results_, block.batch,
                                                    block.first_row + i, block.first_column);
      if (narrows) loops_.narrow(dtype, results + i * pitch_, target, block.columns);
      if (!narrows) loops_.copy(results + i * pitch_, target, block.columns);
    }
    block.values = narrows ? spare : results;
    if (is_hooked) sliding_.epilogue->apply(block);
  }

  void run_tile(const Block& block, const Block& next, Bits* tile, Bits* spare) const {
    load_tile(block, tile, spare);
    runtime::Prefetcher ahead = prefetcher(block, next);
    const Bits* weights =
        sliding_.weights.buffer ? sliding_.weights.template host_data<Bits>() : nullptr;
    TilePass pass{window_,     depth_, planes_.rows().size, planes_.columns().size,
                  plane_size_, pitch_, planes_.channels,    weights,
                  &ahead};
    if (window_.passes != Passes::one) {
      const bool starts_down = window_.passes == Passes::down_then_across;
      TilePass first = pass;
      first.is_first_of_two = true;
      (starts_down ? first.columns : first.rows) = (starts_down ? pass.rows : pass.columns) = 1;
      if (weights != nullptr) pass.weights = weights + first.rows * first.columns;
      const Index rows = block.rows + (starts_down ? 0 : extra_rows_);
      const Index columns = block.columns + (starts_down ? extra_columns_ : 0);
      combine(first, tile, spare, rows, columns);
      restore_constant(spare, covered_by(block, 0), rows, columns);
      std::swap(tile, spare);
    }
    combine(pass, tile, spare, block.rows, block.columns);
    store_tile(block, spare, tile);
  }

  const Sliding& sliding_;
  const Window& window_;
  const Planes& planes_;
  const TapLoops& loops_;
  array::HookExtents extents_, results_;
  Index depth_, extra_rows_, extra_columns_;
  Index rows_, columns_;  ///< of results in a tile
  Index pitch_, plane_size_;
  Bits outside_;
  std::optional<Selection> selection_;
};

}  // namespace

bool widens(const Window& window, DType source) {
  return !is_floating(source) && item_size(source) < 4 &&
         (is_floating(window.dtype) ? lane_dtype(window) == window.dtype
                                    : item_size(window.dtype) == 4);
}

DType stored_dtype(const Window& window) {
  // A sum becomes true or false by its low byte, which is more than a conversion.
  const bool narrows = window.integers && item_size(*window.integers) < 4 &&
                       (*window.integers != DType::boolean || !is_floating(window.dtype));
  return narrows ? *window.integers : window.dtype;
}

bool takes_prologue(const Planes& planes) {
  return planes.extents(&Span::extent).columns >= short_row &&
         std::max(planes.rows().size, planes.columns().size) <= short_row / 4;
}

bool joins_passes(const Planes& planes) {
  return std::max(planes.rows().size, planes.columns().size * planes.channels) <= most_joined_taps;
}

void slide(const Sliding& sliding) {
  if (item_size(sliding.window.dtype) == 4) return TileRunner<std::uint32_t>(sliding).run();
  TileRunner<std::uint64_t>(sliding).run();
}

}  // namespace warploom::filter::cpu
