// Runs the portable kernels in the settings that a GPU gets, which the plan for a CPU's OpenCL
// never picks. Operands are small integers, so every sum is exact in every dtype.
#include <fmt/format.h>

#include <algorithm>
#include <complex>
#include <cstdlib>
#include <random>

#include "gemm/portable/families.hpp"
#include "support/devices.hpp"
#include "support/gpus.hpp"

namespace warploom::product {
namespace {

using Complex = std::complex<double>;

enum class Lie : std::uint8_t { rows, columns, scattered, repeated, spaced };

struct KernelCase {
  DType dtype;
  Index batch, m, n, k;
  Lie a = Lie::rows, b = Lie::rows, c = Lie::rows;
  bool splits = false;
  bool updates = false;  ///< alpha is 2, beta is -1, and a complex A is conjugated
  int items = 0;         ///< if not 0, the items in a block of the tiny family
};

/// A batch of matrices on the host, with room around and between its elements.
struct HostMatrix {
  MatrixStrides layout;
  Index offset = 16;
  std::vector<Complex> values;

  HostMatrix(Lie lie, Index batch, Index rows, Index columns, DType dtype, std::mt19937& random) {
    layout = {rows * columns, columns, 1};
    if (lie == Lie::columns) layout = {rows * columns, 1, rows};
    if (lie == Lie::spaced) layout.batch_stride += 2 * columns;
    if (lie == Lie::scattered) {
      layout = {rows * (2 * columns + 1), -(2 * columns + 1), 2,
                static_cast<int>(item_size(dtype))};
      offset = 1 - layout.row_stride * rows;
    }
    values.resize(offset + batch * layout.batch_stride + 16);
    if (lie == Lie::repeated || batch == 1) layout.batch_stride = 0;
    if (rows == 1) layout.row_stride = 1;
    if (columns == 1) layout.column_stride = 1;
    const auto draw = [&] { return static_cast<double>(random() % 3) - 1; };
    for (Complex& value : values) value = {draw(), is_complex(dtype) ? draw() : 0};
  }

