#include "fft/gpu/tile.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

// The numbers in this file are those that did best on a Hopper GPU, in the cases of bench/fft.py.

namespace warploom::fft::gpu {
namespace {

constexpr Index row_bytes = 128;  // a line of the cache, and one row of shared memory's banks

std::vector<int> stages_by_weight(const Factor& factor, bool in_spectrum) {
  std::vector<int> order(factor.stages.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int index) {
    return in_spectrum ? factor.stages[index].spectrum_stride : factor.stages[index].stride;
  });
  return order;
}

int largest_radix_of(const Factor& factor) {
  return std::ranges::max(factor.stages, {}, &Stage::radix).radix;
}

bool goes_across(const Pass& pass) { return std::ranges::any_of(pass.sweeps, &Sweep::is_across); }

int slot_count(const runtime::Capabilities& device, const Plan& plan, const Pass& pass,
               bool is_mirrored, int narrow_inner) {
  const Factor& factor = plan.factors[pass.level];
  constexpr Index busy_threads = 64;
  if (plan.holders > 0) return 1;
  Index slots =
      std::max<Index>(busy_threads * std::max(largest_radix_of(factor), 8) / factor.length, 1);
  // Twice as many lines waste less of the last warp.
  const Index butterflies = slots * factor.length / std::max(largest_radix_of(factor), 4);
  if (!goes_across(pass) && 5 * butterflies < 4 * round_up(butterflies, device.warp_size) &&
      plan.method == Method::direct)
    slots *= 2;
  // The middle bin of a real line takes a turn of its own, which two lines can share.
  if (plan.kind == Kind::real && plan.precision == DType::f32 && !plan.is_long() && slots == 1 &&
      std::has_single_bit<std::uint64_t>(plan.length) &&
      plan.length <= (pass.does(Action::read_bins) ? 4096 : 2048))
    slots = 2;
  if (goes_across(pass)) {
    // A row of the tile is a line of the cache, or half of one if that lets more blocks overlap.
    const bool is_large = factor.length * row_bytes > 64 << 10;
    const Index row_points = (is_large ? row_bytes / 2 : row_bytes) / plan.point_bytes();
    slots = std::max<Index>(std::bit_floor<std::uint64_t>(slots), row_points);
  }
  const Index padded_length = factor.length + factor.length / 16 + 1;
  Index capacity = tile_capacity(device, plan.precision);
  // OpenCL cannot cap the registers, so the heaviest passes overlap better as small blocks.
  if (device.backend == Backend::opencl && plan.is_long() && plan.method == Method::direct &&
      plan.factors[0].stages.back().radix == 32) {
    capacity = std::min(
        capacity, std::max(device.shared_bytes_per_block / plan.point_bytes(), 4 * padded_length));
  }
  while (slots > (is_mirrored ? 2 : 1) && slots * padded_length > capacity) slots /= 2;
  if (is_mirrored) return static_cast<int>(slots - slots % 2);
  return static_cast<int>(slots < narrow_inner ? slots : slots - slots % narrow_inner);
}

/// A butterfly's values, half as many again for what is being loaded or added, and the addresses.
Index registers_wanted(const Plan& plan, const Pass& pass) {
  const Index values = largest_radix_of(plan.factors[pass.level]) * plan.point_bytes() / 4;
  return std::min<Index>(round_up(values * 3 / 2 + 32, 8), 255);
}

int thread_count(const runtime::Capabilities& device, const Plan& plan, const Pass& pass,
                 int slots) {
  const Factor& factor = plan.factors[pass.level];
  if (plan.holders > 0) return std::min(plan.holders, device.max_threads_per_block);
  Index most = std::min(device.max_threads_per_block, device.is_gpu ? 1024 : 64);
  if (device.registers_per_unit > 0) {
    // Where tiles leave room for several blocks, one can compute while another waits for memory.
    // Strided loads gain more from being in flight all at once.
    const Index tile_bytes = slots * factor.length * plan.point_bytes() * 17 / 16;
    const Index blocks =
        std::clamp<Index>(device.shared_bytes_per_unit / tile_bytes, 1, goes_across(pass) ? 1 : 3);
    const Index warps = device.registers_per_unit / registers_wanted(plan, pass) / 128 * 4;
    most = std::min<Index>(most, warps / blocks * 32);
  }
  const Index butterflies = slots * factor.length / std::max(largest_radix_of(factor), 4);
  const Index turns = std::max<Index>(ceil_div(butterflies, most), 1);
  return static_cast<int>(
      std::clamp<Index>(round_up(ceil_div(butterflies, turns), device.warp_size), 1, most));
}

/// Of what shared memory holds at one place.
Index place_bytes(const Plan& plan) { return plan.point_bytes() / (plan.holders > 0 ? 2 : 1); }

/// Which of shared memory's banks the items of a sweep use.
class BankUse {
 public:
  BankUse(const Plan& plan, const Pass& pass, const Tile& tile, const Sweep& sweep)
      : items_(items_of(plan, pass, tile, sweep.holding)),
        banks_(row_bytes / place_bytes(plan)),
        total_(items_.slots * items_.count),
        slot_pitch_(tile.slot_pitch),
        is_across_(sweep.is_across),
        // Any other sweep touches global memory in the order of its items, or has arithmetic
        // enough to hide its conflicts.
        is_free_(plan.precision == DType::f32 && largest_radix_of(plan.factors[pass.level]) <= 16 &&
                 total_ < idle && sweep.holding.stage > 0 &&
                 std::ranges::all_of(sweep.steps, [](const Step& step) {
                   return step.action == Action::butterfly;
                 })) {}

