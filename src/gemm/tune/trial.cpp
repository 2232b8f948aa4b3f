#include "gemm/tune/trial.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "core/dtypes.hpp"
#include "core/fail.hpp"

namespace warploom::product {
namespace {

using Block = std::vector<std::complex<double>>;

/// The elements from one copy to the next. Each is aligned as a new array is.
Index copy_stride(const array::View& view) {
  return round_up(view.shape[0] * view.shape[1] * view.shape[2], 256);
}

Index copies_for(const runtime::Capabilities& device, const ProductShape& s, DType dtype) {
  const Index bytes =
      s.batch * (s.m * s.k + s.k * s.n + s.m * s.n) * static_cast<Index>(item_size(dtype));
  return device.is_gpu ? std::clamp<Index>(ceil_div(3 * device.cache_bytes, bytes), 1, 1024) : 1;
}

/// Fills each copy with values in (-1, 1) that repeat after `period`, and returns one period.
Block fill_periodic(runtime::Queue& queue, const array::View& view, Index period, Index copies) {
  const auto size = static_cast<Index>(item_size(view.dtype));
  const Index stride = copy_stride(view) * size;
  std::mt19937 random(period);
  std::uniform_real_distribution<double> uniform(-1, 1);
  Block block(period);
  std::vector<char> bytes(period * 16);  // whole periods, and aligned for fast copies
  for (Index i = 0; i < period; ++i) {
    const double real = uniform(random);
    store_scalar(std::complex(real, uniform(random)), view.dtype, &bytes[i * size]);
    block[i] = load_scalar(&bytes[i * size], view.dtype).complex();
  }
  for (Index at = period * size; at < std::ssize(bytes); at *= 2)
    std::copy_n(bytes.begin(), at, bytes.begin() + at);

  const auto repeat = [&](Index filled, Index total) {
    for (; filled < total; filled *= 2)
      queue.copy(*view.buffer, filled, *view.buffer, 0, std::min(filled, total - filled));
  };
  const Index uploaded = std::min(std::ssize(bytes), stride);
  queue.upload(*view.buffer, 0, bytes.data(), uploaded);
  repeat(uploaded, stride);
  repeat(stride, stride * copies);
  return block;
}

array::View allocate_matrices(runtime::Queue& queue, const Shape& shape, bool transposed,
                              DType dtype, Index copies) {
  const Index rows = shape[1], columns = shape[2];
  array::View view{.shape = shape,
                   .strides = {rows * columns, transposed ? 1 : columns, transposed ? rows : 1},
                   .dtype = dtype};
  view.buffer = queue.allocate(copy_stride(view) * copies * static_cast<Index>(item_size(dtype)));
  return view;
}

/// One element of a product, with the scales of its rounding errors.
struct ExactSum {
  std::complex<double> value;
  double magnitudes = 0;  ///< the sum of the terms'
  double norm = 0;        ///< the root of the sum of their squares
};

ExactSum exact_sum(const Block& a, Index a_start, Index a_step, const Block& b, Index b_start,
                   Index b_step, Index k) {
  const Index a_period = std::ssize(a), b_period = std::ssize(b);
  a_step %= a_period;
  b_step %= b_period;
  long double real = 0, imaginary = 0;
  double magnitudes = 0, squares = 0;
  for (Index i = a_start % a_period, j = b_start % b_period; k > 0; --k) {
    const long double x = a[i].real(), y = a[i].imag(), u = b[j].real(), v = b[j].imag();
    real += x * u - y * v;
    imaginary += x * v + y * u;
    const double magnitude = (std::abs(a[i].real()) + std::abs(a[i].imag())) *
                             (std::abs(b[j].real()) + std::abs(b[j].imag()));
    magnitudes += magnitude;
    squares += magnitude * magnitude;
    i += i + a_step < a_period ? a_step : a_step - a_period;
    j += j + b_step < b_period ? b_step : b_step - b_period;
  }
  return {
      {static_cast<double>(real), static_cast<double>(imaginary)}, magnitudes, std::sqrt(squares)};
}

/// Several times the error of a correct sum of random terms, in any order. The worst-case bound is
/// of no use here: for a long k it would pass any value.
double tolerance_of(const ExactSum& sum, Index k, DType dtype, Precision precision) {
  const double unit = needs_f64(dtype) ? 0x1p-53 : 0x1p-24;
  const double scale = std::abs(sum.value) + sum.norm;
  const bool is_tf32 = precision == Precision::fast && real_dtype(dtype) == DType::f32;
  if (!is_half(dtype) && !is_tf32) return 8 * unit * (sum.magnitudes + scale);
  // Tensor cores truncate, so their error grows with every step; f16 also has few subnormals.
  const double stored = dtype == DType::bf16 ? 0x1p-8 : is_tf32 ? 0x1p-10 : 0x1p-11;
  return (4 * stored + static_cast<double>(k) / 8 * unit) * scale + 0x1p-24;
}

}  // namespace

std::string shape_name(const ProductShape& shape) {
  return fmt::format("{}{}x{}x{}:{}{}", shape.batch == 1 ? "" : fmt::format("{}x", shape.batch),
                     shape.m, shape.n, shape.k, shape.trans_a ? 'T' : 'N',
                     shape.trans_b ? 'T' : 'N');
}

void check_shape(std::string_view operation, const ProductShape& shape) {
  if (std::min({shape.batch, shape.m, shape.n, shape.k}) < 1)
    fail("{}: {} has an extent below 1", operation, shape_name(shape));
  const auto m = static_cast<double>(shape.m), n = static_cast<double>(shape.n),
             k = static_cast<double>(shape.k);
  if (static_cast<double>(shape.batch) * (m * k + k * n + m * n) > 0x1p38) {
    fail("{}: {} is larger than any device's memory", operation, shape_name(shape));
  }
}

Trial::Trial(runtime::Queue& queue, const ProductShape& shape, DType dtype, Precision precision)
    : queue_(queue),
      copies_(copies_for(queue.capabilities(), shape, dtype)),
      a_(allocate_matrices(queue, {shape.batch, shape.m, shape.k}, shape.trans_a, dtype, copies_)),
      b_(allocate_matrices(queue, {shape.batch, shape.k, shape.n}, shape.trans_b, dtype, copies_)),
      c_(allocate_matrices(queue, {shape.batch, shape.m, shape.n}, false, dtype, copies_)) {
  const Block a = fill_periodic(queue, a_, 16381, copies_),
              b = fill_periodic(queue, b_, 16369, copies_);
  const Index count = shape.batch * shape.m * shape.n;
  const Index affordable = (Index{1} << 20) / shape.k;
  const Index runs = std::clamp<Index>(affordable, 3, 24);
  const Index length = std::clamp<Index>(affordable / runs, 1, std::min<Index>(count, 40));
  std::mt19937_64 random(count);
  for (Index run = 0; run < runs; ++run) {
    const Index start =
        run < 2 ? run * (count - length) : static_cast<Index>(random() % (count - length + 1));
    Sample& sample = samples_.emplace_back(Sample{start});
    for (Index at = start; at < start + length; ++at) {
      const Index item = at / shape.n / shape.m, row = at / shape.n % shape.m,
                  column = at % shape.n;
      const ExactSum sum =
          exact_sum(a, item * a_.strides[0] + row * a_.strides[1], a_.strides[2], b,
                    item * b_.strides[0] + column * b_.strides[2], b_.strides[1], shape.k);
      sample.values.push_back(sum.value);
      sample.tolerances.push_back(tolerance_of(sum, shape.k, dtype, precision));
    }
  }
}

array::View Trial::copy_of(array::View view, Index copy) const {
  view.offset += copy % copies_ * copy_stride(view);
  return view;
}

void Trial::poison() const {
  const auto size = static_cast<Index>(item_size(c_.dtype));
  // With every bit set, each floating dtype is a NaN.
  const std::vector<unsigned char> bytes(samples_[0].values.size() * size, 0xff);
  for (const Sample& sample : samples_)
    queue_.upload(*c_.buffer, sample.start * size, bytes.data(), std::ssize(bytes));
}

std::string Trial::check(const array::View& result, const std::vector<Sample>& expected) const {
  const auto size = static_cast<Index>(item_size(result.dtype));
  for (const Sample& sample : expected) {
    std::vector<char> bytes(sample.values.size() * size);
    queue_.download(bytes.data(), *result.buffer, (result.offset + sample.start) * size,
                    std::ssize(bytes));
    for (Index i = 0; i < std::ssize(sample.values); ++i) {
      const std::complex<double> value = load_scalar(&bytes[i * size], result.dtype).complex();
      const double error = std::abs(value - sample.values[i]);
      if (error <= sample.tolerances[i]) continue;
      const Index at = sample.start + i, m = c_.shape[1], n = c_.shape[2];
      return fmt::format("element ({}, {}, {}) is off by {:.3g}, where {:.3g} is allowed",
                         at / n / m, at / n % m, at % n, error, sample.tolerances[i]);
    }
  }
  return "";
}

}  // namespace warploom::product
