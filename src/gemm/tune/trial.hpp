#pragma once

#include <complex>
#include <string>
#include <vector>

#include "array/view.hpp"
#include "runtime/queue.hpp"
#include "warploom/tune.hpp"

namespace warploom::product {

/// "4096x4096x64:NT", with the batch first if it is not 1.
std::string shape_name(const ProductShape& shape);

/// Throws ValueError unless every extent is positive and the operands' sizes can be counted.
void check_shape(std::string_view operation, const ProductShape& shape);

/// Random operands of any size on a device, and a check of their product. The operands repeat short
/// blocks of prime length, so the host neither makes nor holds them, yet knows every element.
/// On a GPU there are enough copies of all three matrices to pass through its cache three times.
class Trial {
 public:
  /// Elements of the product, computed on the host in extended precision.
  struct Sample {
    Index start;  ///< in row-major order
    std::vector<std::complex<double>> values;
    std::vector<double> tolerances;
  };

  /// `dtype` must be a floating one, and no extent zero. `precision` sets the tolerances.
  Trial(runtime::Queue& queue, const ProductShape& shape, DType dtype, Precision precision);

  /// The first copy, of rank 3. A and B are already transposed as the shape says.
  const array::View& a() const { return a_; }
  const array::View& b() const { return b_; }
  const array::View& c() const { return c_; }

  Index copies() const { return copies_; }
  /// Another copy of one of those.
  array::View copy_of(array::View view, Index copy) const;
  /// The copy that has been unused for the longest.
  Index next_copy() const { return turns_++ % copies_; }

  /// Short runs of elements: the first, the last and some at random.
  const std::vector<Sample>& samples() const { return samples_; }

  /// Makes the sampled elements of C NaN.
  void poison() const;

  /// Describes the first sampled element of C that is wrong; empty if none is.
  std::string check() const { return check(c_, samples_); }
  /// The same for any row-major result.
  std::string check(const array::View& result, const std::vector<Sample>& expected) const;

 private:
  runtime::Queue& queue_;
  Index copies_;
  mutable Index turns_ = 0;
  array::View a_, b_, c_;
  std::vector<Sample> samples_;
};

}  // namespace warploom::product
