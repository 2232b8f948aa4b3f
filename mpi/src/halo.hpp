#pragma once

#include <map>
#include <optional>

#include "context.hpp"
#include "parcel.hpp"

namespace warploom::mpi {

/// The messages of a sparse product and of a solver. While `guard` runs, a rank may fail at any
/// point between them, and no other is left waiting.
class Halo {
 public:
  /// Collective. `wanted` are the elements of a vector that this rank needs of others, ascending;
  /// `starts` has each rank's first element, and then the end.
  Halo(Context context, const std::vector<Index>& wanted, const std::vector<Index>& starts);

  /// Sends what others want of x, and calls `meanwhile` while that travels. It returns what this
  /// rank wants, whose readers must be evaluated before the next call.
  Array exchange(const Array& x, const std::function<void()>& meanwhile);

  /// The numbers of every rank, of which each gives as many.
  std::vector<double> all_gather(const std::vector<double>& own) const;

  /// Collective: runs `work`, which may use the two functions above, and throws on every rank if it
  /// throws on any.
  void guard(const std::function<void()>& work) const;

 private:
  /// Two ranks that share anything send each other one message an exchange, if only an empty one.
  struct Neighbour {
    int rank;
    Range sent, received;
  };
  struct Parcels {
    Parcel outgoing, incoming;
  };

  void answer_until_all_know() const;

  Context context_;
  std::vector<Neighbour> neighbours_;
  std::optional<Array> sent_;  ///< positions in this rank's part
  Index received_count_;
  std::map<DType, Parcels> parcels_;
};

}  // namespace warploom::mpi
