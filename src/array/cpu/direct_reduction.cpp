// Runs a reduction of one array by the folds. What is too long for one call is cut into parts,
// whose results are folded in turn. The cuts depend on the shape alone, and not on the threads.

#include <algorithm>
#include <atomic>
#include <memory>
#include <optional>

#include "array/cpu/direct.hpp"
#include "array/cpu/extended.hpp"
#include "array/cpu/folds.hpp"
#include "array/cpu/tiling.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::array {
namespace {

constexpr Index most_folded_parts = 32;
/// The results that are worked on together, which stay in the nearest cache.
constexpr Index folded_result_bytes = 8192;
/// Shorter rows that lie end to end are taken several at a time, as one.
constexpr Index shortest_folded_row_bytes = 64;
constexpr Index rows_taken_as_one = 64;
/// The interpreter lays short runs side by side, which pays unless the array is small.
constexpr Index shortest_folded_run = 12;
constexpr Index shortest_searched_run = 64;
constexpr Index small_reduction_elements = 1024;

/// What a program asks of the folds.
struct FoldRequest {
  /// What is made of each fold's result.
  enum class Ending : std::uint8_t { itself, mean, any, all, position };

  const Port* input;
  FoldKind kind;
  Ending ending = Ending::itself;
};

std::optional<FoldRequest> fold_request(const Program& program) {
  using Ending = FoldRequest::Ending;
  const Port& output = program.ports[0];
  const Instruction& code = program.code[output.value];
  if (code.kind != Instruction::Kind::reduce) return {};
  const Reducer& reducer = program.reducers[code.source];
  const auto of = [&](int value, FoldKind kind, Ending ending) -> std::optional<FoldRequest> {
    const Instruction& read = program.code[value];
    if (read.kind != Instruction::Kind::port) return {};
    const Port& port = program.ports[read.source];
    if (port.role != Port::Role::input) return {};
    if (port.dtype == DType::boolean && kind == FoldKind::sum) kind = FoldKind::count;
    return FoldRequest{&port, kind, ending};
  };
  const int terms = code.arguments[0];
  const Ending plain = reducer.indexed ? Ending::position : Ending::itself;
  if (reducer.combine == Op::bitwise_or || reducer.combine == Op::bitwise_and) {
    return of(under(program, Op::to_bool, terms), FoldKind::count,
              reducer.combine == Op::bitwise_or ? Ending::any : Ending::all);
  }
  const std::optional<FoldKind> kind = fold_kind(reducer.combine);
  if (kind != FoldKind::sum) return kind ? of(terms, *kind, plain) : std::nullopt;
  if (reducer.takes_squares()) return {};
  if (reducer.extended == Reducer::Extended::mean) return of(terms, FoldKind::sum, Ending::mean);
  if (is_floating(code.work)) return of(terms, FoldKind::sum, plain);
  if (item_size(code.work) < 8) return {};
  const int narrow = under(program, Op::to_i64, under(program, Op::to_u64, terms));
  const int tested = under(program, Op::to_bool, narrow);
  if (tested != narrow) return of(tested, FoldKind::count, plain);
  return is_floating(program.code[narrow].type) ? std::nullopt : of(narrow, FoldKind::sum, plain);
}

/// Whether the output takes the results as they are.
bool fits_output(const Program& program, const FoldRequest& request, DType result) {
  const Port& output = program.ports[0];
  const Dims& strides = output.layout.strides;
  if ((strides[0] != 1 && program.shape[0] > 1) || strides[1] != 0) return false;
  switch (request.ending) {
    case FoldRequest::Ending::any:
    case FoldRequest::Ending::all: return output.dtype == DType::boolean;
    case FoldRequest::Ending::position: {
      const Instruction& positions = program.code[program.code[output.value].arguments[1]];
      if (positions.kind != Instruction::Kind::port || output.dtype != DType::i64) return false;
      const Layout& counted = program.ports[positions.source].layout;
      return counted.offset == 0 && counted.strides[0] == 0 && counted.strides[1] == 1;
    }
    default: return output.dtype == result || (output.dtype == DType::u64 && result == DType::i64);
  }
}

/// A fold of any length.
class Folder {
 public:
  /// `stride` leads from run to run, or across the columns from row to row.
  Folder(FoldKind kind, DType dtype, bool of_runs, Index stride)
      : fold_(fold_of(kind, dtype)),
        merge_(fold_of(kind == FoldKind::count ? FoldKind::sum : kind, fold_.result)),
        of_runs_(of_runs),
        stride_(stride),
        size_(static_cast<Index>(item_size(dtype))),
        result_size_(static_cast<Index>(item_size(fold_.result))),
        longest_(of_runs ? longest_folded_bytes / size_ : most_folded_rows) {}

  /// How many results of this length are worked on together.
  Index tile(Index length) const {
    if (!of_runs_) return folded_result_bytes / result_size_;
    return std::clamp<Index>(longest_ / length, 1, folded_result_bytes / result_size_);
  }

  /// The first element of a result.
  const std::byte* start_of(const std::byte* elements, Index result) const {
    return elements + result * (of_runs_ ? stride_ : 1) * size_;
  }

  /// For the results of one tile.
  void fold(void* results, const std::byte* elements, Index count, Index length) const {
    if (!of_runs_ && count == stride_ && count * size_ < shortest_folded_row_bytes &&
        length >= 2 * rows_taken_as_one) {
      return fold_short_rows(results, elements, count, length);
    }
    if (length <= longest_)
      return (of_runs_ ? fold_.runs : fold_.columns)(results, elements, count, length, stride_);
    const Parts parts = fold_parts(elements, count, length);
    (count == 1 ? merge_.runs : merge_.columns)(results, parts.results.get(), count, parts.count,
                                                count);
  }