  /// The cycles that it takes to serve the first threads, in the better order.
  double cycles() const { return is_better_dealt() ? dealt_cycles() : counted_cycles(); }

  bool is_better_dealt() const {
    return is_free_ && counted_cycles() > listing_cost * ceil_div(sampled(), banks_) &&
           dealt_cycles() < counted_cycles();
  }

  /// A list in which each group of threads has one item from each bank, as far as `room` allows.
  std::vector<std::uint16_t> dealt(Index room) const {
    std::vector<std::uint16_t> order(room, idle), left_over;
    std::array<Index, 32> uses{};
    for (Index item = 0; item < total_; ++item) {
      const Index bank = bank_of(item), place = uses[bank]++ * banks_ + bank;
      (place < room ? order[place] : left_over.emplace_back()) = static_cast<std::uint16_t>(item);
    }
    for (auto place = order.rbegin(); !left_over.empty(); ++place) {
      if (*place != idle) continue;
      *place = left_over.back();
      left_over.pop_back();
    }
    return order;
  }

 private:
  static constexpr std::uint16_t idle = 0xffff;
  /// For reading the list, and for twiddles that are then less in order.
  static constexpr double listing_cost = 1.15;

  Index sampled() const { return std::min<Index>(total_, 128); }

  Index bank_of(Index item) const {
    const Index slot = is_across_ ? item % items_.slots : item / items_.count;
    const Index number = is_across_ ? item / items_.slots : item % items_.count;
    return (slot * slot_pitch_ + items_.place(number)) % banks_;
  }

  /// The most of these items that use one bank.
  double busiest(Index begin, Index end) const {
    std::array<int, 32> uses{};
    for (Index item = begin; item < end; ++item) ++uses[bank_of(item)];
    return std::ranges::max(uses);
  }

  double counted_cycles() const {
    double cycles = 0;
    for (Index first = 0; first < sampled(); first += banks_) {
      cycles += busiest(first, std::min(first + banks_, sampled()));
    }
    return cycles;
  }

  double dealt_cycles() const { return listing_cost * busiest(0, total_) * sampled() / total_; }

  Items items_;
  Index banks_, total_, slot_pitch_;
  bool is_across_, is_free_;
};

double bank_cycles(const Plan& plan, const Pass& pass, const Tile& tile) {
  double cycles = 0;
  for (const Sweep& sweep : pass.sweeps) cycles += BankUse(plan, pass, tile, sweep).cycles();
  return cycles;
}

void deal_items(const Plan& plan, const Pass& pass, Tile& tile) {
  for (const Sweep& sweep : pass.sweeps) {
    const BankUse use(plan, pass, tile, sweep);
    tile.order_starts.push_back(use.is_better_dealt() ? std::ssize(tile.orders) : -1);
    if (tile.order_starts.back() < 0) continue;
    const Items items = items_of(plan, pass, tile, sweep.holding);
    const std::vector<std::uint16_t> order =
        use.dealt(round_up(items.slots * items.count, tile.threads));
    tile.orders.insert(tile.orders.end(), order.begin(), order.end());
  }
}

/// Tries each padding in turn for the fewest conflicts of banks.
void pad_tile(const runtime::Capabilities& device, const Plan& plan, const Pass& pass, Tile& tile) {
  const Factor& factor = plan.factors[pass.level];
  const int stages = static_cast<int>(factor.stages.size());
  std::vector<Index> paddings(stages);  // after all the values of each stage's digit
  const auto apply = [&] {
    tile.slot_pitch = 1;
    tile.stage_pitches.resize(stages);
    for (int stage = stages - 1; stage >= 0; --stage) {
      tile.stage_pitches[stage] = tile.slot_pitch;
      tile.slot_pitch = tile.slot_pitch * factor.stages[stage].radix + paddings[stage];
    }
    if (plan.method == Method::rader) ++tile.slot_pitch;
  };
  Index longest = factor.length + factor.length / 8 + 16;
  if (plan.holders == 0)
    longest = std::min(longest, tile_capacity(device, plan.precision) / tile.slots);
  apply();
  std::pair best{bank_cycles(plan, pass, tile), tile.slot_pitch};
  for (int turn = 0; turn < 2 * stages; ++turn) {
    Index& padding = paddings[(turn + 1) % stages];
    Index kept = padding;
    for (padding = 0; padding < row_bytes / place_bytes(plan); ++padding) {
      apply();
      if (tile.slot_pitch > longest) break;
      const std::pair tried{bank_cycles(plan, pass, tile), tile.slot_pitch};
      if (tried < best) kept = padding;
      best = std::min(best, tried);
    }
    padding = kept;
  }
  apply();
}

}  // namespace

