#include "gemm/listed.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "gemm/cpu/many_products.hpp"
#include "gemm/family.hpp"
#include "gemm/tensor_core/mma_kernel.hpp"
#include "runtime/block_limits.hpp"
#include "runtime/host_pass.hpp"

namespace warploom::product {
namespace {

using wl_i64 = std::int64_t;
#include "gemm/kernels/listed_product.h"

/// The parameters of kernels/listed_tile.h.
struct ListTiling {
  bool has_tensor_cores;
  int tile, tile_k, threads;
  Index element_bytes;
  int buffers;  ///< the operands' buffers that a launch takes; 0 for any number

  ListTiling(const Problem& problem, const runtime::Capabilities& device)
      : has_tensor_cores(is_real_floating(problem.dtype) && !is_float8(problem.dtype) &&
                         tensor_core::mma_rate(problem, device) > 0),
        element_bytes(static_cast<Index>(item_size(problem.dtype))) {
    const int most_threads = std::min(device.max_threads_per_block, device.is_gpu ? 256 : 64);
    tile = most_threads >= 256 ? 64 : most_threads >= 64 ? 32 : 16;
    tile_k = has_tensor_cores && is_half(problem.dtype) ? 32
             : problem.dtype == DType::c128             ? 8
                                                        : 16;
    threads = has_tensor_cores ? 128 : tile * tile / 16;
    // Each launch sets every parameter, so more would slow down short lists.
    buffers = device.backend == Backend::cuda
                  ? 0
                  : static_cast<int>(std::min<Index>(device.max_parameter_bytes / 8 - 4, 124));
  }
};

/// generated/buffers.h, for portable/kernels/listed.cl.
std::string buffer_macros(int buffers) {
  std::string parameters, arguments, cases;
  for (int i = 0; i < buffers; ++i) {
    parameters += fmt::format(", WL_GLOBAL const wl_u8* buffer{}", i);
    arguments += fmt::format(", buffer{}", i);
    cases += fmt::format("    case {0}: return buffer{0};\n", i);
  }
  return fmt::format(
      "#define BUFFER_PARAMETERS {}\n#define BUFFER_ARGUMENTS {}\n"
      "WL_INLINE WL_GLOBAL const wl_u8* chosen_buffer(int index BUFFER_PARAMETERS) {{\n"
      "  switch (index) {{\n{}  }}\n  return buffer0;\n}}\n",
      parameters, arguments, cases);
}

/// The table of kernels/listed_tile.h, and the launches that go through it.
class ListTable {
 public:
  struct Launch {
    int first_tile = 0, tiles = 0;
    std::vector<const runtime::Buffer*> buffers;
  };

  ListTable(const std::vector<ListedPair>& pairs, const ListTiling& tiling) : tiling_(tiling) {
    // The longest sums start first, so that the last blocks end soon.
    std::vector<std::pair<Index, const ListedPair*>> order;
    order.reserve(pairs.size());
    for (const ListedPair& pair : pairs) order.emplace_back(-pair.k, &pair);
    std::ranges::sort(order);
    products_.reserve(pairs.size());
    for (const auto& [length, pair] : order) add(*pair);
  }

  const std::vector<Launch>& launches() const { return launches_; }

  runtime::BufferPtr upload(runtime::Queue& queue) const {
    const auto products = std::as_bytes(std::span(products_)),
               owners = std::as_bytes(std::span(owners_));
    std::vector<std::byte> bytes(products.size() + owners.size());
    std::ranges::copy(owners, std::ranges::copy(products, bytes.begin()).out);
    runtime::BufferPtr table = queue.allocate(std::ssize(bytes));
    queue.upload(*table, 0, bytes.data(), std::ssize(bytes));
    return table;
  }

 private:
  void add(const ListedPair& pair) {
    const auto first_tile = static_cast<int>(owners_.size());
    if (tiling_.buffers > 0 && std::ssize(launches_.back().buffers) + 2 > tiling_.buffers)
      launches_.push_back({.first_tile = first_tile});
    const Index tiles = ceil_div(pair.a.lines, tiling_.tile) * ceil_div(pair.b.lines, tiling_.tile);
    owners_.insert(owners_.end(), tiles, static_cast<int>(products_.size()));
    launches_.back().tiles += static_cast<int>(tiles);
    products_.push_back({operand(pair.a, pair.k), operand(pair.b, pair.k), pair.c_offset,
                         static_cast<int>(pair.k), first_tile});
  }

  ListedOperand operand(const ListedMatrix& matrix, Index k) {
    // An axis of one element is never the inner one.
    constexpr Index far = Index{1} << 32;
    ListedOperand result{.start = matrix.offset * tiling_.element_bytes,
                         .line_stride = matrix.lines > 1 ? matrix.line_stride : far,
                         .k_stride = k > 1 ? matrix.k_stride : far,
                         .lines = static_cast<int>(matrix.lines)};
    std::vector<const runtime::Buffer*>& buffers = launches_.back().buffers;
    auto found = buffers.end();
    if (tiling_.buffers == 0) {
      result.start += reinterpret_cast<std::intptr_t>(matrix.buffer->handle);
    } else {
      found = std::ranges::find(buffers, matrix.buffer.get());
      result.buffer = static_cast<int>(found - buffers.begin());
    }
    if (found == buffers.end()) buffers.push_back(matrix.buffer.get());
    return result;
  }

