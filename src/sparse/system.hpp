#pragma once

#include <optional>

#include "sparse/passes/monitor.hpp"
#include "warploom/sparse.hpp"

namespace warploom::sparse {

/// x times 2^exponent, for exponents of up to three times the dtype's range.
Array shifted(Array x, int exponent);

/// The larger of |re| and |im|, which cannot overflow.
Array largest_part(const Array& x);

/// What the choice of a method and a preconditioner looks at. It is the same for all peers.
struct Traits {
  Index rows = 0;  ///< of all peers
  bool is_hermitian = false;
  bool has_matrix = false;  ///< if not, the rest is unknown
  bool has_zero_on_diagonal = false;
  bool has_definite_diagonal = false;  ///< its real parts have one sign
  double off_diagonal_ratio = 0;       ///< the most that the rest of a row weighs beside a_ii
};

/// The matrix that the methods work on: A times powers of two, which is exact. One for all rows
/// keeps sums in range. Another for each row brings it to size 1, if `auto` finds that the rows
/// differ widely and that there is no symmetry to lose.
class System {
 public:
  System(const Csr& a, const Options& options);
  System(const Operator& a, const Options& options);

  Array multiply(const Array& x) const;
  /// A step on each row of the product with x.
  void run(Monitor& monitor, Pass pass, const Array& x, PassArguments arguments) const;
  /// |A| |x|, or an estimate where A is a function.
  Array term_sizes(const Array& x) const;
  /// What a user's preconditioner for A becomes.
  Function scaled_inverse(const Function& inverse) const;
  /// The 2-norm of a whole vector.
  double norm(const Array& x) const;
  /// The largest of a whole real vector, or `least` if that is larger.
  double largest(const Array& x, double least) const;

  Index rows;
  DType dtype;
  Device device;
  Peers peers;
  std::optional<Csr> matrix;  ///< A itself, or else its approximation
  bool is_function = false;

  bool is_finite = true;
  int exponent = 0;
  std::optional<Array> row_scales;
  std::optional<Array> row_sizes;  ///< for `auto`: the sums of the rows' magnitudes, none zero
  Traits traits;

 private:
  void survey(const Options& options);
  Array measure_rows(bool is_thorough) const;
  void scale_all(int by);
  void scale_each_row(const Array& sizes);
  bool looks_hermitian(const Array& sizes) const;
  void survey_diagonal();
  Array probe(std::uint64_t stream) const;
  Array checked(std::string_view name, const Function& function, const Array& x) const;

  Function function_;
};

}  // namespace warploom::sparse
