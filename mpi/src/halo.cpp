#include "halo.hpp"

#include <algorithm>
#include <array>

#include "warploom/algorithms.hpp"

namespace warploom::mpi {
namespace {

constexpr int halo_tag = 0x4a10;

/// What a rank gives to one round of `all_gather`. Every round has this size, so that a rank that
/// has failed can join it without knowing what it is for.
struct GatheredPart {
  double has_failed = 0;
  std::array<double, 16> values = {};
};

/// Thrown on the ranks that learn of another's failure.
struct OtherRankFailed {};

MPI_Request start_gathering(const Context& context, const GatheredPart& own,
                            std::vector<GatheredPart>& parts) {
  MPI_Request request = MPI_REQUEST_NULL;
  parts.resize(context.size());
  check(MPI_Iallgather(&own, sizeof own, MPI_BYTE, parts.data(), sizeof own, MPI_BYTE,
                       communicator_of(context), &request),
        "a sum over the ranks");
  return request;
}

std::vector<int> starts_of(const std::vector<int>& counts) {
  std::vector<int> starts(counts.size());
  std::exclusive_scan(counts.begin(), counts.end(), starts.begin(), 0);
  return starts;
}

}  // namespace

Halo::Halo(Context context, const std::vector<Index>& wanted, const std::vector<Index>& starts)
    : context_(std::move(context)), received_count_(std::ssize(wanted)) {
  MPI_Comm communicator = communicator_of(context_);
  std::vector<int> receives(context_.size()), sends(context_.size());
  for (int rank = 0; rank < context_.size(); ++rank) {
    receives[rank] = static_cast<int>(std::ranges::lower_bound(wanted, starts[rank + 1]) -
                                      std::ranges::lower_bound(wanted, starts[rank]));
  }
  check(MPI_Alltoall(receives.data(), 1, MPI_INT, sends.data(), 1, MPI_INT, communicator),
        "planning a halo");
  std::vector<Index> sent;
  context_.together([&] {
    const Index count = std::accumulate(sends.begin(), sends.end(), Index{0});
    // Messages are counted in 32-bit words, of which an element has up to four.
    if (count > INT32_MAX / 4)
      fail(
          "SplitMatrix: one rank would send {} elements; order the rows so that fewer cross the "
          "ranks",
          count);
    sent.resize(count);
  });
  const std::vector<int> receive_starts = starts_of(receives), send_starts = starts_of(sends);
  check(MPI_Alltoallv(wanted.data(), receives.data(), receive_starts.data(), MPI_INT64_T,
                      sent.data(), sends.data(), send_starts.data(), MPI_INT64_T, communicator),
        "planning a halo");
  for (int rank = 0; rank < context_.size(); ++rank) {
    if (sends[rank] == 0 && receives[rank] == 0) continue;
    neighbours_.push_back(
        {rank, {send_starts[rank], sends[rank]}, {receive_starts[rank], receives[rank]}});
  }
  for (Index& position : sent) position -= starts[context_.rank()];
  context_.together([&] { sent_ = asarray(sent, context_.device()); });
}

Array Halo::exchange(const Array& x, const std::function<void()>& meanwhile) {
  const DType dtype = x.dtype();
  if (!parcels_.contains(dtype)) {
    parcels_.emplace(
        dtype, Parcels{{x.device(), dtype, sent_->size()}, {x.device(), dtype, received_count_}});
  }
  auto& [outgoing, incoming] = parcels_.at(dtype);
  outgoing.pack(take(x, *sent_, 0, IndexMode::clip));
  auto* const from = static_cast<std::byte*>(outgoing.open());
  auto* const into = static_cast<std::byte*>(incoming.open());
  const auto size = static_cast<Index>(item_size(dtype));
  const auto words_in = [&](const Range& range) {
    return static_cast<int>(range.count * size / 4);
  };
  MPI_Comm communicator = communicator_of(context_);
  std::vector<MPI_Request> requests(2 * neighbours_.size());
  for (std::size_t k = 0; k < neighbours_.size(); ++k) {
    const auto& [rank, sent, received] = neighbours_[k];
    check(MPI_Irecv(into + received.first * size, words_in(received), MPI_UINT32_T, rank, halo_tag,
                    communicator, &requests[2 * k]),
          "a halo");
    check(MPI_Isend(from + sent.first * size, words_in(sent), MPI_UINT32_T, rank, halo_tag,
                    communicator, &requests[2 * k + 1]),
          "a halo");
  }
  std::exception_ptr error;
  try {
    meanwhile();
  } catch (...) {
    error = std::current_exception();
  }
  check(MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE),
        "a halo");
  if (error) std::rethrow_exception(error);
  return incoming.unpack({received_count_});
}

std::vector<double> Halo::all_gather(const std::vector<double>& own) const {
  std::vector<double> all(own.size() * context_.size());
  std::vector<GatheredPart> parts;
  GatheredPart part;
  for (std::size_t first = 0; first < own.size(); first += part.values.size()) {
    const std::size_t count = std::min(part.values.size(), own.size() - first);
    std::copy_n(&own[first], count, part.values.begin());
    MPI_Request request = start_gathering(context_, part, parts);
    check(MPI_Wait(&request, MPI_STATUS_IGNORE), "a sum over the ranks");
    for (std::size_t rank = 0; rank < parts.size(); ++rank) {
      if (parts[rank].has_failed != 0) throw OtherRankFailed();
      std::copy_n(parts[rank].values.begin(), count, &all[rank * own.size() + first]);
    }
  }
  return all;
}

// The others learn of the failure at their next `all_gather`. Until then they may exchange halos.
void Halo::answer_until_all_know() const {
  MPI_Comm communicator = communicator_of(context_);
  const GatheredPart failure{.has_failed = 1};
  std::vector<GatheredPart> parts;
  MPI_Request request = start_gathering(context_, failure, parts);
  for (int is_done = 0; is_done == 0;) {
    int has_come = 0;
    MPI_Status status;
    check(MPI_Iprobe(MPI_ANY_SOURCE, halo_tag, communicator, &has_come, &status), "a halo");
    if (has_come != 0) {
      int count = 0;
      MPI_Get_count(&status, MPI_UINT32_T, &count);
      std::vector<std::uint32_t> words(count);
      MPI_Sendrecv(nullptr, 0, MPI_UINT32_T, status.MPI_SOURCE, halo_tag, words.data(), count,
                   MPI_UINT32_T, status.MPI_SOURCE, halo_tag, communicator, MPI_STATUS_IGNORE);
    }
    check(MPI_Test(&request, &is_done, MPI_STATUS_IGNORE), "sharing errors");
  }
}

void Halo::guard(const std::function<void()>& work) const {
  context_.together([&] {
    try {
      work();
      all_gather({0});
    } catch (const OtherRankFailed&) {
      return;
    } catch (...) {
      answer_until_all_know();
      throw;
    }
  });
}

}  // namespace warploom::mpi