  ListTiling tiling_;
  std::vector<ListedProduct> products_;
  std::vector<int> owners_;
  std::vector<Launch> launches_{1};
};

Problem listed_problem(const ListedPair& pair, const ProductTypes& types, Precision precision) {
  return {.dtype = types.a,
          .output_dtype = types.result,
          .m = pair.a.lines,
          .n = pair.b.lines,
          .k = pair.k,
          .a = {0, pair.a.line_stride, pair.a.k_stride},
          .b = {0, pair.b.k_stride, pair.b.line_stride},
          .c = {0, pair.b.lines, 1},
          .precision = precision,
          .b_dtype = types.b,
          .result_dtype = types.result};
}

void multiply_listed_on_cpu(runtime::Queue& queue, const std::vector<ListedPair>& pairs,
                            const ProductTypes& types, const array::View& c) {
  queue.count_launch();
  cpu::multiply_all(
      std::ssize(pairs), [&](Index i) { return listed_problem(pairs[i], types, Precision::full); },
      [&](Index i) {
        const ListedPair& pair = pairs[i];
        return Operands{{pair.a.buffer.get(), pair.a.offset},
                        {pair.b.buffer.get(), pair.b.offset},
                        {c.buffer.get(), pair.c_offset}};
      });
}

}  // namespace

void keep_for_replay(ListedPair& pair, runtime::Capture& capture) {
  keep_for_replay(pair.a.buffer, capture);
  keep_for_replay(pair.b.buffer, capture);
}

bool is_worth_listing(Index m, Index n, Index k, const runtime::Capabilities& device) {
  if (device.backend != Backend::cpu) {
    // One block sums all of k, in a few dozen turns of its loops for each step.
    const Index longest = device.max_loop_turns > 0 ? device.max_loop_turns / 64 : 4096;
    if (k > longest || device.max_threads_per_block < 16) return false;
  }
  // A larger one keeps the device busy for longer than a launch takes.
  const auto padded = [](Index extent) { return static_cast<double>(std::max<Index>(extent, 64)); };
  return padded(m) * padded(n) * padded(k) <= 0x1p28;
}

runtime::KernelSpec listed_spec(const Problem& problem, const runtime::Capabilities& device) {
  const ListTiling tiling(problem, device);
  runtime::KernelSpec spec =
      make_spec(tiling.has_tensor_cores ? "gemm/tensor_core/kernels/listed.cu"
                                        : "gemm/portable/kernels/listed.cl",
                "listed_products", problem,
                {{{"tile", tiling.tile}, {"tile_k", tiling.tile_k}, {"threads", tiling.threads}}});
  if (tiling.has_tensor_cores) {
    spec.define("ARCHITECTURE", std::min(device.compute_capability, 90)).define("DEPTH", 4);
  } else {
    spec.define("UNROLLS", device.is_gpu);
  }
  if (tiling.buffers > 0)
    spec.generated.emplace_back("generated/buffers.h", buffer_macros(tiling.buffers));
  return spec;
}

void multiply_listed(runtime::Queue& queue, const std::vector<ListedPair>& pairs,
                     const ProductTypes& types, const array::View& c, Precision precision) {
  if (queue.is_cpu()) return runtime::run_host_pass(queue, multiply_listed_on_cpu, pairs, types, c);
  const Problem problem = listed_problem(pairs[0], types, precision);
  runtime::within_block_limits(queue.capabilities(), [&](const runtime::Capabilities& device) {
    const ListTiling tiling(problem, device);
    runtime::KernelKey key("listed_products");
    key.add(problem.dtype)
        .add(problem.b_dtype)
        .add(c.dtype)
        .add(tiling.has_tensor_cores)
        .add(tiling.tile);
    const runtime::Kernel& kernel = queue.kernel(key, [&] { return listed_spec(problem, device); });
    const ListTable list(pairs, tiling);
    const runtime::BufferPtr table = list.upload(queue);
    for (const ListTable::Launch& launch : list.launches()) {
      runtime::Arguments arguments;
      arguments.add(*table)
          .add(static_cast<int>(pairs.size()))
          .add(launch.first_tile)
          .add(*c.buffer);
      for (int i = 0; i < tiling.buffers; ++i)
        arguments.add(i < std::ssize(launch.buffers) ? *launch.buffers[i] : *table);
      if (tiling.buffers == 0) {
        for (const runtime::Buffer* buffer : launch.buffers) arguments.uses(*buffer);
      }
      queue.launch(kernel, {.blocks = {launch.tiles, 1, 1}, .threads = {tiling.threads, 1, 1}},
                   arguments);
    }
  });
}

}  // namespace warploom::product
