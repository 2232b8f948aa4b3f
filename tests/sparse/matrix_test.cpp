// Matrices and their products, against sums on the host that are exact.

#include <numeric>
#include <random>

#include "sparse/samples.hpp"

namespace warploom::test {
namespace {

using sparse::Matrix;

Entries with_whole_values(Entries a, DType dtype) {
  a.values = whole_numbers(std::ssize(a.values), dtype);
  return a;
}

/// Unsorted, with duplicates and empty rows, and one row that holds half of the entries.
Entries uneven_matrix(Index rows, Index columns, Index count, DType dtype) {
  std::minstd_rand bits(3);
  Entries a{rows, columns};
  for (Index at = 0; at < count; ++at) {
    const auto pick = [&](Index extent) { return static_cast<Index>(bits() % extent); };
    a.add(at % 2 == 0 ? rows / 3 : pick(pick(rows) + 1) / 2 * 2, pick(columns), 0);
  }
  return with_whole_values(a, dtype);
}

Entries band_matrix(Index rows, Index columns, int lower, int upper, DType dtype) {
  Entries a{rows, columns};
  for (Index i = 0; i < rows; ++i) {
    for (Index j = std::max<Index>(i - lower, 0); j <= std::min(i + upper, columns - 1); ++j) {
      if ((i + 3 * j) % 17 != 0) a.add(i, j, 0);
    }
  }
  return with_whole_values(a, dtype);
}

void expect_entries(const Matrix& found, const Entries& expected) {
  ASSERT_EQ(found.shape(), (Shape{expected.rows, expected.columns}));
  const sparse::CsrArrays csr = found.to_csr();
  std::vector<Index> starts(expected.rows + 1), columns;
  Numbers values;
  for (const auto& [place, value] : expected.summed()) {
    ++starts[place.first + 1];
    columns.push_back(place.second);
    values.push_back(value);
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  EXPECT_EQ(csr.indptr.to_vector<Index>(), starts);
  EXPECT_EQ(csr.indices.to_vector<Index>(), columns);
  EXPECT_EQ(numbers_of(csr.values), values);
}

/// The pattern is made on the CPU, so that only the products' kernels are compiled.
void expect_products(const Entries& a, DType dtype, const Device& device,
                     std::initializer_list<Index> widths) {
  const sparse::CsrArrays csr = a.on(Device::cpu(), dtype).to_csr();
  const Matrix matrix =
      Matrix::csr(csr.indptr, csr.indices, csr.values, {a.rows, a.columns}).to(device);
  for (const Index width : widths) {
    const Numbers x = whole_numbers(a.columns * width, dtype, 5);
    const Shape shape = width == 1 ? Shape{a.columns} : Shape{a.columns, width};
    EXPECT_EQ(numbers_of(matmul(matrix, array_of(x, shape, dtype, device))), a.times(x, width))
        << to_string(dtype) << ", " << a.rows << " rows, " << width << " columns";
  }
}

WARPLOOM_DEVICE_SUITE(SparseTiles);

TEST_P(SparseTiles, MultiplyByDiagonalsAndByUnevenRows) {
  for (const DType dtype : sparse_dtypes(device())) {
    expect_products(with_whole_values(grid_matrix({.side = 23}), dtype), dtype, device(), {1, 11});
    expect_products(uneven_matrix(1500, 2100, 6000, dtype), dtype, device(), {1, 11});
  }
}

WARPLOOM_SUITE_ON(SparseShapes, "cpu", "cuda");

TEST_P(SparseShapes, MultiplyAtEveryWidthAndLength) {
  for (const DType dtype : {DType::f64, DType::c64}) {
    for (const int half : {0, 1, 4, 13, 20}) {
      expect_products(band_matrix(20000, 19990, half, half, dtype), dtype, device(), {1});
    }
    expect_products(band_matrix(40, 1500, 40, 1500, dtype), dtype, device(), {1, 2, 150});
    expect_products(band_matrix(700, 700, 700, 0, dtype), dtype, device(), {1, 16});
    expect_products(uneven_matrix(9000, 3, 200, dtype), dtype, device(), {1, 2});
    expect_products(uneven_matrix(50, 200000, 200000, dtype), dtype, device(), {1, 2});
  }
}

TEST_P(SparseShapes, HaveNoEntriesOrNoRows) {
  for (const Entries& a : {Entries{5, 3}, Entries{0, 3}, Entries{3, 0}, Entries{0, 0}}) {
    expect_products(a, DType::f64, device(), {1, 4, 0});
    const Matrix matrix = a.on(device(), DType::f64);
    expect_entries(matmul(matrix, matrix.transpose()), {a.rows, a.rows});
    expect_entries(matrix + matrix, a);
    EXPECT_EQ(numbers_of(matrix.to_dense()), Numbers(a.rows * a.columns));
    EXPECT_EQ(numbers_of(matrix.diagonal()), Numbers(std::min(a.rows, a.columns)));
  }
}

TEST_P(SparseShapes, LeaveOutWhatARowDoesNotTouch) {
  Numbers x(9, 1);
  x[3] = INFINITY;
  const Array y =
      matmul(grid_matrix({.side = 3}).on(device(), DType::f64), array_of(x, DType::f64, device()));
  EXPECT_EQ(y[2].item<double>(), 2);
  EXPECT_EQ(y[4].item<double>(), -INFINITY);
}

TEST_P(SparseShapes, TakeEpiloguesViewsAndRecordings) {
  const Entries a = with_whole_values(grid_matrix({.side = 40}), DType::f64);
  const Matrix matrix = a.on(device(), DType::f64);
  const Array block =
      array_of(whole_numbers(a.rows * 4, DType::f64), {a.rows, 4}, DType::f64, device());
  for (const Array& x : {copy(block[{Slice{}, 1}]), block}) {
    const Array plain = matmul(matrix, x);
    eval(plain);
    const Index launches = device().counters().launches;
    const Array fused = x - 2 * matmul(matrix, x);
    eval(fused);
    EXPECT_EQ(device().counters().launches, launches + 1);
    EXPECT_EQ(numbers_of(fused), numbers_of(x - 2 * plain));
  }
  const Array backwards = flip(block);
  EXPECT_EQ(numbers_of(matmul(matrix, backwards)), a.times(numbers_of(backwards), 4));
  EXPECT_EQ(numbers_of(matmul(matrix, backwards[{Slice{}, 2}])),
            a.times(numbers_of(backwards[{Slice{}, 2}])));

  const Numbers start = whole_numbers(a.rows, DType::f64);
  const Array x = array_of(start, DType::f64, device());
  record([&] { assign(x, matmul(matrix, x)); }, device()).run(2);
  EXPECT_EQ(numbers_of(x), a.times(a.times(a.times(start))));
}

TEST_P(SparseShapes, NameTheRowOfAMalformedPattern) {
  const auto csr = [&](const std::vector<int>& indptr, const std::vector<int>& indices) {
    return Matrix::csr(asarray(indptr, device()), asarray(indices, device()),
                       ones({3}, DType::f32, device()), {3, 4});
  };
  EXPECT_ERROR(ValueError, "row 1 runs from entry 2 to 1", csr({0, 2, 1, 3}, {0, 1, 2}));
  EXPECT_ERROR(ValueError, "row 0 runs from entry 0 to 7", csr({0, 7, 7, 3}, {0, 1, 2}));
  EXPECT_ERROR(ValueError, "row 0 starts at 1", csr({1, 2, 2, 3}, {0, 1, 2}));
  EXPECT_ERROR(ValueError, "row 2, ends at entry 2", csr({0, 1, 2, 2}, {0, 1, 2}));
  EXPECT_ERROR(ValueError, "row 2 has an entry in column 4", csr({0, 2, 2, 3}, {0, 1, 4}));
  EXPECT_ERROR(ValueError, "row 0 has an entry in column -1", csr({0, 2, 2, 3}, {0, -1, 3}));
  EXPECT_ERROR(ValueError, "indptr must have the shape (4,)", csr({0, 3}, {0, 1, 2}));
  EXPECT_ERROR(ValueError, "entry 1 is in row 5",
               Entries{2, 2, {0, 5}, {0, 1}, {1, 1}}.on(device(), DType::f32));
  const Matrix a = csr({0, 2, 2, 3}, {0, 1, 3});
  EXPECT_ERROR(ValueError, "multiplies (4,) or (4, k), not (3,)",
               matmul(a, ones({3}, DType::f32, device())));
  EXPECT_ERROR(ValueError, "shapes (3, 4) and (4, 3) differ", a + a.transpose());
  EXPECT_ERROR(ValueError, "must have the shape (3,)",
               a.with_values(ones({4}, DType::f32, device())));
}

TEST_P(SparseShapes, KeepTheirOwnValuesInTheOrderGiven) {
  Entries a = uneven_matrix(30, 20, 200, DType::f64);
  const Array values = array_of(a.values, DType::i32, device());
  const Matrix matrix =
      Matrix::coo(asarray(a.row, device()), asarray(a.column, device()), values, {30, 20});
  values += 1;
  matrix.values() += 1;
  EXPECT_EQ(matrix.dtype(), DType::f64);
  EXPECT_EQ(numbers_of(matrix.values()), a.values);
  expect_entries(matrix, a);
  a.values = whole_numbers(200, DType::c64, 9);
  expect_entries(matrix.with_values(array_of(a.values, DType::c64, device())), a);
  EXPECT_EQ(numbers_of(Matrix::from_dense(matrix.to_dense()).to_dense()),
            numbers_of(matrix.to_dense()));
  EXPECT_EQ(numbers_of(matrix.diagonal(-3)), numbers_of(diagonal(matrix.to_dense(), -3)));
}

WARPLOOM_SUITE_ON(HugeSparse, "cuda");

TEST_P(HugeSparse, EntriesPassThirtyOneBits) {
  if (device().info().memory_bytes < Index{60} << 30) GTEST_SKIP() << "it needs 60 GiB";
  // The first is multiplied by diagonals, and the second by rows.
  for (const Index length : {32, 33}) {
    const Index rows = (Index{1} << 31) / length + 1000, entries = rows * length;
    const Array row = arange(rows, DType::i32, device());
    const Array columns = reshape(expand_dims(row, 1) + arange(length, DType::i32, device()), {-1});
    const Matrix a = Matrix::csr(arange(rows + 1, DType::i64, device()) * length, columns,
                                 astype(columns % 3, DType::f32), {rows, rows + length});
    EXPECT_EQ(a.nonzeros(), entries);
    const Array expected = length / 3 * 3 + (length % 3 == 0 ? 0 * row : row % 3 + (row + 1) % 3);
    EXPECT_TRUE(
        all(matmul(a, ones({rows + length}, DType::f32, device())) == expected).item<bool>());
    EXPECT_TRUE(
        all(matmul(a, ones({rows + length, 2}, DType::f32, device())) == expand_dims(expected, 1))
            .item<bool>());
    EXPECT_TRUE(all(a.diagonal() == row % 3).item<bool>());
  }
}

WARPLOOM_SUITE_ON(SparseAlgebra, "cpu", "opencl", "cuda");

TEST_P(SparseAlgebra, TransposesAddsAndMultiplies) {
  if (device().info().vendor == "pocl") GTEST_SKIP() << "it compiles slowly; Oclgrind runs this";
  // The wide matrix is one whose product the CPU sorts, as a device does.
  for (const Index width : {50, 3000000}) {
    if (width > 50 && device().info().backend == Backend::opencl) break;
    const DType dtype = sparse_dtypes(device()).back();
    const Entries a = uneven_matrix(90, 70, 200, dtype), b = uneven_matrix(70, width, 120, dtype);
    Entries product{a.rows, b.columns}, flipped{a.columns, a.rows, a.column, a.row, a.values};
    for (const auto& [left, factor] : a.summed()) {
      for (const auto& [right, value] : b.summed()) {
        if (left.second == right.first) product.add(left.first, right.second, factor * value);
      }
    }
    const Matrix matrix = a.on(device(), dtype);
    expect_entries(matmul(matrix, b.on(device(), dtype)), product);
    expect_entries(matrix.transpose(), flipped);
    Entries difference = band_matrix(90, 70, 2, 1, dtype);
    const Matrix band = difference.on(device(), dtype);
    for (const auto& [place, value] : a.summed())
      difference.add(place.first, place.second, -2.0 * value);
    expect_entries(band - 2 * matrix, difference);
  }
}

}  // namespace
}  // namespace warploom::test
