#include "fft/gpu/launch.hpp"

#include <fmt/format.h>

#include <optional>
#include <span>
#include <string>

#include "core/bounded_cache.hpp"
#include "core/dtypes.hpp"
#include "fft/gpu/source.hpp"
#include "fft/tables.hpp"
#include "runtime/block_limits.hpp"
#include "runtime/support/fork.hpp"

namespace warploom::fft::gpu {
namespace {

using wl_i64 = Index;
#include "fft/kernels/job.h"

bool has_aligned_pairs(const Batch& batch, const Lines& lines) {
  return lines.buffer && lines.dtype == batch.plan().precision && lines.along == 1 &&
         lines.buffer->alignment >= batch.plan().point_bytes() && lines.offset % 2 == 0 &&
         (batch.outer == 1 || lines.outer % 2 == 0) && (batch.inner == 1 || lines.inner % 2 == 0);
}

/// The source or the target as complex points, if it can be the workspace. `dtype` is the one that
/// it would have without a hook.
std::optional<Lines> as_work(const Batch& batch, const Lines& lines, DType dtype) {
  // One array can be all three only if the source and the result have the same order.
  const bool reorders_in_place = !batch.second && batch.source.buffer == batch.target.buffer &&
                                 batch.source.offset == batch.target.offset;
  if (!works_in_result(batch) || reorders_in_place || lines.dtype != dtype) return std::nullopt;
  if (is_complex(dtype)) return lines;
  if (!has_aligned_pairs(batch, lines)) return std::nullopt;
  return Lines{lines.buffer,   batch.plan().complex_dtype(), lines.offset / 2, lines.outer / 2, 1,
               lines.inner / 2};
}

/// The workspace of a long transform, with no buffer if it needs one of its own.
struct Workspace {
  Lines lines;
  bool is_source = false;
};

Workspace work_of(const Batch& batch) {
  if (const auto target = as_work(batch, batch.target, batch.last().result_dtype()))
    return {*target};
  if (batch.owns_source && !batch.first.is_padded()) {
    if (const auto source = as_work(batch, batch.source, batch.first.source_dtype()))
      return {*source, true};
  }
  const Plan& plan = batch.plan();
  return {{nullptr, plan.complex_dtype(), 0, plan.work_size() * batch.inner, batch.inner, 1}};
}

/// A batch's passes and their tiles on one kind of device.
struct Schedule {
  runtime::KernelKey key;
  Route route;
  std::vector<Pass> passes;
  std::vector<Tile> tiles;
};

std::shared_ptr<const Schedule> schedule_for(const runtime::Capabilities& device,
                                             const Batch& batch) {
  using Shared = std::shared_ptr<const Schedule>;
  // Never destroyed: a global's destructor may call this.
  static auto* const recent =
      new BoundedCache<std::string, Shared, std::hash<std::string>, runtime::ForkSafeMutex>(256);
  const Route route = route_of(batch, work_of(batch).is_source);
  const int narrow_inner = device.is_gpu && batch.inner < 8 ? static_cast<int>(batch.inner) : 1;
  runtime::KernelKey key = batch.plan().key;
  key.add(route).add(narrow_inner).add(device.backend).add(device.model);
  key.add(device.max_threads_per_block).add(device.shared_bytes_per_block);
  return recent->get(key.bytes(), [&] {
    Schedule schedule{key, route, passes_of(batch.plan(), route)};
    for (const Pass& pass : schedule.passes) {
      schedule.tiles.push_back(tile_for(device, batch.plan(), pass, narrow_inner));
    }
    return std::make_shared<const Schedule>(std::move(schedule));
  });
}

/// The lines that go through all the passes together.
struct Piece {
  Index outer, inner;
  Index first_outer = 0, first_inner = 0;
};

/// See `wave_start`.
bool reshapes_in_place(const Batch& batch) {
  return !batch.second && !batch.first.keeps_form() && batch.source.buffer == batch.target.buffer &&
         batch.source.offset == 0 && batch.target.offset == 0;
}

/// A workspace serves a part of the batch at a time where the whole could pass the data's size: if
/// it holds real numbers as complex ones, or stands beside the array between two axes.
Piece first_piece(const Batch& batch) {
  constexpr Index busy_bytes = 32 << 20;  // a piece of this size still fills a GPU
  const Plan& plan = batch.plan();
  const bool is_widened = plan.kind != Kind::complex && !plan.is_packed;
  if (!plan.is_long() || work_of(batch).lines.buffer || !(is_widened || batch.has_other_axes)) {
    return {batch.outer, batch.inner};
  }
  const Index bytes = batch.outer * plan.work_size() * batch.inner * plan.point_bytes();
  const Index pieces = std::clamp<Index>(bytes / busy_bytes, 2, 8);
  if (batch.outer >= (batch.inner < 16 * pieces ? 2 : pieces) || reshapes_in_place(batch)) {
    return {std::min(ceil_div(batch.outer, pieces), std::max<Index>(batch.outer / 2, 1)),
            batch.inner};
  }
  const Index whole_rows = batch.inner * batch.outer / pieces / 16 * 16;  // of a tile
  return {1, whole_rows > 0 ? whole_rows : std::max<Index>(batch.inner / 2, 1)};
}

/// What the blocks of a pass share.
Index count_of(const Plan& plan, const Piece& piece, const Pass& pass, const Tile& tile) {
  const Index parts = kept_parts(plan, pass.level);
  return piece.outer * (tile.is_mirrored ? parts / 2 + 1 : parts) * piece.inner;
}

Variant variant_of(const Batch& batch, const Pass& pass, const Tile& tile) {
  const Plan& plan = batch.plan();
  const bool moves_pairs = plan.kind == Kind::real && plan.is_packed;
  Variant variant{.is_sine = batch.first.is_sine,
                  .work_is_dense = plan.is_long() && work_of(batch).lines.along == 1,
                  .counts_in_64_bits =
                      count_of(plan, {batch.outer, batch.inner}, pass, tile) >= Index{1} << 31};
  if (pass.reads_source()) {
    const Lines written = pass.writes_target() ? batch.target : work_of(batch).lines;
    variant.is_in_place = batch.source.buffer && batch.source.buffer == written.buffer;
    variant.is_padded = batch.first.is_padded();
    variant.source_is_real = !is_complex(batch.first.source_dtype());
    variant.source_is_dense = batch.source.along == 1;
    variant.source_has_aligned_pairs =
        moves_pairs && batch.first.given % 2 == 0 && has_aligned_pairs(batch, batch.source);
  }
  variant.scales_bridge = batch.second && (batch.first.scale != 1 || !tile.drops_unit_scales);
  if (pass.writes_target()) {
    variant.scales_result = batch.last().scale != 1 || !tile.drops_unit_scales;
    variant.result_is_real = !is_complex(batch.last().result_dtype());
    variant.target_is_dense = batch.target.along == 1;
    variant.target_has_aligned_pairs =
        moves_pairs && variant.result_is_real && has_aligned_pairs(batch, batch.target);
  }
  return variant;
}

PassHooks hooks_of(const Batch& batch, const Pass& pass) {
  const bool bridges =
      pass.does(Action::bridge) || pass.does(Action::bridge_bins) || pass.does(Action::bridge_half);
  return {pass.reads_source() ? batch.prologue : nullptr, bridges ? batch.bridge : nullptr,
          pass.writes_target() ? batch.epilogue : nullptr};
}

runtime::KernelSpec pass_spec(const Batch& batch, const Schedule& schedule, std::size_t index) {
  const Pass& pass = schedule.passes[index];
  const Tile& tile = schedule.tiles[index];
  return spec_of(batch.plan(), schedule.route, pass, tile, variant_of(batch, pass, tile),
                 hooks_of(batch, pass));
}

const runtime::Kernel& pass_kernel(runtime::Queue& queue, const Batch& batch,
                                   const Schedule& schedule, std::size_t index) {
  const Pass& pass = schedule.passes[index];
  runtime::KernelKey key = schedule.key;
  key.add(index).add(variant_of(batch, pass, schedule.tiles[index]));
  for (const array::Hook* hook : hooks_of(batch, pass)) {
    if (hook != nullptr) hook->add_to_key(key);
  }
  return queue.kernel(key, [&] { return pass_spec(batch, schedule, index); });
}

runtime::Arguments arguments_of(const Batch& batch, const Piece& piece, const Pass& pass,
                                const Tile& tile, const Lines& work, const runtime::Buffer& table,
                                const runtime::Buffer& orders) {
  const auto addressing = [](const Lines& lines) {
    return Addressing{lines.offset, lines.outer, lines.along, lines.inner};
  };
  runtime::Arguments arguments;
  // The target stands in for a buffer that is not used.
  for (const Lines* lines : {&batch.source, &work, &batch.target}) {
    arguments.add(*(lines->buffer ? lines : &batch.target)->buffer);
  }
  arguments.add(table).add(orders).add(Job{
      count_of(batch.plan(), piece, pass, tile), piece.inner, piece.first_outer, piece.first_inner,
      batch.first.given, addressing(batch.source), addressing(work), addressing(batch.target)});
  for (const double number : {batch.last().scale, batch.first.scale, batch.first.first_weight}) {
    if (batch.plan().precision == DType::f32) {
      arguments.add(static_cast<float>(number));
    } else {
      arguments.add(number);
    }
  }
  for (const array::Hook* hook : hooks_of(batch, pass)) {
    if (hook != nullptr) hook->add_arguments(arguments);
  }
  return arguments;
}

/// A batch's kernels, tables and workspace.
class Launcher {
 public:
  Launcher(runtime::Queue& queue, const runtime::Capabilities& device, const Batch& batch)
      : queue_(queue),
        batch_(batch),
        plan_(batch.plan()),
        schedule_(schedule_for(device, batch)),
        work_(plan_.is_long() ? work_of(batch).lines : batch.target),
        borrows_work_(plan_.is_long() && work_.buffer),
        most_(first_piece(batch)) {
    // The kernels compile together, and while the table is made.
    kernels_.reserve(schedule_->passes.size());
    for (std::size_t i = 0; i < schedule_->passes.size(); ++i)
      kernels_.push_back(&pass_kernel(queue, batch, *schedule_, i));
    if (!work_.buffer) {
      work_.outer = plan_.work_size() * most_.inner;
      work_.along = most_.inner;
      work_.buffer = queue.allocate(most_.outer * work_.outer * plan_.point_bytes());
    }
    table_ = table_of(queue, plan_);
    orders_.assign(kernels_.size(), table_);
    for (std::size_t i = 0; i < orders_.size(); ++i) {
      const std::span bytes = std::as_bytes(std::span(schedule_->tiles[i].orders));
      if (bytes.empty()) continue;
      orders_[i] = queue.table(runtime::KernelKey(schedule_->key).add(i),
                               [&] { return std::vector(bytes.begin(), bytes.end()); });
    }
  }

