#include "filter/gpu/resample.hpp"

#include <algorithm>

#include "core/shapes.hpp"
#include "filter/gpu/launching.hpp"
#include "runtime/block_limits.hpp"

namespace warploom::filter::gpu {
namespace {

template <class Coordinate>
void add_affine(runtime::Arguments& arguments, const AffineMap& map) {
  std::vector<Coordinate> numbers;
  for (const std::vector<double>* part : {&map.offsets, &map.matrix, &map.shifts}) {
    numbers.insert(numbers.end(), part->begin(), part->end());
  }
  arguments.add_bytes(numbers.data(), numbers.size() * sizeof(Coordinate));
}

struct ResultTile {
  static constexpr int items = 4;
  int threads, columns, rows;

  ResultTile(const runtime::Capabilities& device, const ResultMatrix& results)
      : threads(runtime::block_threads(device, device.is_gpu ? 256 : 32)),
        columns(results.rows < 8 ? threads : std::min(threads, 32)),
        rows(threads / columns * items) {}
};

const array::View& given_points(const Resampling& job) {
  return job.coordinates != nullptr ? *job.coordinates : job.source;
}

/// All of the spec but its hook.
runtime::KernelSpec resampling_definitions(const runtime::Capabilities& device,
                                           const Resampling& job) {
  const Spline& spline = job.spline;
  const ResultMatrix results(job.target.shape);
  const ResultTile tile(device, results);
  const int rank = static_cast<int>(job.source.shape.size());
  const Index taps = spline.taps(rank);
  const bool is_huge =
      std::max(element_count(job.source.shape), element_count(job.target.shape)) >= 1 << 28;
  runtime::KernelSpec spec{.file = "filter/kernels/resample.cl", .entry = "resample"};
  spec.define("POSITION_TYPE", is_huge ? "wl_i64" : "int")
      .define("COORDINATE", device.has_f64 ? "double" : "float")
      .define("SOURCE", type_name(job.source.dtype))
      .define("GIVEN", type_name(given_points(job).dtype))
      .define("IS_GIVEN", job.coordinates != nullptr)
      .define("HAS_SHIFTS", std::ranges::any_of(job.map.shifts, [](double x) { return x != 0; }))
      .define("RANK", rank)
      .define("RESULT_RANK", std::ssize(job.target.shape))
      .define("ROW_AXES", results.row_axes)
      .define("ORDER", spline.order)
      .define("MODE", static_cast<int>(spline.mode))
      .define("INTERPOLATED", spline.interpolated)
      .define("PAD", spline.pad)
      .define("TAPS", taps)
      .define("TAP_LOOP", device.is_gpu && taps <= 64 ? "WL_UNROLL" : "WL_NO_UNROLL")
      .define("TILE_COLUMNS", tile.columns)
      .define("THREAD_ROWS", tile.threads / tile.columns)
      .define("ITEMS", ResultTile::items);
  return spec;
}

void launch_resampling(runtime::Queue& queue, const runtime::Capabilities& device,
                       const Resampling& job) {
  const Spline& spline = job.spline;
  const ResultMatrix results(job.target.shape);
  const ResultTile tile(device, results);
  require_loop_turns("interpolation", device,
                     spline.taps(static_cast<int>(job.source.shape.size())) * ResultTile::items);
  const Hooks hooks{.epilogue = job.epilogue};
  runtime::KernelKey key(resampling_definitions(device, job));
  hooks.add_to_key(key.add(spline.dtype));

  runtime::Arguments arguments;
  for (const array::View* view : {&job.source, &job.target, &given_points(job)}) {
    arguments.add(*view->buffer).add(view->offset);
  }
  Shape extents = job.source.shape;
  extents.insert(extents.end(), job.target.shape.begin(), job.target.shape.end());
  arguments.add_bytes(extents.data(), extents.size() * sizeof(Index));
  (device.has_f64 ? add_affine<double> : add_affine<float>)(arguments, job.map);
  const Index across = ceil_div(results.columns, tile.columns);
  arguments.add(results.rows).add(results.columns).add(static_cast<std::uint32_t>(across));
  add_scalar(arguments, spline.outside, spline.dtype);
  hooks.add_arguments(arguments);
  queue.launch(queue.kernel(key, [&] { return resampling_spec(device, job); }),
               {.blocks = {ceil_div(results.rows, tile.rows) * across, 1, 1},
                .threads = {tile.threads, 1, 1}},
               arguments);
}

}  // namespace

runtime::KernelSpec resampling_spec(const runtime::Capabilities& device,
                                    const Resampling& resampling) {
  return Hooks{.epilogue = resampling.epilogue}.added_to(resampling_definitions(device, resampling),
                                                         resampling.spline.dtype);
}

void resample(runtime::Queue& queue, const Resampling& resampling) {
  runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
    launch_resampling(queue, device, resampling);
  });
}

}  // namespace warploom::filter::gpu
