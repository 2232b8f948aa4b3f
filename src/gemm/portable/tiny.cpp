#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

#include "gemm/portable/access.hpp"
#include "gemm/portable/families.hpp"
#include "gemm/portable/model.hpp"

namespace warploom::product::portable {
namespace {

constexpr Index max_tiny_extent = 64;
// Every shape is a compilation, which only a large batch repays.
constexpr Index min_tiny_batch = 512;

/// How a block's items of one matrix are copied.
struct Items {
  bool by_rows, dense;
  int count;  ///< 1 for a matrix that the whole batch shares
  int pack_bytes, bytes;
};

/// The parameters of kernels/tiny.cl, and what follows from them.
struct ItemGrouping {
  int items, thread_m, thread_n;
  int parts, threads;
  Items a, b, c;
  Index b_start, shared_bytes;
};

Items make_items(const MatrixStrides& layout, Index rows, Index columns, DType dtype, int items,
                 bool by_rows) {
  const Index size = rows * columns;
  const int count = layout.batch_stride == 0 ? 1 : items;
  const bool dense = (rows == 1 || layout.row_stride == (by_rows ? columns : 1)) &&
                     (columns == 1 || layout.column_stride == (by_rows ? 1 : rows)) &&
                     (count == 1 || layout.batch_stride == size);
  const int bytes = static_cast<int>(count * size) * bytes_of(dtype);
  const Index advance = items * layout.batch_stride * bytes_of(dtype);
  const int widest = std::gcd(static_cast<int>(std::gcd(advance, layout.alignment)), bytes);
  return {by_rows, dense, count, dense ? std::max(widest, bytes_of(dtype)) : bytes_of(dtype),
          bytes};
}

ItemGrouping make_packing(const Problem& problem, int items, int thread_m, int thread_n) {
  ItemGrouping packing{items, thread_m, thread_n};
  packing.parts = static_cast<int>(ceil_div(problem.m, thread_m) * ceil_div(problem.n, thread_n));
  packing.threads = static_cast<int>(round_up(items * packing.parts, 32));
  packing.a = make_items(problem.a, problem.m, problem.k, problem.dtype, items,
                         lies_by_rows(problem.a, problem.m, problem.k));
  packing.b = make_items(problem.b, problem.k, problem.n, problem.dtype, items,
                         lies_by_rows(problem.b, problem.k, problem.n));
  packing.c = make_items(problem.c, problem.m, problem.n, problem.output_dtype, items, true);
  packing.b_start = round_up(packing.a.bytes, 16);
  packing.shared_bytes =
      std::max<Index>(packing.b_start + packing.b.bytes, packing.c.dense ? packing.c.bytes : 0);
  return packing;
}

bool copies_asynchronously(const Items& items, const runtime::Capabilities& device) {
  return device.backend == Backend::cuda && device.compute_capability >= 80 &&
         items.pack_bytes >= 4;
}

ItemGrouping packing_of(const Problem& problem, const Config& config) {
  return make_packing(problem, config["items"], config["thread_m"], config["thread_n"]);
}

/// How many steps of k are unrolled together: a divisor of k.
int unrolled_steps(const Problem& problem, const ItemGrouping& packing,
                   const runtime::Capabilities& device) {
  const int step_cost = packing.thread_m * packing.thread_n * (is_complex(problem.dtype) ? 4 : 1);
  int steps = device.is_gpu ? std::clamp(400 / step_cost, 1, static_cast<int>(problem.k)) : 1;
  while (problem.k % steps != 0) --steps;
  return steps;
}

/// The accesses to shared memory of a warp in one step of k, or in storing its sums.
struct SharedUse {
  double instructions, cycles;
};

/// Each thread takes `count` elements, in runs of `run` adjacent ones. `place` gives the element
/// where a thread starts. Threads that want different words of one bank take turns.
template <class Place>
SharedUse shared_use(double count, Index run, int size, const Place& place) {
  const int bytes = std::max(static_cast<int>(std::gcd<Index>(run * size, 16)), size);
  const int word = std::max(bytes, 4);
  Index words[32];
  for (int lane = 0; lane < 32; ++lane) words[lane] = place(lane) * size / word;
  // Lanes are served 128 bytes' worth at a time, or twice as many if they come in equal pairs.
  const auto paired = [&](int distance) {
    return std::ranges::all_of(std::views::iota(0, 32),
                               [&](int lane) { return words[lane] == words[lane ^ distance]; });
  };
  const int banks = 128 / word;
  const int together = std::min(paired(1) || paired(2) ? 2 * banks : banks, 32);
  int cycles = 0;
  for (Index* first = words; first != words + 32; first += together) {
    std::sort(first, first + together);
    int turns[32] = {};
    for (const Index* each = first; each != first + together; ++each) {
      if (each == first || *each != each[-1]) ++turns[*each % banks];
    }
    cycles += std::ranges::max(turns);
  }
  const double instructions = count * size / bytes;
  return {instructions, instructions * cycles};
}

Work tiny_work(const Problem& problem, const ItemGrouping& packing,
               const runtime::Capabilities& device) {
  const Index m = problem.m, n = problem.n, k = problem.k;
  const int size = bytes_of(problem.dtype), thread_m = packing.thread_m,
            thread_n = packing.thread_n;
  const Index parts_n = ceil_div(n, thread_n), steps = unrolled_steps(problem, packing, device);
  const auto item = [&](int lane, const Items& items) {
    return items.count == 1 ? 0 : lane / packing.parts;
  };
  const auto row = [&](int lane) { return lane % packing.parts / parts_n * thread_m; };
  const auto column = [&](int lane) { return lane % parts_n * thread_n; };
  const Index run_m = m % thread_m == 0 ? thread_m : 1, run_n = n % thread_n == 0 ? thread_n : 1;
  const SharedUse a = shared_use(thread_m, packing.a.by_rows ? steps : run_m, size, [&](int lane) {
    return item(lane, packing.a) * m * k + row(lane) * (packing.a.by_rows ? k : 1);
  });
  const SharedUse b = shared_use(thread_n, packing.b.by_rows ? run_n : steps, size, [&](int lane) {
    return item(lane, packing.b) * k * n + column(lane) * (packing.b.by_rows ? 1 : k);
  });
  const int sums = thread_m * thread_n;
  const SharedUse c = shared_use(sums, run_n, bytes_of(problem.output_dtype), [&](int lane) {
    return (item(lane, packing.c) * m + row(lane)) * n + column(lane);
  });

  const double step_issues = sums * multiply_add_issues(problem.dtype, device) + a.instructions +
                             b.instructions + (size < 4 ? thread_m + thread_n : 0);
  Work work{.blocks = static_cast<double>(ceil_div(problem.batch, packing.items)),
            .threads = packing.threads,
            .shared_bytes = packing.shared_bytes,
            .round_issues = 60 + static_cast<double>(k) * step_issues + sums + c.instructions,
            .round_shared_cycles = static_cast<double>(k) * (a.cycles + b.cycles) + c.cycles};
  int held_bytes = 0;
  for (const Items* items : {&packing.a, &packing.b, &packing.c}) {
    const auto copies =
        static_cast<int>(ceil_div(items->bytes / items->pack_bytes, packing.threads));
    work.round_issues += copies * (items->dense ? 5 : 20);
    work.round_shared_cycles += copies * std::max(items->pack_bytes, 4) / 2.0;
    if (items == &packing.c || copies_asynchronously(*items, device)) continue;
    held_bytes += copies * std::max(items->pack_bytes, 4);
  }
  const int number_bytes = bytes_of(accumulator_dtype(problem.dtype));
  // A compiler that is short of registers spaces the loads out, and waits for each few.
  const double waits = std::ceil(std::max(held_bytes, 1) / 256.0);
  work.rounds = waits;
  work.round_issues /= waits;
  work.round_shared_cycles /= waits;
  work.registers = 20 + std::max(held_bytes, (sums + 3 * (thread_m + thread_n)) * number_bytes) / 4;
  const auto waste = [&](const Items& items, const MatrixStrides& layout, Index rows, Index columns,
                         DType dtype) {
    return items.dense ? 1
                       : 1.1 * access_along(items.by_rows, layout, rows, columns, dtype, 1).waste;
  };
  const double a_waste = waste(packing.a, problem.a, m, k, problem.dtype);
  const double b_waste = waste(packing.b, problem.b, k, n, problem.dtype);
  work.memory_bytes = traffic_bytes(problem, 1, a_waste, b_waste, 1);
  work.cached_bytes = work.memory_bytes;
  if (!packing.c.dense) work.scattered_stores = static_cast<double>(problem.batch * m * n);
  return work;
}

/// Extents of a thread's part that cut `extent` with little left over.
std::vector<int> part_extents(Index extent) {
  std::vector<int> extents;
  for (int part = 1; part <= std::min<Index>(extent, 8); ++part) {
    if (8 * (round_up(extent, part) - extent) <= extent) extents.push_back(part);
  }
  return extents;
}

double tiny_seconds(const Problem& problem, const Work& work, const runtime::Capabilities& device,
                    const tuning::Costs& costs) {
  return (bytes_of(problem.dtype) < 8 ? costs["tiny.time_factor"]
                                      : costs["tiny.wide_time_factor"]) *
         estimate_seconds(work, device, costs);
}

class Tiny final : public Family {
 public:
  std::string_view name() const override { return "tiny"; }

