// All the transforms of one type `Lane`, for one instruction set. A vector's lanes hold different
// lines, or different parts of one long line, so no butterfly ever crosses lanes.

/// A complex number in memory.
struct Entry {
  Lane x, y;
};

using Position = Index;
using product::cpu::Scratch;

/// What kernels/ends.h reads of a transform.
struct Form {
  explicit Form(const LinesTask& task) : Form(task.transform, *task.transform.plan, task.table) {}

  int kind;
  bool is_sine, is_packed;
  Index length, points, given;
  Roots pair_roots, shift_roots;
  Lane scale, first_weight;
  const Entry* table;

 private:
  Form(const Transform& transform, const Plan& plan, const void* entries)
      : kind(static_cast<int>(plan.kind)),
        is_sine(transform.is_sine),
        is_packed(plan.is_packed),
        length(plan.length),
        points(plan.points),
        given(transform.given),
        pair_roots(plan.pair_roots),
        shift_roots(plan.shift_roots),
        scale(static_cast<Lane>(transform.scale)),
        first_weight(static_cast<Lane>(transform.first_weight)),
        table(static_cast<const Entry*>(entries)) {}
};

HWY_INLINE const std::int32_t* integers_at(const Form& form, Index offset) {
  return reinterpret_cast<const std::int32_t*>(form.table + offset);
}

/// Lines in memory, of `width` numbers to an element. The strides count numbers.
struct Strip {
  Lane* data;
  Index width, along, across;

  Strip shifted(Index numbers) const { return {data + numbers, width, along, across}; }
  Strip from(Index line) const { return shifted(line * across); }
};

// clang-format off
namespace vectors {
using Tag = hn::ScalableTag<Lane>;
constexpr Index lane_count = hn::MaxLanes(Tag());
#include "fft/cpu/numbers.h"
#include "fft/cpu/stages.h"
#include "fft/cpu/moves.h"
#include "fft/cpu/bundles.h"
#include "fft/cpu/side_by_side.h"
#include "fft/cpu/pairs.h"
}  // namespace vectors

namespace scalars {
using Tag = hn::CappedTag<Lane, 1>;
#include "fft/cpu/numbers.h"
#include "fft/cpu/long_line.h"
}  // namespace scalars
// clang-format on

/// See `wave_start`.
inline void reshape_in_place(const LinesTask& task) {
  const Transform& transform = task.transform;
  const Index work_size = 2 * transform.plan->work_size();
  // A line's workspace may be a little larger than the line, so a wave is never all of several.
  const Index per_wave = std::clamp<Index>(ceil_div(runtime::thread_count(), task.inner), 1,
                                           std::max<Index>(task.outer * 7 / 8, 1));
  const runtime::BufferPtr workspace =
      task.queue.allocate(per_wave * task.inner * work_size * Index{sizeof(Lane)});
  for (Index turn = 0; turn < ceil_div(task.outer, per_wave); ++turn) {
    const Index first = wave_start(transform, task.outer, per_wave, turn);
    const auto strip = [&](const HostLines& lines, DType dtype, Index line) {
      const Index width = is_complex(dtype) ? 2 : 1;
      const Index start =
          (first + line / task.inner) * lines.outer + line % task.inner * lines.inner;
      return Strip{static_cast<Lane*>(lines.data) + start * width, width, lines.along * width, 0};
    };
    const Index lines = std::min(per_wave, task.outer - first) * task.inner;
    for (const auto step : {&scalars::LongLine::start, &scalars::LongLine::finish}) {
      runtime::parallel_for(
          lines, ceil_div(16384, transform.plan->size), [&](Index begin, Index end) {
            for (Index i = begin; i < end; ++i) {
              const scalars::LongLine line(task, strip(task.source, transform.source_dtype(), i),
                                           strip(task.target, transform.result_dtype(), i),
                                           static_cast<Lane*>(workspace->handle) + i * work_size);
              (line.*step)();
              runtime::check_interrupt();
            }
          });
    }
  }
}

inline void transform_all(const LinesTask& task) {
  const Plan& plan = *task.transform.plan;
  if (task.source.data == task.target.data && !task.transform.keeps_form()) {
    return reshape_in_place(task);
  }
  const vectors::Bundling bundling(task);
  const Index points = plan.size * bundling.most_lines(), bytes = points * plan.point_bytes();
  // That pays if the lines are not in the cache, and a few bundles of them fit there.
  const bool prefetches = bundling.has_whole_lines() && bundling.count() * bytes > 1 << 20 &&
                          plan.size >= 5 && bytes <= 128 << 10;
  const bool works_in_source = scalars::LongLine::works_in_source(task);
  runtime::parallel_for(bundling.count(), ceil_div(16384, points), [&](Index begin, Index end) {
    runtime::InterruptPacer pacer;
    runtime::BufferPtr workspace;
    std::optional<vectors::SideBySide> side_by_side;
    if (!plan.is_long()) {
      side_by_side.emplace(task, bundling);
    } else if (!works_in_source && !scalars::LongLine::works_in_target(task)) {
      workspace = task.queue.allocate(plan.work_size() * plan.point_bytes());
    }
    bundling.for_each(begin, end, [&](const vectors::Bundle& bundle, Index later) {
      if (plan.is_long()) {
        Lane* const borrowed = works_in_source ? bundle.source.data : bundle.target.data;
        const scalars::LongLine line(task, bundle.source, bundle.target,
                                     workspace ? static_cast<Lane*>(workspace->handle) : borrowed);
        line.start();
        line.finish();
      } else {
        side_by_side->transform(bundle, prefetches ? later : 0);
      }
      pacer.advance(16 * points);
    });
  });
}
