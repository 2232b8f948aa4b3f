// A thread copies a tile of the array, with the margins that its windows cover, into its cache. The
// taps are then at fixed distances from each result, whatever the boundary. Rows that need no
// margins or conversion, and have few readers, are read and written where they are.

#include "filter/cpu/window.hpp"

#include <algorithm>

#include "core/dtypes.hpp"
#include "filter/cpu/margins.hpp"
#include "filter/cpu/ranking.hpp"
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
/// More rows of taps than this are faster in a tile, where they are aligned and do not collide.
constexpr Index most_direct_rows = 8;
constexpr Index least_direct_bytes = 256;  // in a row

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
      const TileShape tile{rows_, columns_, pitch_, plane_size_};
      is_ranked_ = is_ranked(window_, planes_, tile);
      if (!is_ranked_) selection_ = selection_for(window_, planes_, tile);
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
          // Lanes between rows are computed too, and subnormal leftovers would slow them.
          if (may_join_rows()) std::fill_n(tile, size, 0);
          Workspace workspace{tile, tile + first_size};
          workspace.rows.resize(depth_ * (rows_ + extra_rows_));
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
            run_tile(block_of(task), block_of(task + 1), workspace);
            pacer.advance(work);
          }
        });
  }

 private:
  using Block = array::Epilogue::Block;
  static constexpr Index line = runtime::cache_line_bytes / sizeof(Bits);
  static constexpr Index slack = run_slack_bytes / sizeof(Bits) + line;

  struct Workspace {
    Bits *tile, *spare;
    std::vector<const void*> rows;  ///< see `TileRows::samples`
    Margins margins;
  };

  /// Whether all the rows of a tile may be computed as one. A tall tile would be slow to clear.
  bool may_join_rows() const {
    return columns_ < 8 * loops_.block || plane_size_ * Index{sizeof(Bits)} <= 2 * tile_bytes;
  }

  bool is_box(Index rows, Index columns) const {
    return sliding_.weights.buffer == nullptr && window_.combine != Combine::rank && depth_ == 1 &&
           (rows == 1 ? columns >= least_box_columns : columns == 1 && rows >= least_box_rows);
  }

  /// Whether rows of so many lanes can be left in an array of this dtype.
  bool is_direct(DType dtype, Index columns) const {
    return loops_.convert == nullptr && dtype == window_.dtype &&
           columns >= std::max<Index>(loops_.block, least_direct_bytes / sizeof(Bits));
  }

  /// Whether the first pass can read rows that need no margins from the array.
  bool reads_directly(Index columns) const {
    const Index rows = window_.passes == Passes::across_then_down ? 1 : planes_.rows().size;
    const Index across = window_.passes == Passes::down_then_across ? 1 : planes_.columns().size;
    const bool is_few =
        rows * depth_ <= most_direct_rows &&
        has_few_taps(window_, depth_ * rows * across, window_.passes != Passes::one);
    return sliding_.prologue == nullptr && is_direct(sliding_.source.dtype, columns) &&
           (is_box(rows, across) ? rows > 1 : rows * depth_ == 1 || is_few);
  }

  /// Whether a few taps along a row of integers are widened, summed and narrowed in turn. A small
  /// tile keeps those steps in the nearest cache.
  bool is_converted_row() const {
    return window_.integers && sliding_.weights.buffer && depth_ * planes_.rows().size == 1 &&
           has_few_taps(window_, planes_.columns().size, false);
  }

  /// The order of a box's sums depends on this, so it must not depend on the hooks or the threads.
  void choose_tile() {
    const Index tile_results = tile_bytes / sizeof(Bits), height = planes_.rows().size;
    const bool is_plain = sliding_.weights.buffer == nullptr && window_.combine != Combine::rank;
    // Its rows are read where they are, and the longer the better.
    const bool is_tall_mean = window_.combine == Combine::mean && !window_.integers && height > 32;
    const Index row = height > most_joined_taps && extra_columns_ == 0 ? short_row / 4
                      : height > 7 && !is_plain                        ? short_row
                      : is_tall_mean                                   ? 2 * long_row
                                                                       : long_row;
    // A long median needs a group of windows for each lane.
    const bool is_long_median = window_.combine == Combine::rank && results_.rows < 16;
    const Index widest =
        std::max({row, tile_results / results_.rows, (is_long_median ? 16 : 2) * extra_columns_,
                  height == 1 ? tile_results : 0});
    // Tiles of equal size, in whole blocks of any processor's loops.
    const Index even = ceil_div(results_.columns, ceil_div(results_.columns, widest));
    columns_ = std::min(results_.columns, round_up(even, 256 / Index{sizeof(Bits)}));
    // Only margins that are copied call for a tall tile. A box's rows go in whole segments.
    const bool goes_down = window_.passes == Passes::down_then_across || extra_columns_ == 0;
    const bool has_segments =
        is_box(height, window_.passes == Passes::one ? planes_.columns().size : 1);
    const bool copies = !goes_down || !reads_directly(columns_);
    rows_ = std::max({tile_results / (is_converted_row() ? 5 : 1) / columns_,
                      copies ? 2 * extra_rows_ : 0, Index{1}});
    rows_ = std::min(results_.rows, has_segments ? round_up(rows_, height) : rows_);
    pitch_ = columns_ + extra_columns_;
    // Long rows start on lines of the cache, and in different sets of it.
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

  /// The positions of a row that `margins` is for.
  void load_row(Bits* target, Index plane, Index row, const Margins& margins, Bits* spare) const {
    if (margins.inside > 0) {
      read(target + margins.before, plane, row, margins.first, margins.inside, spare);
    }
    for (const Margins::Run& run : margins.far) {
      read(target + run.place, plane, row, run.source, run.count, spare);
    }
  }

  /// Lists the rows of samples, and loads those that are not read `directly`.
  void load_tile(const Block& block, Workspace& workspace, Bits* tile, bool has_margins,
                 bool directly) const {
    const Margins& margins = workspace.margins;
    const Index skipped = has_margins ? 0 : margins.before;
    const void** listed = workspace.rows.data();
    for (Index tap = 0; tap < depth_; ++tap, tile += plane_size_, listed += rows_ + extra_rows_) {
      const Block covered = covered_by(block, tap);
      for (Index i = 0; i < covered.rows; ++i) {
        const Index row =
            folded(covered.first_row + i, extents_.rows, static_cast<int>(planes_.rows().mode));
        Bits* const target = tile + i * pitch_;
        listed[i] = target + skipped;
        if (covered.batch < 0 || row < 0) {
          std::fill_n(target, covered.columns, outside_);
        } else if (directly) {
          listed[i] = address(sliding_.source, extents_, covered.batch, row, margins.first);
        } else {
          load_row(target, covered.batch, row, margins, workspace.spare);
          if (has_margins) margins.fill(target, outside_);
        }
      }
      // This may run into the next plane, which is not loaded yet.
      if (loops_.convert != nullptr) loops_.convert(window_, tile, covered.rows * pitch_, true);
    }
  }

  /// If all is `in_tiles`, the samples start at `tile`.
  void combine(const TilePass& pass, TileRows run, Bits* tile, Bits* spare, bool in_tiles) const {
    if (is_box(pass.rows, pass.columns)) return loops_.combine_box(pass, run, tile, spare);
    if (is_ranked_) {
      return select_by_rank<Bits>(window_, planes_, tile, spare, pitch_, run.rows, run.count);
    }
    const bool has_bands = window_.combine == Combine::sum && is_floating(window_.dtype) &&
                           pass.planes * pass.columns == 1 && pass.rows > most_few_taps &&
                           run.count >= loops_.block;
    if (in_tiles && !has_bands && may_join_rows() && round_up(run.count, loops_.block) > pitch_ &&
        !(selection_ && selection_->group > 1)) {
      run.count += (std::exchange(run.rows, 1) - 1) * pitch_;  // as one row, margins and all
    }
    if (selection_) return loops_.select(*selection_, tile, spare, pitch_, run.rows, run.count);
    loops_.combine(pass, run);
  }

  /// The second pass sees the constant beyond its own ends, not what the first made of it.
  void complete_first_pass(Bits* between, const Block& covered, const TileRows& run,
                           const Margins& margins) const {
    Bits constant[slack] = {outside_};
    if (loops_.convert != nullptr) loops_.convert(window_, constant, 1, true);
    for (Index i = 0, row = covered.first_row; i < run.rows; ++i, ++row, between += pitch_) {
      if (window_.passes == Passes::down_then_across) {
        margins.fill(between, constant[0]);
      } else if (planes_.rows().mode == WL_CONSTANT_MODE && (row < 0 || row >= extents_.rows)) {
        std::fill_n(between, run.count, constant[0]);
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

  void run_tile(const Block& block, const Block& next, Workspace& workspace) const {
    const Block covered = covered_by(block, 0);
    Margins& margins = workspace.margins;
    margins.find(planes_, covered.first_column, covered.columns);
    // A pass down the columns leaves out those that repeat others.
    const bool starts_down = window_.passes == Passes::down_then_across;
    const bool has_margins = margins.inside < covered.columns &&
                             (!starts_down || !margins.far.empty() || margins.inside == 0);
    const Index count = !starts_down  ? block.columns
                        : has_margins ? covered.columns
                                      : margins.inside;
    const bool reads = !has_margins && reads_directly(count);
    const bool writes =
        sliding_.epilogue == nullptr && is_direct(stored_dtype(window_), block.columns);
    const Index skipped = has_margins ? 0 : margins.before;
    // What is left starts on a line of the cache, unless a box will work in the whole rows.
    const Index shift = is_box(1, planes_.columns().size) ? 0 : round_up(skipped, line) - skipped;
    Bits *tile = workspace.tile + shift, *spare = workspace.spare + shift;
    load_tile(block, workspace, tile, has_margins, reads);

    // One pass from array to array is left to the hardware, and a tall tile would not stay.
    const bool is_single = window_.passes == Passes::one;
    const bool prefetches =
        !(reads && writes) ||
        (!is_single && rows_ * columns_ * Index{sizeof(Bits)} <= 4 * tile_bytes);
    runtime::Prefetcher ahead = prefetches ? prefetcher(block, next) : runtime::Prefetcher();
    const Bits* weights =
        sliding_.weights.buffer ? sliding_.weights.template host_data<Bits>() : nullptr;
    TilePass pass{
        window_, depth_, planes_.rows().size, planes_.columns().size, pitch_, planes_.channels,
        weights, &ahead};
    TileRows run{workspace.rows.data(), rows_ + extra_rows_, spare, pitch_, block.rows, count};
    if (!is_single) {
      TilePass first = pass;
      first.is_first_of_two = true;
      (starts_down ? first.columns : first.rows) = (starts_down ? pass.rows : pass.columns) = 1;
      if (weights != nullptr) pass.weights = weights + first.rows * first.columns;
      run.results = spare + skipped;
      run.rows += starts_down ? 0 : extra_rows_;
      combine(first, run, tile + skipped, spare + skipped, !reads);
      complete_first_pass(spare, covered, run, margins);
      tile = std::exchange(spare, workspace.tile);
      for (Index i = 0; i < run.rows; ++i) workspace.rows[i] = tile + i * pitch_;
      run = {run.samples, run.plane_rows, spare, pitch_, block.rows, block.columns};
    }
    if (writes) {
      run.results =
          address(sliding_.target, results_, block.batch, block.first_row, block.first_column);
      run.result_pitch = results_.columns;
    }
    combine(pass, run, tile, spare, !writes && !(is_single && reads));
    if (!writes) store_tile(block, spare, tile);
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
  bool is_ranked_ = false;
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
