// Each lane of the vectors takes a line, or a chunk of one where there are few lines. A thread
// turns a block of their samples so that they lie side by side, and runs each section over it in
// turn.

#include "filter/cpu/cascade.hpp"

#include <algorithm>
#include <limits>

#include "core/dtypes.hpp"
#include "gemm/cpu/host_product.hpp"
#include "gemm/cpu/packing.hpp"
#include "gemm/cpu/scratch.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::filter::cpu {
namespace {

constexpr Index block_rows = 128;
/// Up to these sizes of an array, prefetching costs more than it saves, and a second pass over the
/// whole finds it in the cache.
constexpr Index near_bytes = 6 << 20, cached_bytes = 8 << 20;

/// Evenly spaced lanes of one length. Distances count elements.
struct LaneGroup {
  Index count, steps;
  Index start, spacing;              ///< in the source and the target
  Index first_state, state_spacing;  ///< among the lanes (outer, inner, chunk)
};

template <class Real>
class CascadeRunner {
 public:
  explicit CascadeRunner(const Recursion& recursion)
      : job_(recursion),
        cascade_(recursion.cascade),
        loop_(section_loop(cascade_.dtype)),
        moves_(product::cpu::packing(dtype_of<Real>)),
        parts_(is_complex(cascade_.dtype) ? 2 : 1),
        lines_(job_.outer * job_.inner) {
    // None of this depends on the threads or the vectors, so neither does a result.
    const bool has_few_lines =
        std::max(job_.outer, job_.inner) < 8 || (lines_ < 128 && job_.samples >= 1 << 20);
    chunking_ = chunking_for(
        cascade_, job_.samples,
        has_few_lines ? std::clamp<Index>(job_.samples / 256, 64, 1024) : 2 * job_.samples);
    length_ = chunking_->length > 0 ? chunking_->length : job_.samples;
    chunks_ = ceil_div(job_.samples, length_);
    by_inner_ = chunks_ == 1 && job_.inner >= std::min(job_.outer, loop_.width);
    depth_ = by_inner_ ? 1 : job_.inner;
    block_steps_ = round_up(ceil_div(block_rows, depth_ * parts_), loop_.width);
    extent_ = chunks_ > 1 ? chunks_ - 1 : by_inner_ ? job_.inner : job_.outer;
    groups_per_set_ = ceil_div(extent_, loop_.width) + (chunks_ > 1 ? 1 : 0);
    groups_ = groups_per_set_ * (chunks_ > 1 || by_inner_ ? job_.outer : 1);
    // One thread does both passes over each group in turn, and so reads the memory only once.
    is_streaming_ = chunks_ > 1 && runtime::thread_count() == 1 && bytes() > cached_bytes;
    if (depth_ == 1) round_responses();
  }

  void run() {
    const Index states = cascade_.states();
    if (chunks_ > 1) states_.resize(lines_ * chunks_ * states);
    if (chunks_ > 1 || job_.initial.buffer || job_.final.buffer) carried_.resize(lines_ * states);
    for (Index i = 0; job_.initial.buffer && i < states * lines_; ++i) {
      std::copy_n(job_.initial.template host_data<Real>() + i * parts_, parts_,
                  reinterpret_cast<Real*>(&carried_[i % lines_ * states + i / lines_]));
    }
    if (chunks_ == 1) states_.swap(carried_);
    const Index wave = is_streaming_ ? 1 : groups_;
    for (Index first = 0; first < groups_; first += wave) {
      if (chunks_ > 1) run_groups(first, wave, false);
      for (Index i = first; chunks_ > 1 && i < first + wave; ++i) find_starts(group_at(i));
      run_groups(first, wave, true);
    }
    for (Index i = 0; job_.final.buffer && i < states * lines_; ++i) {
      const Number end = states_[((i % lines_ + 1) * chunks_ - 1) * states + i / lines_];
      std::copy_n(reinterpret_cast<const Real*>(&end), parts_,
                  job_.final.template host_data<Real>() + i * parts_);
    }
  }

 private:
  using Number = std::complex<Real>;

  Index bytes() const { return lines_ * job_.samples * parts_ * Index{sizeof(Real)}; }

  /// If not 0, `SectionLoop::weigh` finds the ends, with so many columns. A general product would
  /// pack the responses again for each group, but is faster for few states.
  Index end_columns() const {
    return parts_ == 1 && cascade_.states() > 4 ? round_up(cascade_.states(), loop_.lanes) : 0;
  }

