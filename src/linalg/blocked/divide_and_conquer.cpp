// The levels of divide and conquer. kernels/merge.h has the method.

#include "linalg/blocked/divide_and_conquer.hpp"

#include <optional>

#include "core/dtypes.hpp"
#include "linalg/blocked/leaves.hpp"

namespace warploom::linalg::blocked {
namespace {

class Conquest {
 public:
  Conquest(const Batch& batch, const MatrixView& band, const MatrixView& status, bool singular,
           int sides)
      : batch_(batch.with_dtype(real_dtype(batch.dtype))),
        order_(band.columns),
        reals_(batch_, 1, REAL_VECTORS * order_),
        integers_(batch.with_dtype(DType::i32), 1, INTEGER_VECTORS * order_) {
    phase_ = {.job = {.order = static_cast<int>(order_),
                      .part = 1,
                      .singular = singular,
                      .with_vectors = sides > 0},
              .band = band,
              .reals = reals_,
              .integers = integers_,
              .status = status};
    for (int side = 0; side < sides; ++side) vectors_.emplace_back(batch_, order_, order_);
    if (sides > 0) {
      phase_.vectors = with_width(vectors_.front(), 1);
      phase_.product = with_width(vectors_.back(), 1);
      mixing_.emplace(batch_, order_, order_);
      spare_.emplace(batch_, order_, order_);
    }
    run(START, order_);
    for (Index part = 1; part < order_; part *= 2) merge_parts(part);
    mixing_.reset();
    spare_.reset();
  }

  void store_values(const MatrixView& target) const {
    copy_matrix(batch_, reals_.column_range((phase_.job.side + VALUES) * order_, order_), target);
  }

  /// Side 0 is the eigenvectors or the right vectors. `target` is in the dtype of `batch`.
  void store_vectors(const Batch& batch, std::size_t side, MatrixView target) const {
    if (is_complex(batch.dtype)) {
      clear_matrix(batch, target);
      for (Index* step :
           {&target.offset, &target.batch_stride, &target.row_stride, &target.column_stride}) {
        *step *= 2;
      }
    }
    copy_matrix(batch_, with_width(vectors_[side], order_), target);
  }

 private:
  /// The start of a workspace, as matrices with only as many columns as a part or a merge has. The
  /// CPU writes a column at a time, so there those are contiguous.
  MatrixView with_width(const MatrixView& space, Index width) const {
    if (batch_.on_cpu()) return space.transposed().column_range(0, std::min(width, order_));
    MatrixView narrow = space;
    if (width >= order_) return narrow;
    narrow.columns = narrow.row_stride = width;
    narrow.batch_stride = order_ * width;
    return narrow;
  }

  void run(int phase, Index tasks) {
    phase_.job.phase = phase;
    phase_.job.tasks = tasks;
    leaves_of(batch_).merge_phase(batch_, phase_);
  }

  void merge_parts(Index part) {
    phase_.job.part = static_cast<int>(part);
    run(DEFLATE, ceil_div(order_, 2 * part));
    run(FIND_ROOTS, order_);
    run(FIND_WEIGHTS, order_);
    if (vectors_.empty()) run(RIGHT_VECTORS, order_);
    for (std::size_t side = 0; side < vectors_.size(); ++side) {
      phase_.vectors = with_width(vectors_[side], part);
      phase_.mixing = with_width(*mixing_, 2 * part);
      phase_.product = with_width(*spare_, 2 * part);
      run(side == 0 ? RIGHT_VECTORS : LEFT_VECTORS, order_);
      if (part <= (batch_.on_cpu() ? 4 : 16)) {
        run(MULTIPLY, order_ * 2 * part);
      } else {
        multiply_parts(part);
      }
      std::swap(vectors_[side], *spare_);
    }
    phase_.job.side = 3 - phase_.job.side;
  }

  /// Each part's vectors times its rows of the mixing matrix.
  void multiply_parts(Index part) const {
    const Index whole = order_ / (2 * part) * 2;
    multiply_run(0, part, 2 * part, whole);
    const Index first = whole * part, rest = order_ - first;
    if (rest > 0) multiply_run(first, std::min(rest, part), rest, 1);
    if (rest > part) multiply_run(first + part, rest - part, rest, 1);
  }

  /// The same for `parts` parts of one order, from row `first` on, in as few products as can be.
  void multiply_run(Index first, Index order, Index columns, Index parts) const {
    std::array<MatrixView, 3> x{phase_.vectors.block(first, 0, order, order),
                                phase_.mixing.block(first, 0, order, columns),
                                phase_.product.block(first, 0, order, columns)};
    const bool folds = parts * order == order_ && std::ranges::all_of(x, [&](const MatrixView& m) {
                         return m.batch_stride == order_ * m.row_stride;
                       });
    const bool across_parts = folds || parts > batch_.count;
    const Index together = folds ? parts * batch_.count : std::max(parts, batch_.count);
    for (Index turn = 0; turn < parts * batch_.count / together; ++turn) {
      std::array<MatrixView, 3> y = x;
      for (MatrixView& m : y) {
        m.offset += turn * (across_parts ? m.batch_stride : order * m.row_stride);
        if (across_parts) m.batch_stride = order * m.row_stride;
      }
      multiply(batch_.with_count(together), 1, y[0], y[1], 0, y[2]);
    }
  }

  Batch batch_;
  Index order_;
  Workspace reals_, integers_;
  std::vector<Workspace> vectors_;
  std::optional<Workspace> mixing_, spare_;
  MergePhase phase_;
};

}  // namespace

void tridiagonal_eigh(const Batch& batch, const MatrixView& band, const MatrixView& values,
                      const MatrixView& vectors, const MatrixView& status) {
  const Conquest conquest(batch, band, status, false, vectors.is_empty() ? 0 : 1);
  conquest.store_values(values);
  if (!vectors.is_empty()) conquest.store_vectors(batch, 0, vectors);
}

void bidiagonal_svd(const Batch& batch, const MatrixView& band, const MatrixView& values,
                    const MatrixView& left, const MatrixView& right, const MatrixView& status) {
  const Conquest conquest(batch, band, status, true, left.is_empty() ? 0 : 2);
  conquest.store_values(values);
  if (left.is_empty()) return;
  conquest.store_vectors(batch, 0, right);
  conquest.store_vectors(batch, 1, left);
}

}  // namespace warploom::linalg::blocked