  Complex& at(Index item, Index row, Index column) {
    return values[offset + item * layout.batch_stride + row * layout.row_stride +
                  column * layout.column_stride];
  }
};

std::vector<char> encode(const std::vector<Complex>& values, DType dtype) {
  std::vector<char> bytes(values.size() * item_size(dtype));
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Scalar value =
        is_floating(dtype) ? Scalar(values[i]) : Scalar(static_cast<Index>(values[i].real()));
    store_scalar(value, dtype, &bytes[i * item_size(dtype)]);
  }
  return bytes;
}

runtime::BufferPtr upload_matrix(runtime::Queue& queue, const HostMatrix& matrix, DType dtype) {
  const std::vector<char> bytes = encode(matrix.values, dtype);
  runtime::BufferPtr buffer = queue.allocate(std::ssize(bytes));
  queue.upload(*buffer, 0, bytes.data(), std::ssize(bytes));
  return buffer;
}

/// Whether C, summed over its slices, is `expected`, the room around its elements included.
bool holds(runtime::Queue& queue, const runtime::Buffer& buffer, DType dtype,
           const HostMatrix& expected, Index slice_elements, int split) {
  const std::size_t size = item_size(dtype);
  const std::vector<char> wanted = encode(expected.values, dtype);
  std::vector<char> bytes(wanted.size());
  queue.download(bytes.data(), buffer, 0, std::ssize(bytes));
  for (Index i = 0; i < std::ssize(expected.values); ++i) {
    const Index inside = i - expected.offset;
    const bool summed = split > 1 && inside >= 0 && inside < split * slice_elements;
    if (summed && inside >= slice_elements) continue;
    Complex total = 0;
    for (int slice = 0; slice < (summed ? split : 1); ++slice) {
      total += load_scalar(&bytes[(i + slice * slice_elements) * size], dtype).complex();
    }
    if (total != load_scalar(&wanted[i * size], dtype).complex()) return false;
  }
  return true;
}

/// Runs up to `count` of the family's settings for a GPU, spread over its list.
void check_settings(const Device& device, const Family& family, const KernelCase& test,
                    std::size_t count) {
  runtime::Queue& queue = runtime::queue_of(device);
  if (needs_f64(test.dtype) && !device.info().has_f64) return;
  runtime::Capabilities gpu = queue.capabilities();
  if (!gpu.is_gpu) {
    gpu = test::described_gpu(80);
    gpu.backend = Backend::opencl;
    gpu.shared_bytes_per_block =
        std::min(gpu.shared_bytes_per_block, queue.capabilities().shared_bytes_per_block);
  }
  std::mt19937 random(test.m * 31 + test.k);
  const int split = test.splits ? 3 : 1;
  const DType output = test.splits ? accumulator_dtype(test.dtype) : test.dtype;
  HostMatrix a(test.a, test.batch, test.m, test.k, test.dtype, random);
  HostMatrix b(test.b, test.batch, test.k, test.n, test.dtype, random);
  HostMatrix c(test.c, test.batch * split, test.m, test.n, output, random);
  a.layout.conjugate = test.updates && is_complex(test.dtype);
  const Problem problem{.dtype = test.dtype,
                        .output_dtype = output,
                        .batch = test.batch,
                        .m = test.m,
                        .n = test.n,
                        .k = test.k,
                        .a = a.layout,
                        .b = b.layout,
                        .c = c.layout,
                        .scales = test.updates,
                        .reads_c = test.updates,
                        .partial = test.splits};
  HostMatrix expected = c;
  for (Index item = 0; item < test.batch; ++item) {
    for (Index at = 0; at < test.m * test.n; ++at) {
      const Index row = at / test.n, column = at % test.n;
      const Complex *left = &a.at(item, row, 0), *right = &b.at(item, 0, column);
      Complex sum = 0;
      for (Index i = 0; i < test.k; ++i) {
        const Complex factor = left[i * a.layout.column_stride];
        sum += (a.layout.conjugate ? std::conj(factor) : factor) * right[i * b.layout.row_stride];
      }
      expected.at(item, row, column) = test.updates ? 2.0 * sum - c.at(item, row, column) : sum;
    }
  }

  std::vector<Candidate> candidates = family.candidates(problem, gpu);
  std::erase_if(candidates, [](const Candidate& candidate) { return candidate.config.split > 1; });
  if (!device.info().is_gpu && &family == &portable::tiled_family()) {
    // The larger tiles take minutes to compile or to simulate.
    std::erase_if(candidates, [](const Candidate& candidate) {
      return candidate.config["tile_m"] * candidate.config["tile_n"] > 2048;
    });
  }
  ASSERT_FALSE(candidates.empty());
  std::ranges::shuffle(candidates, random);
  candidates.resize(std::min(candidates.size(), device.info().is_gpu ? 2 * count : count));
  const runtime::BufferPtr left = upload_matrix(queue, a, test.dtype),
                           right = upload_matrix(queue, b, test.dtype);
  for (Candidate& candidate : candidates) {
    Config& config = candidate.config;
    config.split = split;
    if (test.items > 0) config.parameters["items"] = test.items;
    const runtime::BufferPtr result = upload_matrix(queue, c, output);
    runtime::KernelSpec spec = family.spec(problem, config, gpu);
    for (auto& [name, value] : spec.definitions) {
      if (name == "UNROLLS" && !device.info().is_gpu) value = "0";  // saves a minute of compiling
    }
    family.launch(queue, queue.kernel(spec), problem, config,
                  {.a = {left.get(), a.offset},
                   .b = {right.get(), b.offset},
                   .c = {result.get(), c.offset},
                   .alpha = 2,
                   .beta = -1});
    std::string setting;
    for (const auto& [name, value] : config.parameters)
      setting += fmt::format(" {}={}", name, value);
    EXPECT_TRUE(holds(queue, *result, output, expected, test.batch * test.m * test.n, split))
        << fmt::format("{} {}x{}x{}x{}:{}", to_string(test.dtype), test.batch, test.m, test.n,
                       test.k, setting);
  }
}

WARPLOOM_SUITE_ON(PortableKernels, "opencl", "cuda");

TEST_P(PortableKernels, TiledWithWideLoads) {
  for (const KernelCase& test : std::initializer_list<KernelCase>{
           {DType::f32, 1, 132, 68, 76},
           {DType::bf16, 2, 40, 72, 88, Lie::columns, Lie::columns},
           {DType::f64, 1, 300, 18, 38, Lie::columns, Lie::rows, Lie::rows, true},
           {DType::c64, 2, 34, 36, 42, Lie::repeated, Lie::columns, Lie::rows, false, true}}) {
    check_settings(device(), portable::tiled_family(), test, 1);
  }
}

TEST_P(PortableKernels, TiledWithAnyStrides) {
  for (const KernelCase& test : std::initializer_list<KernelCase>{
           {DType::f32, 2, 67, 35, 41, Lie::scattered, Lie::columns, Lie::scattered, false, true},
           {DType::i8, 1, 48, 33, 80, Lie::rows, Lie::scattered, Lie::columns},
           {DType::c128, 1, 19, 70, 5, Lie::rows, Lie::rows, Lie::rows, true}}) {
    check_settings(device(), portable::tiled_family(), test, 1);
  }
}

WARPLOOM_SUITE_ON(LongSums, "opencl", "opencl_no_f64", "cuda");

TEST_P(LongSums, AreComplete) {
  // A batch that fills the device, so that the plan has no other reason to split k.
  const Index batch = device().info().compute_units, k = 3100;
  // Complex sums take the most turns of a loop, of which Mesa allows only so many.
  const Array one = asarray(std::vector<std::complex<float>>{1}, device());
  for (const Index m : {4, 32}) {
    const Array a = as_strided(one, {batch, m, k}, {0, 0, 0});
    const Array b = as_strided(one, {batch, k, 32}, {0, 0, 0});
    const auto sums = matmul(a, b).to_vector<std::complex<float>>();
    EXPECT_EQ(std::ranges::count(sums, std::complex<float>(k)), batch * m * 32);
  }
}

TEST_P(PortableKernels, Tiny) {
  for (const KernelCase& test : std::initializer_list<KernelCase>{
           {DType::f16, 1003, 3, 3, 3},
           {DType::f32, 512, 3, 2, 2, Lie::spaced, Lie::rows, Lie::spaced, false, false, 1},
           {DType::f32, 515, 8, 17, 4, Lie::columns, Lie::repeated, Lie::rows, false, true},
           {DType::c64, 600, 5, 1, 7, Lie::scattered, Lie::columns, Lie::scattered, false, true}}) {
    check_settings(device(), portable::tiny_family(), test, 1);
  }
}

TEST_P(PortableKernels, Vector) {
  for (const KernelCase& test : std::initializer_list<KernelCase>{
           {DType::f16, 2, 1, 37, 1048, Lie::rows, Lie::columns},
           {DType::f32, 1, 3, 132, 301, Lie::columns, Lie::rows, Lie::rows, true},
           {DType::c128, 3, 2, 5, 90, Lie::scattered, Lie::columns, Lie::columns, false, true},
           {DType::f32, 1, 1, 1, 20000, Lie::rows, Lie::columns, Lie::rows, true}}) {
    check_settings(device(), portable::vector_family(), test, 1);
  }
}

}  // namespace
}  // namespace warploom::product