  void round_responses() {
    const Index count = std::ssize(chunking_->responses), columns = end_columns();
    if (count == 0) return;
    const auto rounded = [](double x) {
      return std::abs(x) < std::numeric_limits<Real>::min() ? 0 : static_cast<Real>(x);
    };
    responses_.resize(columns > 0 ? length_ * columns : count * parts_);
    for (Index state = 0; state < cascade_.states(); ++state) {
      for (Index k = 0; k < length_; ++k) {
        const Index i = state * length_ + k, place = columns > 0 ? k * columns + state : i * parts_;
        responses_[place] = rounded(chunking_->responses[i].real());
        if (parts_ == 2) responses_[place + 1] = rounded(chunking_->responses[i].imag());
      }
    }
  }

  /// Lanes go along a line's chunks, along the inner axis, or along the outer one. A line's last
  /// chunk is a group of its own.
  LaneGroup group_at(Index number) const {
    const Index width = loop_.width, plane = job_.samples * job_.inner;
    const Index set = number / groups_per_set_, first = number % groups_per_set_ * width;
    const Index count = std::min(width, extent_ - first);
    if (by_inner_) return {count, length_, set * plane + first, 1, set * job_.inner + first, 1};
    if (chunks_ == 1) return {count, length_, first * plane, plane, first * depth_, depth_};
    const Index chunk = std::min(first, extent_), spacing = length_ * depth_;
    const Index steps = std::min(length_, job_.samples - chunk * length_);
    return {std::max<Index>(count, 1),      steps, set * plane + chunk * spacing, spacing,
            set * depth_ * chunks_ + chunk, 1};
  }

  /// The end that each chunk reaches from zero, as a product, for which nothing is turned.
  void multiply_ends(const LaneGroup& group, Real* sums) {
    const Index states = cascade_.states(), columns = end_columns();
    Real* const samples = block_start(job_.source, group, 0);
    Number* const ends = &states_[group.first_state * states];
    if (columns > 0) {
      loop_.weigh({samples, responses_.data(), sums, group.count, length_, columns});
      for (Index chunk = 0; chunk < group.count; ++chunk)
        std::copy_n(sums + chunk * columns, states, ends + chunk * states);
      return;
    }
    const Index spacing = 2 / parts_;  // a real end is the real part of a `Number`
    product::cpu::multiply({cascade_.dtype,
                            cascade_.dtype,
                            1,
                            group.count,
                            states,
                            length_,
                            {0, length_, 1, 1},
                            {0, 1, length_, 1},
                            {0, states * spacing, spacing, 1}},
                           {samples, responses_.data(), ends}, 1);
  }

  /// Replaces the end that each chunk reaches from zero with the state that it truly starts from.
  void find_starts(const LaneGroup& group) {
    const int states = cascade_.states();
    std::vector<Number> end(states);
    for (Index line = 0; line < depth_; ++line) {
      Number* const start = &carried_[(group.first_state / chunks_ + line) * states];
      Number* own = &states_[(group.first_state + line * chunks_) * states];
      for (Index chunk = 0; chunk < group.count; ++chunk, own += states) {
        for (int i = 0; i < states; ++i) {
          std::complex<double> sum = 0;
          for (int j = 0; j < (i / cascade_.order + 1) * cascade_.order; ++j) {
            const std::complex<double> entry = chunking_->powers[i * states + j];
            sum += parts_ == 1 ? entry.real() * start[j].real()
                               : entry * std::complex<double>(start[j]);
          }
          end[i] = Number(sum + std::complex<double>(own[i]));
        }
        std::copy_n(start, states, own);
        std::ranges::copy(end, start);
      }
    }
  }

  /// The second pass, or the first, which leaves out each line's last chunk.
  void run_groups(Index first, Index count, bool is_second) {
    runtime::parallel_for(count, ceil_div(4096, length_ * depth_), [&](Index begin, Index end) {
      const product::cpu::Scratch scratch((block_steps_ + cascade_.states()) * depth_ * parts_ *
                                          loop_.width * Index{sizeof(Real)});
      Real* const values = reinterpret_cast<Real*>(scratch.data());
      runtime::InterruptPacer pacer;
      for (Index i = first + begin; i < first + end; ++i) {
        if (!is_second && (i + 1) % groups_per_set_ == 0) continue;
        if (!is_second && !responses_.empty()) {
          multiply_ends(group_at(i), values);
          continue;
        }
        const bool has_next = i + 1 < (is_streaming_ && is_second ? groups_ : first + end);
        run_group(group_at(i), has_next ? group_at(i + 1) : LaneGroup{},
                  is_second && job_.target.buffer, values, pacer);
      }
      runtime::check_interrupt();
    });
  }

  Real* block_start(const array::View& view, const LaneGroup& group, Index done) const {
    return view.host_data<Real>() + (group.start + done * job_.inner) * parts_;
  }

  runtime::ByteRows bytes_of(const array::View& view, const LaneGroup& group, Index done) const {
    if (done >= group.steps) return {};
    const Index steps = std::min(block_steps_, group.steps - done), size = parts_ * sizeof(Real);
    const Real* const first = block_start(view, group, done);
    if (by_inner_) return {first, job_.inner * size, steps, group.count * size};
    return {first, group.spacing * size, group.count, steps * depth_ * size};
  }

