// A thread copies a tile of the array, with the margins that its windows cover, into its cache. The
// taps are then at fixed distances from each result, whatever the boundary.

#include "filter/cpu/window.hpp"

#include <algorithm>
#include <cstring>

#include "core/dtypes.hpp"
#include "filter/cpu/taps.hpp"
#include "gemm/cpu/scratch.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::filter::cpu {
namespace {

/// The results in a tile, and in a row of one that has many rows.
constexpr Index tile_results = 16384, tile_row_results = 512;
constexpr Index least_doubled_taps = 32;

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
    // A tall window's tile is narrow, so that it still fits in the cache.
    const Index widest = std::max(
        {joins_passes(planes_) || extra_columns_ > 0 ? tile_row_results : tile_row_results / 8,
         tile_results / results_.rows, 2 * extra_columns_,
         planes_.rows().size == 1 ? tile_results : 0});
    columns_ = std::min(results_.columns, widest);
    rows_ = std::min(results_.rows, std::max(tile_results / columns_, 2 * extra_rows_));
    pitch_ = columns_ + extra_columns_;
    // Long rows start on lines of the cache, and in different sets of it.
    if (constexpr Index line = 64 / sizeof(Bits); pitch_ > 8 * line)
      pitch_ = round_up(pitch_, line) | line;
    plane_size_ = (rows_ + extra_rows_) * pitch_;
    store_scalar(window_.outside, window_.dtype, &outside_);
    if (window_.combine == Combine::rank) choose_network();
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
          for (Index task = begin; task < end; ++task) {
            const Index row = task / across % down * rows_, column = task % across * columns_;
            run_tile({nullptr, pitch_, task / across / down, row, column,
                      std::min(rows_, results_.rows - row),
                      std::min(columns_, results_.columns - column)},
                     tile, tile + first_size);
            pacer.advance(work);
          }
        });
  }

 private:
  using Block = array::Epilogue::Block;
  static constexpr Index slack = run_slack_bytes / sizeof(Bits);

  /// A network takes about n log^2 n / 4 exchanges, and bisection n comparisons for each bit.
  void choose_network() {
    std::vector<Index> taps = kept_taps(window_, planes_);
    if (std::ssize(taps) > 16 * Keys(window_).bits) return;
    const Index rows = planes_.rows().size, columns = planes_.columns().size;
    for (Index& tap : taps) {
      tap = tap / columns / rows * plane_size_ + tap / columns % rows * pitch_ +
            tap % columns * planes_.channels;
    }
    network_ = selection_network(static_cast<int>(taps.size()), static_cast<int>(window_.rank));
    wires_ = std::move(taps);
  }

  void read(Bits* target, Index plane, Index row, Index column, Index count) const {
    if (sliding_.prologue != nullptr) {
      return sliding_.prologue->load({target, plane, row, column, 1, count});
    }
    const Index first = (plane * extents_.rows + row) * extents_.columns + column;
    std::memcpy(target, sliding_.source.template host_data<Bits>() + first, count * sizeof(Bits));
  }

  /// Positions `left` to `right` of a row, of which any may be outside it.
  void load_row(Bits* target, Index plane, Index row, Index left, Index right) const {
    const Index first = std::clamp<Index>(0, left, right);
    const Index last = std::clamp(extents_.columns, first, right);
    if (first < last) read(target + (first - left), plane, row, first, last - first);
    const auto source_of = [&](Index column) {
      return source_column(column, planes_.columns().extent, planes_.channels,
                           static_cast<int>(planes_.columns().mode));
    };
    for (const auto& [begin, end] : {std::pair{left, first}, std::pair{last, right}}) {
      for (Index column = begin, count = 1; column < end; column += count, count = 1) {
        const Index source = source_of(column);
        if (source < 0 || (source >= first && source < last)) {
          target[column - left] = source < 0 ? outside_ : target[source - left];
          continue;
        }
        while (column + count < end && source_of(column + count) == source + count) ++count;
        read(target + (column - left), plane, row, source, count);
      }
    }
  }

  void load_tile(const Block& block, Index top, Index left, Bits* tile) const {
    const Index width = block.columns + extra_columns_, height = block.rows + extra_rows_;
    for (Index tap = 0; tap < depth_; ++tap, tile += plane_size_) {
      const Index plane = source_plane(planes_.axes.data(),
                                       static_cast<int>(planes_.axes.size()) - 2, block.batch, tap);
      for (Index i = 0; i < height; ++i) {
        const Index row = folded(top + i, extents_.rows, static_cast<int>(planes_.rows().mode));
        if (plane < 0 || row < 0) {
          std::fill_n(tile + i * pitch_, width, outside_);
        } else {
          load_row(tile + i * pitch_, plane, row, left, left + width);
        }
      }
      // This may run into the next plane, which is not loaded yet.
      if (loops_.convert != nullptr) loops_.convert(window_, tile, height * pitch_, true);
    }
  }

  void combine(const TilePass& pass, Bits* samples, Bits* results, Index rows,
               Index columns) const {
    const Index as_one_row = (rows - 1) * pitch_ + columns;  // margins and all
    const bool is_box = pass.weights == nullptr && window_.combine != Combine::rank;
    if (is_box && depth_ == 1 && std::min(pass.rows, pass.columns) == 1 &&
        pass.rows * pass.columns >= least_doubled_taps) {
      return loops_.combine_by_doubling(pass, samples, results, as_one_row);
    }
    const bool has_short_rows = round_up(columns, loops_.block) > pitch_;
    loops_.combine(pass, samples, results, has_short_rows ? 1 : rows,
                   has_short_rows ? as_one_row : columns);
  }

  /// The second pass sees the constant beyond its own ends, not what the first made of it.
  void restore_constant(Bits* between, Index top, Index left, Index rows, Index columns) const {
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

  void run_tile(Block block, Bits* tile, Bits* spare) const {
    const Index top = block.first_row - planes_.rows().before;
    const Index left = block.first_column - planes_.columns().before * planes_.channels;
    load_tile(block, top, left, tile);
    const Bits* weights =
        sliding_.weights.buffer ? sliding_.weights.template host_data<Bits>() : nullptr;
    TilePass pass{window_,
                  depth_,
                  planes_.rows().size,
                  planes_.columns().size,
                  plane_size_,
                  pitch_,
                  planes_.channels,
                  weights,
                  false,
                  wires_,
                  network_};
    if (window_.passes != Passes::one) {
      const bool starts_down = window_.passes == Passes::down_then_across;
      TilePass first = pass;
      first.is_first_of_two = true;
      (starts_down ? first.columns : first.rows) = (starts_down ? pass.rows : pass.columns) = 1;
      if (weights != nullptr) pass.weights = weights + first.rows * first.columns;
      const Index rows = block.rows + (starts_down ? 0 : extra_rows_);
      const Index columns = block.columns + (starts_down ? extra_columns_ : 0);
      combine(first, tile, spare, rows, columns);
      restore_constant(spare, top, left, rows, columns);
      std::swap(tile, spare);
    }
    combine(pass, tile, spare, block.rows, block.columns);
    if (loops_.convert != nullptr) loops_.convert(window_, spare, block.rows * pitch_, false);
    block.values = spare;
    if (sliding_.epilogue != nullptr) return sliding_.epilogue->apply(block);
    Bits* const target = sliding_.target.template host_data<Bits>() + block.first_column +
                         (block.batch * results_.rows + block.first_row) * results_.columns;
    for (Index i = 0; i < block.rows; ++i) {
      std::memcpy(target + i * results_.columns, spare + i * pitch_, block.columns * sizeof(Bits));
    }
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
  std::vector<Index> wires_;
  std::vector<Exchange> network_;
};

}  // namespace

bool takes_prologue(const Planes& planes) {
  return planes.extents(&Span::extent).columns >= tile_row_results / 2 &&
         std::max(planes.rows().size, planes.columns().size) <= tile_row_results / 8;
}

bool joins_passes(const Planes& planes) {
  return std::max(planes.rows().size, planes.columns().size * planes.channels) <=
         tile_row_results / 4;
}

void slide(const Sliding& sliding) {
  if (item_size(sliding.window.dtype) == 4) return TileRunner<std::uint32_t>(sliding).run();
  TileRunner<std::uint64_t>(sliding).run();
}

}  // namespace warploom::filter::cpu