  /// Throws now what a launch would throw later.
  void await_kernels() const {
    for (std::size_t i = 0; i < kernels_.size(); ++i) {
      const int limit = kernels_[i]->compiled().max_threads_per_block;
      const int threads = schedule_->tiles[i].threads;
      if (threads <= limit) continue;
      throw runtime::BlockTooLarge(
          fmt::format("launch: a transform needs blocks of {} threads, but is given {}", threads,
                      limit),
          limit);
    }
  }

  void launch() const {
    // A failure must leave a user's array as it was, and the source for another try.
    if (borrows_work_) await_kernels();
    for (Index turn = 0; turn < ceil_div(batch_.outer, most_.outer); ++turn) {
      const Index outer = wave_start(batch_.first, batch_.outer, most_.outer, turn);
      for (Index inner = 0; inner < batch_.inner; inner += most_.inner) {
        launch_piece({std::min(most_.outer, batch_.outer - outer),
                      std::min(most_.inner, batch_.inner - inner), outer, inner});
      }
    }
  }

 private:
  void launch_piece(const Piece& piece) const {
    Lines work = work_;
    if (!borrows_work_) work.offset = -(piece.first_outer * work.outer + piece.first_inner);
    for (std::size_t i = 0; i < kernels_.size(); ++i) {
      const Pass& pass = schedule_->passes[i];
      const Tile& tile = schedule_->tiles[i];
      const Index blocks =
          ceil_div(count_of(plan_, piece, pass, tile), tile.slots / (tile.is_mirrored ? 2 : 1));
      queue_.launch(
          *kernels_[i],
          {.blocks = {blocks, 1, 1}, .threads = {tile.threads, 1, 1}, .shared_bytes = tile.bytes},
          arguments_of(batch_, piece, pass, tile, work, *table_, *orders_[i]));
    }
  }