  /// For where a block's results will go, and for the samples that are read next.
  runtime::Prefetcher prefetcher(const LaneGroup& group, const LaneGroup& next, Index done,
                                 bool stores) const {
    if (bytes() <= near_bytes) return {};
    const Index steps = std::min(block_steps_, group.steps - done);
    const bool goes_on = !is_streaming_ && done + steps < group.steps;
    return {stores ? bytes_of(job_.target, group, done) : runtime::ByteRows{},
            goes_on ? bytes_of(job_.source, group, done + steps)
                    : bytes_of(job_.source, next, is_streaming_ ? done : 0),
            ceil_div(steps, steps_per_turn) * depth_ * cascade_.sections};
  }

  /// Between the block that starts after `done` steps and the rows of `values`.
  void move(bool stores, const LaneGroup& group, Index done, Real* values) const {
    Real* const first = block_start(stores ? job_.target : job_.source, group, done);
    const Index width = loop_.width, steps = std::min(block_steps_, group.steps - done);
    const auto by_patch = [&](const product::cpu::Patch& patch, Real* rows, Index pitch) {
      stores ? moves_.finish(rows, pitch, patch, 1, 0) : moves_.pack(patch, {rows, pitch, 0});
    };
    if (by_inner_) {
      for (Index part = 0; part < parts_; ++part) {
        by_patch({first + part, steps, group.count, job_.inner * parts_, parts_},
                 values + part * width, parts_ * width);
      }
      return;
    }
    const Index rows = steps * depth_ * parts_, spacing = group.spacing * parts_;
    const Index turned = group.count == width ? rows / width * width : 0;
    stores ? loop_.turn(values, width, first, spacing, turned, width)
           : loop_.turn(first, spacing, values, width, width, turned);
    if (turned < rows) {
      by_patch({first + turned, rows - turned, group.count, 1, spacing}, values + turned * width,
               width);
    }
  }

  void run_group(const LaneGroup& group, const LaneGroup& next, bool stores, Real* values,
                 runtime::InterruptPacer& pacer) {
    const Index width = loop_.width, row = parts_ * width, states = cascade_.states();
    Real* const state = values + block_steps_ * depth_ * row;
    const auto each_state = [&](const auto& visit) {
      for (Index line = 0; !states_.empty() && line < depth_; ++line) {
        for (Index lane = 0; lane < group.count; ++lane) {
          auto* const kept = reinterpret_cast<Real*>(
              &states_[(group.first_state + line * chunks_ + lane * group.state_spacing) * states]);
          for (Index i = 0; i < states * parts_; ++i) {
            visit(state[line * states * row + i * width + lane], kept[parts_ == 1 ? 2 * i : i]);
          }
        }
      }
    };
    std::fill(group.count < width ? values : state, state + depth_ * states * row, 0);
    each_state([](Real& own, Real kept) { own = kept; });
    for (Index done = 0; done < group.steps; done += block_steps_) {
      const Index steps = std::min(block_steps_, group.steps - done);
      runtime::Prefetcher ahead = prefetcher(group, next, done, stores);
      move(false, group, done, values);
      for (Index line = 0; line < depth_; ++line) {
        for (int section = 0; section < cascade_.sections; ++section) {
          loop_.run({&cascade_.coefficients[section * (2 * cascade_.order + 1)], cascade_.order,
                     state + (line * states + section * cascade_.order) * row, values + line * row,
                     steps, depth_ * row, group.count, ahead});
        }
      }
      if (stores) move(true, group, done, values);
      pacer.advance(steps * depth_ * width * states);
    }
    each_state([](Real own, Real& kept) { kept = own; });
  }

  const Recursion& job_;
  const Cascade& cascade_;
  const SectionLoop& loop_;
  const product::cpu::PanelConversions& moves_;
  Index parts_, lines_, length_, chunks_;
  bool by_inner_, is_streaming_;
  Index extent_;  ///< of the axis that the lanes go along, in each set
  Index groups_per_set_, groups_;
  Index depth_;  ///< the lines that a lane takes, whose samples alternate in memory
  Index block_steps_;
  std::shared_ptr<const Chunking> chunking_;
  std::vector<Real> responses_;  ///< empty if the first pass must run the filter
  std::vector<Number> carried_;  ///< of each line, before the chunks that the scan has yet to reach
  std::vector<Number> states_;   ///< of each lane; empty if all start from zero and none is wanted
};

}  // namespace

void run_cascade(const Recursion& recursion) {
  if (needs_f64(recursion.cascade.dtype)) return CascadeRunner<double>(recursion).run();
  CascadeRunner<float>(recursion).run();
}

}  // namespace warploom::filter::cpu
