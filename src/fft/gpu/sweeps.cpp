#include "fft/gpu/sweeps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace warploom::fft::gpu {
namespace {

/// `is_backward` is an expression for a step that serves both directions, and else empty.
std::string step_text(const Plan& plan, const Step& step, const Stage& stage, const Items& items,
                      std::string_view is_backward) {
  if (is_backward.empty()) is_backward = step.is_backward ? "1" : "0";
  const auto directed = [&](std::string_view name) {
    return fmt::format("{}({})", name, is_backward);
  };
  switch (step.action) {
    case Action::read_signal: return "READ_SIGNAL";
    case Action::write_signal: return "WRITE_SIGNAL";
    case Action::read_spectrum: return "READ_SPECTRUM";
    case Action::write_spectrum: return "WRITE_SPECTRUM";
    case Action::read_bins: return "READ_BINS";
    case Action::write_bins: return "WRITE_BINS";
    case Action::read_work: return "READ_WORK";
    case Action::write_work: return "WRITE_WORK";
    case Action::bridge: return "BRIDGE";
    case Action::bridge_bins: return "BRIDGE_BINS";
    case Action::bridge_half: return "BRIDGE_HALF";
    case Action::twist: return directed("TWIST");
    case Action::exchange: return directed("EXCHANGE");
    case Action::chirp: return directed("CHIRP");
    case Action::filter: return directed("FILTER");
    case Action::rader: return directed("RADER");
    case Action::butterfly: break;
  }
  // A short transform has so little error that a second rounding of its twiddles would show.
  const bool multiplies = plan.points > 512 && stage.radix * stage.span >= 64;
  return fmt::format("{}({}, {} + {}, {}, {:d})", step.is_backward ? "BACKWARD" : "FORWARD",
                     stage.radix, stage.twiddles, items.twiddle.text("b"), stage.span, multiplies);
}

std::string holding_text(const Holding& holding, const Items& items) {
  constexpr std::string_view place_macros[] = {"ORDERED_PLACE", "REVERSED_PLACE",
                                               "RADER_SIGNAL_PLACE", "RADER_SPECTRUM_PLACE"};
  const std::string_view place_of = place_macros[static_cast<int>(holding.order)];
  if (holding.unit == Holding::Unit::pair) return fmt::format("HOLD_PAIR({})", place_of);
  if (holding.unit == Holding::Unit::element) return fmt::format("HOLD(b, 0, {}(b), 0)", place_of);
  return fmt::format("HOLD({}, {}, {}, {})", items.element.text("b"), items.element_step,
                     items.place.text("b"), items.place_step);
}

bool multiplies_spectra(const Step& step) {
  return step.action == Action::filter || step.action == Action::rader;
}

/// The sweeps from `begin` up to `end` come again, `distance` later.
struct Repeat {
  int begin = 0, end = 0, distance = 0;
};

/// A transform and its inverse by a convolution differ in the middle only by a conjugation. A loop
/// over that part has up to half as much code to compile, which matters for large butterflies.
Repeat repeat_in(const Factor& factor, const std::vector<Sweep>& sweeps) {
  if (std::ranges::max(factor.stages, {}, &Stage::radix).radix <= 16) return {};
  const auto are_alike = [&](int i, int j) {
    return sweeps[i].holding == sweeps[j].holding && sweeps[i].is_across == sweeps[j].is_across &&
           std::ranges::equal(sweeps[i].steps, sweeps[j].steps, [](const Step& a, const Step& b) {
             return a == b || (a.action == b.action && multiplies_spectra(a));
           });
  };
  std::vector<int> middles;
  for (int i = 0; i < std::ssize(sweeps); ++i) {
    if (std::ranges::any_of(sweeps[i].steps, multiplies_spectra)) middles.push_back(i);
  }
  if (middles.size() != 2 || !are_alike(middles[0], middles[1])) return {};
  Repeat repeat{middles[0], middles[0] + 1, middles[1] - middles[0]};
  // The first and last sweeps are like no other, and nor is the bridge's between the two.
  while (are_alike(repeat.begin - 1, repeat.begin - 1 + repeat.distance)) --repeat.begin;
  while (are_alike(repeat.end, repeat.end + repeat.distance)) ++repeat.end;
  return repeat;
}

class SweepWriter {
 public:
  SweepWriter(const Plan& plan, const Pass& pass, const Tile& tile)
      : plan_(plan),
        pass_(pass),
        tile_(tile),
        repeat_(repeat_in(plan.factors[pass.level], pass.sweeps)) {}

  std::string text() const {
    const int count = static_cast<int>(pass_.sweeps.size());
    if (repeat_.distance == 0) return run_of(0, count);
    if (shares_ends()) return loop_with_ends();
    const auto [begin, end, distance] = repeat_;
    return run_of(0, begin) + before(begin) + "WL_NO_UNROLL for (int again = 0;; ++again) {\n" +
           run_of(begin, end) + "if (again) break;\n" + before(end) +
           run_of(end, begin + distance) + before(begin + distance) + "}\n" +
           before(end + distance) + run_of(end + distance, count);
  }

 private:
  bool is_looped(int index) const { return index >= repeat_.begin && index < repeat_.end; }

  /// Whether the first and last sweeps, but for their access to memory, are the two halves of what
  /// lies between two of Bluestein's convolutions, and are long enough to be slow to compile.
  bool shares_ends() const {
    constexpr int least_radices = 70;  // in all, of the stages
    const std::vector<Sweep>& sweeps = pass_.sweeps;
    const auto [begin, end, distance] = repeat_;
    int radices = 0;
    for (const Stage& stage : plan_.factors[pass_.level].stages) radices += stage.radix;
    const auto is_like_first = [&](int index) {
      return sweeps[index].holding == sweeps[0].holding &&
             sweeps[index].is_across == sweeps[0].is_across;
    };
    return plan_.method == Method::bluestein && radices >= least_radices && tile_.held == 0 &&
           begin == 1 && end + distance + 1 == std::ssize(sweeps) && is_like_first(end) &&
           is_like_first(distance) && is_like_first(end + distance);
  }