  std::vector<Candidate> candidates(const Problem& problem,
                                    const runtime::Capabilities& device) const override {
    std::vector<Candidate> found;
    if (problem.batch < min_tiny_batch || !has_whole_sums(problem) ||
        std::max({problem.m, problem.n, problem.k}) > max_tiny_extent)
      return found;
    const int max_sums = device.is_gpu ? 256 / bytes_of(accumulator_dtype(problem.dtype)) : 16;
    for (const int thread_m : part_extents(problem.m)) {
      for (const int thread_n : part_extents(problem.n)) {
        if (thread_m * thread_n > max_sums) continue;
        const int parts = make_packing(problem, 1, thread_m, thread_n).parts;
        int previous = 0;
        for (const int threads : {64, 128, 256}) {
          // A multiple of 8 items, or a power of two, keeps each block's packs aligned.
          const int fit = std::max(threads / parts, 1);
          const int items =
              fit >= 8 ? fit / 8 * 8 : static_cast<int>(std::bit_floor<unsigned>(fit));
          if (std::exchange(previous, items) == items) continue;
          const ItemGrouping packing = make_packing(problem, items, thread_m, thread_n);
          if (packing.threads > 384 || ceil_div(problem.batch, items) > max_blocks) continue;
          const Work work = tiny_work(problem, packing, device);
          if (work.registers > 160 ||
              resident_blocks(work.threads, work.registers, work.shared_bytes, device) == 0)
            continue;
          found.push_back({{{{"items", items}, {"thread_m", thread_m}, {"thread_n", thread_n}}},
                           tiny_seconds(problem, work, device, tuning::costs_of(device))});
        }
      }
    }
    return found;
  }

