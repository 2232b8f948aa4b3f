#pragma once

#include "linalg/blocked/householder.hpp"

namespace warploom::linalg::blocked {

/// The QR factors of an array (count, m, n), with Q kept as reflectors.
///
/// A tall matrix is a tree of short ones (Demmel and others, 2012): its rows are cut into chunks,
/// which are factored as a batch, and their R factors, one below the other, are the next level.
class QRFactors {
 public:
  /// Only without a tree is there a `complete_q`.
  QRFactors(Array a, bool allows_tree);

  const Array& r() const { return r_; }
  Array reduced_q() const;
  Array complete_q() const;
  /// The reduced Q times x.
  Array expand(const Array& x) const;
  /// The adjoint of the reduced Q times b.
  Array project(Array b) const;

 private:
  struct Level {
    Batch batch;  ///< of all chunks of all members
    Workspace v, s;
  };

  /// For the chunks of the first level, with zeros below the given rows.
  Array padded(Array x) const;
  Array explicit_q(Index columns) const;

  Batch batch_;
  Index rows_;
  std::vector<Index> chunks_;  ///< that a member has at each level; the last is 1
  Array r_;
  std::vector<Level> levels_;
};

}  // namespace warploom::linalg::blocked