  /// Each of three turns ends the convolution before it, if any, and runs the next one, if any.
  std::string loop_with_ends() const {
    const auto [begin, end, distance] = repeat_;
    const std::span<const Step> opening = pass_.sweeps[0].steps, between = pass_.sweeps[end].steps,
                                closing = pass_.sweeps.back().steps;
    const std::string read = "if (again == 0) {\n" + steps_text(0, opening.first(1)) + "} else ";
    const std::string start = steps_text(0, opening.subspan(1), "again") + "PUT\n";
    const std::string finish = "GET\n" + steps_text(0, closing.first(2), "again == 2");
    const std::string write = "if (again == 2) {\n" + steps_text(0, closing.last(1)) + "} else ";
    std::string text = "WL_NO_UNROLL for (int again = 0;; ++again) {\n";
    if (end == distance) {
      text += over_items(end,
                         fmt::format("{}{{\n{}}}\n{}{{\nif (again == 1) {{\n{}}}\n{}}}\n", read,
                                     finish, write, steps_text(end, between.subspan(2, 1)), start),
                         true) +
              "if (again == 2) break;\n";
    } else {
      text += "if (again > 0) {\n" + over_items(end, finish + write + "{\nPUT\n}\n", true) +
              "if (again == 2) break;\n" + before(end + 1) + run_of(end + 1, distance) +
              before(distance) + "}\n" + over_items(distance, read + "{\nGET\n}\n" + start, true);
    }
    return text + "if (again == 0) {\nPREFETCH\n}\n" + before(begin) + run_of(begin, end) +
           before(end) + "}\n";
  }

  std::string run_of(int begin, int end) const {
    std::string text = sweep_text(begin);
    for (int index = begin + 1; index < end; ++index) text += before(index) + sweep_text(index);
    return text;
  }

  /// `body` for each item of a sweep.
  std::string over_items(int index, std::string_view body, bool comes_again = false) const {
    const Sweep& sweep = pass_.sweeps[index];
    const Items items = items_of(plan_, pass_, tile_, sweep.holding);
    // Unrolling puts more loads in flight, but long code is slow to compile.
    const Index values = ceil_div(items.slots * items.count, tile_.threads) * items.radix;
    const bool unrolls = tile_.unrolls && (tile_.held > 0 || values <= (index == 0 ? 32 : 20));
    const auto visit =
        std::ranges::count(pass_.sweeps.data(), &sweep, sweep.holding, &Sweep::holding);
    return fmt::format("{} BEGIN_SWEEP({}, {}, {}, {:d}, {}, {}{})\n{}\n{}END_SWEEP\n",
                       unrolls ? "WL_UNROLL" : "WL_NO_UNROLL", items.radix, items.slots,
                       items.count, sweep.is_across, tile_.order_starts[index], visit,
                       comes_again ? " + 8 * again" : "", holding_text(sweep.holding, items), body);
  }

  /// `is_backward` is for the steps that multiply by a table of the convolution.
  std::string steps_text(int index, std::span<const Step> steps,
                         std::string_view is_backward = {}) const {
    const Holding& holding = pass_.sweeps[index].holding;
    const Items items = items_of(plan_, pass_, tile_, holding);
    std::string text;
    for (const Step& step : steps) {
      const bool follows = multiplies_spectra(step) || step.action == Action::chirp;
      text += step_text(plan_, step, plan_.factors[pass_.level].stages[holding.stage], items,
                        follows ? is_backward : "") +
              "\n";
    }
    return text;
  }

  std::string sweep_text(int index) const {
    const bool is_first = index == 0, is_last = index + 1 == std::ssize(pass_.sweeps);
    const std::string body =
        (!is_first ? "GET\n"
         : is_last ? "SKIP_SPARE_SLOTS\n"
                   : "") +
        steps_text(index, pass_.sweeps[index].steps, is_looped(index) ? "again" : "");
    return over_items(index, is_last ? body : body + "PUT\n", is_looped(index)) +
           (is_first ? "PREFETCH\n" : "");
  }

  /// A butterfly of the first stage has a value in each window, and any other lies in one.
  std::string hand_over(int index, std::string_view macro) const {
    const Holding& holding = pass_.sweeps[index].holding;
    return over_items(index, fmt::format("{}({})\n", macro,
                                         holding.unit != Holding::Unit::butterfly ? "PLACE"
                                         : holding.stage == 0                     ? "r * PLACE_STEP"
                                                                                  : "place"));
  }

  /// What comes between a sweep and the one before.
  std::string before(int index) const {
    if (tile_.held > 0) {
      return (index == 1 ? "wl_global_barrier();\nBEGIN_ROUNDS\n" : "BEGIN_ROUNDS\n") +
             hand_over(index - 1, "SEND") + "wl_barrier();\n" + hand_over(index, "RECEIVE") +
             "END_ROUNDS\n";
    }
    // A pass may work in place, and all its loads are in its first sweep.
    return index == 1 ? "wl_global_barrier();\n" : "wl_barrier();\n";
  }

  const Plan& plan_;
  const Pass& pass_;
  const Tile& tile_;
  Repeat repeat_;
};

}  // namespace

std::string sweeps_text(const Plan& plan, const Pass& pass, const Tile& tile) {
  return SweepWriter(plan, pass, tile).text();
}

}  // namespace warploom::fft::gpu
