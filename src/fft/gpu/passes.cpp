#include "fft/gpu/passes.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>

namespace warploom::fft::gpu {
namespace {

/// Lists the steps of whole transforms. Neighbours with the same holding share a sweep, and those
/// of the same factor a pass, which is how the middle of a convolution stays in registers.
class PassBuilder {
 public:
  PassBuilder(const Plan& plan, const Route& route)
      : plan_(plan), route_(route), last_level_(static_cast<int>(plan.factors.size()) - 1) {
    if (route.starts_forward) {
      add_access(signal(), {Action::read_signal}, route.source_is_across);
      add_dft(false);
      if (plan.has_pairs()) add(pairs(), {Action::exchange});
    }
    add_spectrum_steps();
    if (route.ends_backward) {
      if (plan.has_pairs()) add(pairs(), {Action::exchange, true});
      add_dft(true);
      add_access(signal(), {Action::write_signal}, route.target_is_across);
    }
  }

  std::vector<Pass> take() { return std::move(passes_); }

 private:
  /// Where a step happens.
  struct Site {
    int level;
    Holding holding;
  };

  int last_stage(int level) const {
    return static_cast<int>(plan_.factors[level].stages.size()) - 1;
  }
  static Site butterflies(int level, int stage) { return {level, {.stage = stage}}; }
  Site innermost() const { return butterflies(last_level_, last_stage(last_level_)); }

  /// The same elements, held one or two at a time.
  static Site held_as(Holding::Unit unit, const Site& site) {
    const Order order = site.holding.stage > 0 ? Order::reversed : site.holding.order;
    return {site.level, {unit, 0, order}};
  }

  Site signal() const {
    if (plan_.method != Method::rader) return butterflies(0, 0);
    return {0, {Holding::Unit::element, 0, Order::rader_signal}};
  }

  Site spectrum() const {
    if (plan_.method == Method::rader)
      return {0, {Holding::Unit::element, 0, Order::rader_spectrum}};
    return plan_.method == Method::direct ? innermost() : butterflies(0, 0);
  }

  Site pairs() const { return held_as(Holding::Unit::pair, spectrum()); }

  void add_spectrum_steps() {
    const bool in_pairs = plan_.has_pairs();
    const Site site = in_pairs ? pairs() : spectrum();
    if (!route_.starts_forward) {
      add_access(site, {in_pairs ? Action::read_bins : Action::read_spectrum},
                 route_.source_is_across);
    } else if (!route_.ends_backward) {
      add_access(site, {in_pairs ? Action::write_bins : Action::write_spectrum},
                 route_.target_is_across);
    } else {
      if (plan_.kind == Kind::complex) {
        add(site, {Action::bridge});
      } else {
        add(pairs(), {in_pairs ? Action::bridge_bins : Action::bridge_half});
      }
      // The bridge's own arrays are most likely row-major.
      if (passes_.back().sweeps.size() > 1)
        current().is_across = route_.has_inner || plan_.is_long();
    }
  }

  void add_dft(bool is_backward) {
    if (plan_.method == Method::direct) return is_backward ? ascend() : descend();
    const bool has_chirp = plan_.method == Method::bluestein;
    if (has_chirp) add(butterflies(0, 0), {Action::chirp, is_backward});
    descend();
    add(innermost(), {has_chirp ? Action::filter : Action::rader, is_backward});
    ascend();
    if (has_chirp) add(butterflies(0, 0), {Action::chirp, is_backward});
  }

  void descend() {
    for (int level = 0; level <= last_level_; ++level) {
      for (int stage = 0; stage <= last_stage(level); ++stage) {
        add(butterflies(level, stage), {Action::butterfly});
      }
      if (level < last_level_) add(butterflies(level, last_stage(level)), {Action::twist});
    }
  }

  void ascend() {
    for (int level = last_level_; level >= 0; --level) {
      if (level < last_level_) add(butterflies(level, last_stage(level)), {Action::twist, true});
      for (int stage = last_stage(level); stage >= 0; --stage) {
        add(butterflies(level, stage), {Action::butterfly, true});
      }
    }
  }

  Sweep& current() { return passes_.back().sweeps.back(); }

  void add(const Site& site, const Step& step) {
    if (site.level != passes_.back().level) {
      const int level = passes_.back().level;
      append_access({level, current().holding}, {Action::write_work}, work_is_across(level));
      passes_.push_back({site.level});
      append_access(site, {Action::read_work}, work_is_across(site.level));
    }
    append(site.holding, step);
  }

  bool work_is_across(int level) const {
    return route_.has_inner || work_weight(plan_, route_, level) > 1;
  }

  /// A step that reads the source or writes the target. A long line's parts interleave there.
  void add_access(const Site& site, const Step& step, bool is_across) {
    if (passes_.empty()) passes_.push_back({site.level});
    append_access(site, step, is_across || plan_.is_long());
  }

  /// Where neighbouring threads would share less than a sector of memory, the elements go through
  /// the tile one at a time.
  void append_access(Site site, const Step& step, bool is_across) {
    if (site.holding.unit == Holding::Unit::butterfly && !is_across) {
      const Stage& stage = plan_.factors[site.level].stages[site.holding.stage];
      const Index run = site.holding.stage > 0 ? stage.spectrum_stride : stage.stride;
      if (stage.radix > 1 && run * plan_.point_bytes() < 32) {
        site = held_as(Holding::Unit::element, site);
      }
    }
    append(site.holding, step);
    current().is_across = is_across;
  }

  void append(const Holding& holding, const Step& step) {
    std::vector<Sweep>& sweeps = passes_.back().sweeps;
    if (sweeps.empty() || sweeps.back().holding != holding) {
      sweeps.push_back({.holding = holding, .is_across = !sweeps.empty() && sweeps[0].is_across});
    }
    sweeps.back().steps.push_back(step);
  }

  const Plan& plan_;
  Route route_;
  int last_level_;
  std::vector<Pass> passes_;
};

}  // namespace

bool Pass::does(Action action) const {
  return std::ranges::any_of(sweeps, [&](const Sweep& sweep) {
    return std::ranges::find(sweep.steps, action, &Step::action) != sweep.steps.end();
  });
}

bool Pass::has_pairs() const {
  return std::ranges::any_of(
      sweeps, [](const Sweep& sweep) { return sweep.holding.unit == Holding::Unit::pair; });
}

Route route_of(const Batch& batch, bool works_in_source) {
  const auto is_across = [&](const Lines& lines) {
    if (batch.outer == 1 && batch.inner == 1) return false;
    const Index between = std::abs(batch.inner > 1 ? lines.inner : lines.outer);
    return between < std::abs(lines.along);
  };
  const bool is_spectrum = works_in_source ? batch.first.is_backward : !batch.last().is_backward;
  return {!batch.first.is_backward, batch.last().is_backward,
          batch.inner > 1,          is_across(batch.source),
          is_across(batch.target),  batch.plan().method == Method::direct && is_spectrum};
}

Index work_weight(const Plan& plan, const Route& route, int level) {
  Index weight = 1;
  for (int other = 0; other < std::ssize(plan.factors); ++other) {
    if (route.work_has_spectrum_order ? other < level : other > level)
      weight *= other == 0 ? plan.work_rows() : plan.factors[other].length;
  }
  return weight;
}

Index kept_parts(const Plan& plan, int level) {
  return (level == 0 ? plan.size : plan.work_size()) / plan.factors[level].length;
}

std::vector<Pass> passes_of(const Plan& plan, const Route& route) {
  return PassBuilder(plan, route).take();
}

}  // namespace warploom::fft::gpu
