// Reduce, then scan: the totals of the chunks of each line are scanned in the same way, and each
// chunk starts from the total before it. So rounding errors grow with a chunk's length, not a
// line's.
#include <algorithm>
#include <array>
#include <complex>

#include "array/algorithms/kernel_specs.hpp"
#include "array/algorithms/key_order.hpp"
#include "core/shapes.hpp"
#include "runtime/cpu/parallel.hpp"
#include "runtime/host_pass.hpp"

namespace warploom::array::algorithms {
namespace {

/// One sweep over the chunks. It writes their totals, or else their running values.
struct ScanPass {
  View input;
  View starts;  ///< if it has a buffer, where the totals start again
  Lines lines;
  Index chunk_length;
  Index chunks;
  bool totals_only;
  View carries;
  View output;
  View chunk_starts;  ///< written with the totals, if there are starts
};

template <ScanOperation Operation, class T>
T scanned(T a, T b) {
  if constexpr (is_extreme(Operation)) {
    return host_extreme < Operation == ScanOperation::minimum > (a, b);
  } else {
    return Operation == ScanOperation::product ? a * b : a + b;
  }
}

template <class T, ScanOperation Operation>
void scan_chunk(const ScanPass& pass, Index chunk_id, Index first_line, Index width) {
  const Index inner = pass.lines.inner;
  const Index chunk = chunk_id % pass.chunks;
  const Index count = std::min(pass.chunk_length, pass.lines.length - chunk * pass.chunk_length);
  const Index first =
      (chunk_id / pass.chunks * pass.lines.length + chunk * pass.chunk_length) * inner + first_line;
  const T* const input = pass.input.host_data<T>() + first;
  T* const output =
      pass.output.host_data<T>() + (pass.totals_only ? chunk_id * inner + first_line : first);
  const bool* const starts =
      pass.starts.buffer ? pass.starts.host_data<bool>() + chunk * pass.chunk_length : nullptr;
  const auto is_start = [&](Index i) { return starts != nullptr && starts[i]; };
  if (starts != nullptr && pass.totals_only && chunk_id == chunk && first_line == 0)
    pass.chunk_starts.host_data<bool>()[chunk] = std::count(starts, starts + count, true) != 0;
  // Totals are kept in place; running values build on the row before.
  const Index step = pass.totals_only ? 0 : inner;

  for (Index line = 0; line < width; ++line) {
    output[line] =
        pass.totals_only || chunk == 0 || is_start(0)
            ? input[line]
            : scanned<Operation>(
                  pass.carries.host_data<T>()[(chunk_id - 1) * inner + first_line + line],
                  input[line]);
  }
  T running = output[0];
  const auto scan_line = [&](Index stride, Index output_stride, const auto& starts_at) {
    for (Index i = 1; i < count; ++i) {
      const T next = input[i * stride];
      output[i * output_stride] = running = starts_at(i) ? next : scanned<Operation>(running, next);
    }
  };
  if (step == 1 && starts == nullptr) return scan_line(1, 1, [](Index /*i*/) { return false; });
  if (width == 1) return scan_line(inner, step, is_start);
  for (Index i = 1; i < count; ++i) {
    if (is_start(i)) {
      std::copy_n(input + i * inner, width, output + i * step);
      continue;
    }
    for (Index line = 0; line < width; ++line) {
      output[i * step + line] =
          scanned<Operation>(output[(i - 1) * step + line], input[i * inner + line]);
    }
  }
}

using ChunkScanner = void (*)(const ScanPass&, Index, Index, Index);

template <ScanOperation Operation>
ChunkScanner chunk_scanner(DType dtype) {
  if constexpr (is_extreme(Operation)) {
    if (dtype == DType::i32) return scan_chunk<std::int32_t, Operation>;
    if (dtype == DType::i64) return scan_chunk<std::int64_t, Operation>;
  } else {
    if (dtype == DType::c64) return scan_chunk<std::complex<float>, Operation>;
    if (dtype == DType::c128) return scan_chunk<std::complex<double>, Operation>;
  }
  if (dtype == DType::f32) return scan_chunk<float, Operation>;
  if (dtype == DType::f64) return scan_chunk<double, Operation>;
  return item_size(dtype) == 4 ? scan_chunk<std::uint32_t, Operation>
                               : scan_chunk<std::uint64_t, Operation>;
}

void scan_on_host(runtime::Queue& queue, const ScanPass& pass, ScanOperation operation) {
  using enum ScanOperation;
  constexpr std::array scanners{chunk_scanner<sum>, chunk_scanner<product>, chunk_scanner<minimum>,
                                chunk_scanner<maximum>};
  const ChunkScanner scan = scanners[static_cast<int>(operation)](pass.input.dtype);
  const Index inner = pass.lines.inner;
  const Index width = std::min<Index>(inner, 1024);
  const Index strips = ceil_div(inner, width);
  const Index grain = ceil_div(Index{1} << 15, width * pass.chunk_length);
  runtime::parallel_for(
      pass.lines.outer * pass.chunks * strips, grain, [&](Index begin, Index end) {
        for (Index task = begin; task < end; ++task) {
          const Index first_line = task % strips * width;
          scan(pass, task / strips, first_line, std::min(width, inner - first_line));
        }
      });
  queue.count_launch();
}

void keep_for_replay(ScanPass& pass, runtime::Capture& capture) {
  for (View* view : {&pass.input, &pass.starts, &pass.carries, &pass.output, &pass.chunk_starts})
    array::keep_for_replay(*view, capture);
}

void run_scan_pass(runtime::Queue& queue, const ScanPlan& plan, const ScanPass& pass,
                   const Scan& scan) {
  if (queue.is_cpu()) return runtime::run_host_pass(queue, scan_on_host, pass, scan.operation);
  const Index owners = pass.lines.outer * pass.chunks * pass.lines.inner;
  runtime::Arguments arguments;
  arguments.add(*pass.input.buffer)
      .add(pass.input.offset)
      .add(*pass.carries.buffer)
      .add(*pass.output.buffer);
  arguments.add(pass.lines.outer).add(pass.lines.length).add(pass.lines.inner);
  arguments.add(pass.chunk_length).add(pass.chunks).add(int{pass.totals_only});
  for (const View* marks : {&pass.starts, &pass.chunk_starts})
    arguments.add(*(marks->buffer ? *marks : pass.input).buffer);
  queue.launch(queue.kernel(scan_spec(plan, scan)),
               {.blocks = {plan.items > 0 ? owners : ceil_div(owners, plan.threads), 1, 1},
                .threads = {plan.threads, 1, 1}},
               arguments);
}

View allocate_totals(runtime::Queue& queue, const Scan& scan, const Lines& lines) {
  const Index count = lines.outer * lines.length * lines.inner;
  if (!scan.is_extended()) return allocate_view(queue, {count}, scan.dtype);
  // A value and an i64, each padded to the size of the wider.
  return allocate_view(queue, {count, item_size(scan.dtype) > 8 ? 4 : 2}, DType::u64);
}

View scan_in_chunks(runtime::Queue& queue, const runtime::Capabilities& device, const Scan& scan,
                    const View& input, const View& starts, const Lines& lines) {
  View output = allocate_view(queue, input.shape, input.dtype);
  if (element_count(input.shape) == 0) return output;
  const ScanPlan plan = plan_scan(device, scan, lines);
  const Index chunks = ceil_div(lines.length, plan.chunk_length);
  // A pass needs no shapes, and copying them would allocate.
  const auto bare = [](const View& view) {
    return View{view.buffer, view.offset, {}, {}, view.dtype};
  };
  // A line's first chunk reads no carry.
  ScanPass pass{bare(input), bare(starts), lines, plan.chunk_length, chunks, true, bare(input)};
  if (chunks > 1) {
    const Lines of_chunks{lines.outer, chunks, lines.inner};
    pass.output = allocate_totals(queue, scan, of_chunks);
    if (scan.is_segmented) pass.chunk_starts = allocate_view(queue, {chunks}, DType::boolean);
    run_scan_pass(queue, plan, pass, scan);
    pass.carries =
        scan_in_chunks(queue, device, {scan.dtype, scan.operation, true, scan.is_segmented},
                       pass.output, pass.chunk_starts, of_chunks);
  }
  pass.totals_only = false;
  pass.output = bare(output);
  run_scan_pass(queue, plan, pass, scan);
  return output;
}

}  // namespace

View scan_lines(runtime::Queue& queue, const View& input, const Lines& lines,
                ScanOperation operation, const View& starts) {
  const Scan scan{input.dtype, operation, false, starts.buffer != nullptr};
  return runtime::within_block_limits(
      queue.capabilities(), [&](const runtime::Capabilities& device) {
        return scan_in_chunks(queue, device, scan, input, starts, lines);
      });
}

}  // namespace warploom::array::algorithms