Tile tile_for(const runtime::Capabilities& device, const Plan& plan, const Pass& pass,
              int narrow_inner) {
  Tile tile{.unrolls = device.is_gpu,
            .drops_unit_scales = device.backend == Backend::cuda,
            .is_mirrored = plan.is_long() && pass.has_pairs()};
  tile.slots = slot_count(device, plan, pass, tile.is_mirrored, narrow_inner);
  tile.threads = thread_count(device, plan, pass, tile.slots);
  pad_tile(device, plan, pass, tile);
  deal_items(plan, pass, tile);
  tile.bytes = (pass.sweeps.size() > 1 ? tile.slots * tile.slot_pitch : 1) * plan.point_bytes();
  if (plan.holders > 0) {
    for (const Sweep& sweep : pass.sweeps) {
      const Items items = items_of(plan, pass, tile, sweep.holding);
      tile.held = std::max<int>(tile.held, ceil_div(items.count, tile.threads) * items.radix);
    }
    const Index digits = plan.factors[0].stages[0].radix, pitch = tile.stage_pitches[0];
    const Index windows = ceil_div(digits, 2 * tile_capacity(device, plan.precision) / pitch);
    tile.window = ceil_div(digits, windows) * pitch;
    tile.bytes = tile.window * place_bytes(plan);
  }
  constexpr Index reserved_bytes = 1024;  // by CUDA, for each block
  tile.resident_blocks = static_cast<int>(std::clamp<Index>(
      std::min({device.shared_bytes_per_unit / (tile.bytes + reserved_bytes),
                device.registers_per_unit / (registers_wanted(plan, pass) * tile.threads),
                Index{device.max_threads_per_unit / tile.threads}}),
      1, plan.holders > 0 ? 1 : 16));
  // A block that is alone on its multiprocessor would leave the memory idle while it computes.
  // A line that is asked for much too early leaves the cache again.
  if (runtime::has_warps(device) && tile.resident_blocks == 1 && tile.slots == 1 &&
      !plan.is_long()) {
    const bool is_joined = pass.does(Action::read_signal) && pass.does(Action::write_signal);
    const int eighths = !is_joined ? 4 : plan.holders > 0 ? 0 : 3;
    tile.prefetch_distance = device.compute_units * eighths / 8;
  }
  return tile;
}

Digits places_of(const Factor& factor, const Tile& tile, bool is_reversed) {
  Digits places;
  for (const int stage : stages_by_weight(factor, is_reversed)) {
    places.add(factor.stages[stage].radix, tile.stage_pitches[stage]);
  }
  return places;
}

Items items_of(const Plan& plan, const Pass& pass, const Tile& tile, const Holding& holding) {
  const Factor& factor = plan.factors[pass.level];
  Items items{.slots = tile.slots,
              .count = plan.method == Method::rader ? plan.points : factor.length};
  if (holding.unit != Holding::Unit::butterfly) {
    items.element.add(items.count, 1);
    items.place = places_of(factor, tile, holding.order == Order::reversed);
    if (holding.unit == Holding::Unit::element) return items;
    items.radix = 2;
    if (tile.is_mirrored) items.slots /= 2;
    if (!tile.is_mirrored) items.count = plan.points / 2 + 1;
    return items;
  }
  // The first stage goes through the signal in order, and the others through the spectrum.
  const Stage& own = factor.stages[holding.stage];
  const bool in_spectrum = holding.stage > 0;
  items.radix = own.radix;
  items.count = factor.length / own.radix;
  items.element_step = in_spectrum ? own.spectrum_stride : own.stride;
  items.place_step = tile.stage_pitches[holding.stage];
  const Index unit = own.stride / own.span;
  for (const int index : stages_by_weight(factor, in_spectrum)) {
    if (index == holding.stage) continue;
    const Stage& stage = factor.stages[index];
    items.element.add(stage.radix, in_spectrum ? stage.spectrum_stride : stage.stride);
    items.place.add(stage.radix, tile.stage_pitches[index]);
    items.twiddle.add(stage.radix, index > holding.stage ? stage.stride / unit : 0);
  }
  return items;
}

}  // namespace warploom::fft::gpu