  double seconds(const Problem& problem, const Config& config, const runtime::Capabilities& device,
                 const tuning::Costs& costs) const override {
    return tiny_seconds(problem, tiny_work(problem, packing_of(problem, config), device), device,
                        costs);
  }

  runtime::KernelSpec spec(const Problem& problem, const Config& config,
                           const runtime::Capabilities& device) const override {
    const ItemGrouping packing = packing_of(problem, config);
    runtime::KernelSpec spec =
        make_spec("gemm/portable/kernels/tiny.cl", "tiny_products", problem, config);
    for (const auto& [prefix, items] :
         {std::pair{"A_", packing.a}, std::pair{"B_", packing.b}, std::pair{"C_", packing.c}}) {
      const std::string name = prefix;
      spec.define(name + "BY_ROWS", items.by_rows)
          .define(name + "DENSE", items.dense)
          .define(name + "ASYNC", copies_asynchronously(items, device))
          .define(name + "ITEMS", items.count)
          .define(name + "BYTES", items.pack_bytes);
    }
    spec.define("SIZE_M", problem.m)
        .define("SIZE_N", problem.n)
        .define("SIZE_K", problem.k)
        .define("STEPS", unrolled_steps(problem, packing, device))
        .define("THREADS", packing.threads)
        .define("B_START", packing.b_start)
        .define("SHARED_BYTES", packing.shared_bytes);
    return spec;
  }

  void launch(runtime::Queue& queue, const runtime::Kernel& kernel, const Problem& problem,
              const Config& config, const Operands& operands) const override {
    const ItemGrouping packing = packing_of(problem, config);
    runtime::Arguments arguments;
    arguments.add(problem.batch);
    add_matrix_arguments(arguments, operands.a, problem.a);
    add_matrix_arguments(arguments, operands.b, problem.b);
    add_output_arguments(arguments, problem, operands);
    queue.launch(kernel,
                 {.blocks = {ceil_div(problem.batch, packing.items), 1, 1},
                  .threads = {packing.threads, 1, 1},
                  .shared_bytes = packing.shared_bytes,
                  .overlaps_previous = true},
                 arguments);
  }
};

}  // namespace

const Family& tiny_family() {
  static const Tiny family;
  return family;
}

}  // namespace warploom::product::portable
