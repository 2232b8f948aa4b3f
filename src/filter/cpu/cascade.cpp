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

constexpr Index block_steps = 128;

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
  }

  void run() {
    const Index states = cascade_.states();
    if (chunks_ > 1 || job_.initial.buffer || job_.final.buffer) {
      states_.resize(lines_ * chunks_ * states);
    }
    if (chunks_ > 1) chunking_->responses.empty() ? run_lanes(false) : multiply_ends();
    for (Index line = 0; !states_.empty() && line < lines_; ++line) find_starts(line);
    run_lanes(true);
    for (Index i = 0; job_.final.buffer && i < states * lines_; ++i) {
      const Number end = states_[((i % lines_ + 1) * chunks_ - 1) * states + i / lines_];
      std::copy_n(reinterpret_cast<const Real*>(&end), parts_,
                  job_.final.template host_data<Real>() + i * parts_);
    }
  }

 private:
  using Number = std::complex<Real>;

  /// The end that each whole chunk reaches from zero, as a product, for which nothing is turned.
  void multiply_ends() {
    const Index states = cascade_.states();
    std::vector<Real> responses;
    for (const std::complex<double> value : chunking_->responses) {
      for (const double part : {value.real(), value.imag()}) {
        responses.push_back(
            std::abs(part) < std::numeric_limits<Real>::min() ? 0 : static_cast<Real>(part));
        if (parts_ == 1) break;
      }
    }
    const Index spacing = 2 / parts_;  // a real end is the real part of a `Number`
    for (Index inner = 0; inner < job_.inner; ++inner) {
      product::cpu::multiply(
          {cascade_.dtype,
           cascade_.dtype,
           job_.outer,
           chunks_ - 1,
           states,
           length_,
           {job_.samples * job_.inner, length_ * job_.inner, job_.inner, 1},
           {0, 1, length_, 1},
           {job_.inner * chunks_ * states * spacing, states * spacing, spacing, 1}},
          {job_.source.template host_data<Real>() + inner * parts_, responses.data(),
           &states_[inner * chunks_ * states]},
          runtime::thread_count());
    }
  }

  /// Replaces the end that each chunk reaches from zero with the state that it truly starts from.
  void find_starts(Index line) {
    const int states = cascade_.states();
    std::vector<Number> start(states), next(states);
    for (int k = 0; job_.initial.buffer && k < states; ++k) {
      std::copy_n(job_.initial.template host_data<Real>() + (k * lines_ + line) * parts_, parts_,
                  reinterpret_cast<Real*>(&start[k]));
    }
    Number* own = &states_[line * chunks_ * states];
    for (Index chunk = 0; chunk < chunks_; ++chunk, own += states) {
      for (int i = 0; chunk + 1 < chunks_ && i < states; ++i) {
        std::complex<double> sum = 0;
        for (int j = 0; j < (i / cascade_.order + 1) * cascade_.order; ++j) {
          const std::complex<double> entry = chunking_->powers[i * states + j];
          sum +=
              parts_ == 1 ? entry.real() * start[j].real() : entry * std::complex<double>(start[j]);
        }
        next[i] = Number(sum + std::complex<double>(own[i]));
      }
      std::ranges::copy(start, own);
      std::swap(start, next);
    }
  }

  /// Lanes go along a line's whole chunks, along the inner axis, or along the outer one.
  void run_lanes(bool stores) {
    const Index width = loop_.width, plane = job_.samples * job_.inner;
    const bool by_inner = chunks_ == 1 && job_.inner >= std::min(job_.outer, width);
    const Index extent = chunks_ > 1 ? chunks_ - 1 : by_inner ? job_.inner : job_.outer;
    const Index sets = chunks_ > 1 ? lines_ : lines_ / extent;
    const Index whole = ceil_div(extent, width), per_set = whole + (chunks_ > 1 && stores);
    const auto group_of = [&](Index set, Index number) -> LaneGroup {
      const Index first = number * width, count = std::min(width, extent - first);
      if (by_inner) return {count, length_, set * plane + first, 1, set * job_.inner + first, 1};
      if (chunks_ == 1) {
        return {count, length_, first * plane + set, plane, first * job_.inner + set, job_.inner};
      }
      const Index chunk = std::min(first, extent), spacing = length_ * job_.inner;
      return {number < whole ? count : 1,
              std::min(length_, job_.samples - chunk * length_),
              set / job_.inner * plane + set % job_.inner + chunk * spacing,
              spacing,
              set * chunks_ + chunk,
              1};
    };
    runtime::parallel_for(sets * per_set, ceil_div(4096, length_), [&](Index begin, Index end) {
      const product::cpu::Scratch scratch((block_steps + cascade_.states()) * parts_ * width *
                                          Index{sizeof(Real)});
      Real* const values = reinterpret_cast<Real*>(scratch.data());
      runtime::InterruptPacer pacer;
      for (Index task = begin; task < end; ++task) {
        run_group(group_of(task / per_set, task % per_set), stores, values, pacer);
      }
    });
  }

  void run_group(const LaneGroup& group, bool stores, Real* values,
                 runtime::InterruptPacer& pacer) {
    const Index width = loop_.width, row = parts_ * width, states = cascade_.states();
    Real* const state = values + block_steps * row;
    const auto each_state = [&](const auto& visit) {
      for (Index lane = 0; !states_.empty() && lane < group.count; ++lane) {
        auto* const kept = reinterpret_cast<Real*>(
            &states_[(group.first_state + lane * group.state_spacing) * states]);
        for (Index i = 0; i < states * parts_; ++i) {
          visit(state[i * width + lane], kept[parts_ == 1 ? 2 * i : i]);
        }
      }
    };
    std::fill_n(group.count < width ? values : state,
                ((group.count < width ? block_steps : 0) + states) * row, 0);
    each_state([](Real& own, Real kept) { own = kept; });
    for (Index done = 0; done < group.steps; done += block_steps) {
      const Index steps = std::min(block_steps, group.steps - done);
      const auto patch = [&](const array::View& view, Index part) {
        return product::cpu::Patch{
            view.host_data<Real>() + (group.start + done * job_.inner) * parts_ + part, steps,
            group.count, job_.inner * parts_, group.spacing * parts_};
      };
      const bool turns = parts_ * job_.inner == 1 && group.count == width && steps % width == 0;
      if (turns) loop_.turn(patch(job_.source, 0).data, group.spacing, values, row, width, steps);
      for (Index part = 0; !turns && part < parts_; ++part) {
        moves_.pack(patch(job_.source, part), {values + part * width, row, 0});
      }
      for (int section = 0; section < cascade_.sections; ++section) {
        loop_.run(&cascade_.coefficients[section * (2 * cascade_.order + 1)], cascade_.order,
                  state + section * cascade_.order * row, values, steps, group.count);
      }
      for (Index part = 0; stores && job_.target.buffer && part < parts_; ++part) {
        const product::cpu::Patch target = patch(job_.target, part);
        if (turns) {
          loop_.turn(values, row, target.data, group.spacing, steps, width);
        } else {
          moves_.finish(values + part * width, row, target, 1, 0);
        }
      }
      pacer.advance(steps * width * states);
    }
    each_state([](Real own, Real& kept) { kept = own; });
  }

  const Recursion& job_;
  const Cascade& cascade_;
  const SectionLoop& loop_;
  const product::cpu::PanelConversions& moves_;
  Index parts_, lines_, length_, chunks_;
  std::shared_ptr<const Chunking> chunking_;
  std::vector<Number> states_;  ///< of each lane; empty if all start from zero and none is wanted
};

}  // namespace

void run_cascade(const Recursion& recursion) {
  if (needs_f64(recursion.cascade.dtype)) return CascadeRunner<double>(recursion).run();
  CascadeRunner<float>(recursion).run();
}

}  // namespace warploom::filter::cpu