  /// The position of a run's extreme. Only the part that holds it is read again.
  Index position_in(const std::byte* run, Index length) const {
    if (length <= longest_) {
      Bits extreme;
      fold_.runs(&extreme, run, 1, length, 0);
      return fold_.find(&extreme, run, length);
    }
    const Parts parts = fold_parts(run, 1, length);
    const Index first = parts.length * position_in(parts.results.get(), parts.count);
    return first + position_in(run + first * size_, std::min(parts.length, length - first));
  }

 private:
  struct Parts {
    Index length;
    Index count;
    std::unique_ptr<std::byte[]> results;  ///< a row for each part
  };

  void fold_short_rows(void* results, const std::byte* elements, Index count, Index length) const {
    Folder of_long_rows = *this;
    of_long_rows.stride_ = rows_taken_as_one * count;
    const Index rest = length % rows_taken_as_one;
    const Index row_bytes = count * result_size_;
    const auto rows =
        std::make_unique_for_overwrite<std::byte[]>((rows_taken_as_one + 1) * row_bytes);
    of_long_rows.fold(rows.get(), elements, of_long_rows.stride_, length / rows_taken_as_one);
    if (rest > 0) {
      fold_.columns(&rows[rows_taken_as_one * row_bytes],
                    elements + (length - rest) * count * size_, count, rest, count);
    }
    merge_.columns(results, rows.get(), count, rows_taken_as_one + (rest > 0 ? 1 : 0), count);
  }

  Parts fold_parts(const std::byte* elements, Index count, Index length) const {
    const Index each = round_up(ceil_div(length, most_folded_parts), longest_);
    Parts parts{each, ceil_div(length, each)};
    parts.results = std::make_unique_for_overwrite<std::byte[]>(parts.count * count * result_size_);
    const Index step = each * (of_runs_ ? 1 : stride_) * size_;
    runtime::parallel_for(parts.count, task_grain(each * count), [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i) {
        fold(&parts.results[i * count * result_size_], elements + i * step, count,
             std::min(each, length - i * each));
      }
    });
    return parts;
  }

  const Fold& fold_;
  const Fold& merge_;
  bool of_runs_;
  Index stride_;
  Index size_;
  Index result_size_;
  Index longest_;
};

template <class T>
void divide_all(void* values, Index count, double divisor) {
  for (Index i = 0; i < count; ++i) static_cast<T*>(values)[i] /= static_cast<T>(divisor);
}

/// Writes the results of one tile. False if a mean has left the range of plain arithmetic.
bool reduce_tile(const Program& program, const FoldRequest& request, const Folder& folder,
                 Index first, Index count) {
  const Port& output = program.ports[0];
  const Index length = program.shape[1];
  const std::byte* const elements = folder.start_of(first_element(*request.input), first);
  void* const results = first_element(output) + first * static_cast<Index>(item_size(output.dtype));
  using enum FoldRequest::Ending;
  if (request.ending == position) {
    for (Index i = 0; i < count; ++i)
      static_cast<Index*>(results)[i] = folder.position_in(folder.start_of(elements, i), length);
  } else if (request.ending == any || request.ending == all) {
    Index counts[folded_result_bytes / sizeof(Index)];
    folder.fold(counts, elements, count, length);
    const Index needed = request.ending == any ? 1 : length;
    for (Index i = 0; i < count; ++i) static_cast<std::uint8_t*>(results)[i] = counts[i] >= needed;
  } else {
    folder.fold(results, elements, count, length);
  }
  if (request.ending != mean) return true;
  const Reducer& reducer = program.reducers[program.code[output.value].source];
  if (!extended_blocks(output.dtype).are_safe(reducer, results, count)) return false;
  (needs_f64(output.dtype)
       ? divide_all<double>
       : divide_all<float>)(results, is_complex(output.dtype) ? 2 * count : count, reducer.divisor);
  return true;
}

}  // namespace

bool reduce_directly(const Program& program, int kept) {
  if (kept != 1 || program.shape.size() != 2 || program.output_count() != 1) return false;
  const std::optional<FoldRequest> request = fold_request(program);
  if (!request) return false;
  const Port& input = *request->input;
  const Fold& fold = fold_of(request->kind, input.dtype);
  if (fold.runs == nullptr || !fits_output(program, *request, fold.result)) return false;

  const Index count = program.shape[0];
  const Index length = program.shape[1];
  const Dims& strides = input.layout.strides;
  const bool of_runs = strides[1] == 1;
  const bool searches = request->ending == FoldRequest::Ending::position;
  // An input that is the same along a row could be the output itself.
  if (!of_runs && (strides[0] != 1 || strides[1] == 0 || searches)) return false;
  const bool is_long_enough =
      of_runs ? length >= (searches ? shortest_searched_run : shortest_folded_run)
              : strides[1] == count ||
                    count * static_cast<Index>(item_size(input.dtype)) >= shortest_folded_row_bytes;
  if (!is_long_enough && count * length > small_reduction_elements) return false;

  const Folder folder(request->kind, input.dtype, of_runs, strides[of_runs ? 0 : 1]);
  const Index tile = std::min(folder.tile(length), count);
  std::atomic<bool> is_done = true;
  runtime::parallel_for(
      ceil_div(count, tile), task_grain(tile * length), [&](Index begin, Index end) {
        runtime::InterruptPacer pacer;
        for (Index first = begin * tile; first < end * tile && is_done; first += tile) {
          if (!reduce_tile(program, *request, folder, first, std::min(tile, count - first)))
            is_done = false;
          pacer.advance(tile * length);
        }
      });
  return is_done;
}

}  // namespace warploom::array