  runtime::Queue& queue_;
  const Batch& batch_;
  const Plan& plan_;
  std::shared_ptr<const Schedule> schedule_;
  Lines work_;
  bool borrows_work_;
  Piece most_;
  std::vector<const runtime::Kernel*> kernels_;
  runtime::BufferPtr table_;
  std::vector<runtime::BufferPtr> orders_;
};

}  // namespace

bool works_in_result(const Batch& batch) {
  const Plan& plan = batch.plan();
  return plan.is_long() && plan.method == Method::direct &&
         (plan.kind == Kind::complex || (plan.kind == Kind::real && plan.is_packed));
}

void launch(runtime::Queue& queue, const Batch& batch) {
  runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
    Launcher(queue, device, batch).launch();
  });
}

void rehearse(runtime::Queue& queue, const Batch& batch) {
  runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
    Launcher(queue, device, batch).await_kernels();
  });
}

std::vector<runtime::KernelSpec> specs_of(const runtime::Capabilities& device, const Batch& batch) {
  const std::shared_ptr<const Schedule> schedule = schedule_for(device, batch);
  std::vector<runtime::KernelSpec> specs(schedule->passes.size());
  for (std::size_t i = 0; i < specs.size(); ++i) specs[i] = pass_spec(batch, *schedule, i);
  return specs;
}

}  // namespace warploom::fft::gpu
