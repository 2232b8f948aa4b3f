#include "linalg/small/methods.hpp"

#include <algorithm>
#include <initializer_list>

#include "array/access.hpp"
#include "array/producer.hpp"
#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "linalg/operands.hpp"
#include "linalg/small/launch.hpp"
#include "linalg/small/plan.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/manipulation.hpp"

namespace warploom::linalg::small {
namespace {

using array::OutputType;
using Output = std::optional<OutputType>;

struct Results {
  std::array<std::optional<Array>, 3> outputs;
  Array status;

  Array take(int output) { return std::move(*outputs[output]); }
};

Problem problem_of(Routine routine, const Array& a, Index extra = 0, int flag = 0) {
  return {.routine = routine,
          .dtype = a.dtype(),
          .flag = static_cast<std::int16_t>(flag),
          .rows = static_cast<int>(a.shape()[1]),
          .columns = static_cast<int>(a.shape()[2]),
          .extra = static_cast<int>(extra)};
}

kernel::Steps steps_of(const array::View& x) {
  return {x.offset, x.strides[0], x.strides[1], x.strides[2]};
}

/// `b` is `a` again for a routine with one operand.
Results run_routine(const Problem& problem, const Array& a, const Array& b,
                    std::initializer_list<Output> outputs, Index right_sides = 1) {
  const Device& device = a.device();
  runtime::Queue& queue = runtime::queue_of(device);
  const array::View first = array::read(a), second = &a == &b ? first : array::read(b);
  const Index count = first.shape[0];
  array::View status = array::allocate_view(queue, {count}, DType::i32);
  Call call{.problem = problem,
            .job = {.a = steps_of(first), .b = steps_of(second), .right_sides = right_sides},
            .operands = {first.buffer, second.buffer},
            .outputs = {status.buffer, status.buffer, status.buffer},
            .status = status.buffer};
  call.job.end_item = count * call.chunks();
  Results results{.status = array::adopt(std::move(status), device)};
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const Output& type = outputs.begin()[i];
    if (!type) continue;
    array::View view = array::allocate_view(queue, type->shape, type->dtype);
    call.outputs[i] = view.buffer;
    call.output_bytes[i] = view.strides[0] * static_cast<Index>(item_size(view.dtype));
    results.outputs[i] = array::adopt(std::move(view), device);
  }
  launch(queue, call);
  return results;
}

Output output_if(bool is_wanted, Shape shape, DType dtype) {
  return is_wanted ? Output({std::move(shape), dtype}) : std::nullopt;
}

Index vector_columns(Vectors vectors, Index rows, Index columns) {
  return vectors == Vectors::none       ? 0
         : vectors == Vectors::complete ? rows
                                        : std::min(rows, columns);
}

/// A matrix is factored again for each chunk of its right-hand sides. Few sizes of chunk are used,
/// as each is a kernel.
Outcome solve_in_chunks(const Array& a, const Array& b, Index right_sides, int flag) {
  const runtime::Capabilities& device = runtime::queue_of(a.device()).capabilities();
  const Index n = a.shape()[1];
  const Index whole = flag == kernel::FOR_IDENTITY ? n : std::max<Index>(n, 4);
  Index chunk = std::min<Index>(std::bit_ceil(static_cast<std::uint64_t>(right_sides)), whole);
  Problem problem = problem_of(Routine::solve, a, chunk, flag);
  if (device.backend == Backend::cpu) {
    problem.extra =
        static_cast<int>(std::min(right_sides, std::max<Index>(most_tiny_sides, 4 * n)));
  } else {
    for (Index parts = 1; parts <= 4; ++parts) {
      const Problem part = problem_of(Routine::solve, a, ceil_div(chunk, parts), flag);
      if (plan_for(device, part).placement == Placement::global) continue;
      problem = part;
      break;
    }
  }
  if (problem.extra != right_sides) problem.flag |= kernel::IS_CHUNK;
  Results results = run_routine(
      problem, a, b, {OutputType{{a.shape()[0], n, right_sides}, a.dtype()}}, right_sides);
  return {results.take(0), std::move(results.status)};
}

Outcome one_matrix_from(Routine routine, const Array& a) {
  Results results = run_routine(problem_of(routine, a), a, a, {OutputType{a.shape(), a.dtype()}});
  return {results.take(0), std::move(results.status)};
}

Array norm_from(Routine routine, const Array& a, Norm kind) {
  return run_routine(problem_of(routine, a, 0, static_cast<int>(kind)), a, a,
                     {OutputType{{a.shape()[0]}, real_dtype(a.dtype())}})
      .take(0);
}

}  // namespace

Checked<PackedLU> lu(const Array& a) {
  const Index count = a.shape()[0];
  Results results =
      run_routine(problem_of(Routine::lu, a), a, a,
                  {OutputType{a.shape(), a.dtype()}, OutputType{{count, a.shape()[1]}, DType::i32},
                   OutputType{{count}, DType::i32}});
  return {{results.take(0), results.take(1), results.take(2)}, std::move(results.status)};
}

Determinant determinant(const Array& a) {
  const OutputType each{{a.shape()[0]}, a.dtype()};
  Results results = run_routine(problem_of(Routine::determinant, a), a, a,
                                {each, each, OutputType{each.shape, real_dtype(a.dtype())}});
  return {results.take(0), results.take(1), results.take(2)};
}

Outcome solve(const Array& a, const Array& b) { return solve_in_chunks(a, b, b.shape()[2], 0); }

Outcome solve_triangular(const Array& a, const Array& b, const blas::Form& form) {
  const int flag = kernel::IS_TRIANGULAR | (form.unit_diagonal ? kernel::HAS_UNIT_DIAGONAL : 0);
  if (form.triangle == Triangle::upper) return solve_in_chunks(a, b, b.shape()[2], flag);
  return solve_in_chunks(flip(a, {1, 2}), flip(b, 1), b.shape()[2], flag | kernel::IS_REVERSED);
}

Outcome inverse(const Array& a) {
  return solve_in_chunks(a, a, a.shape()[2], kernel::FOR_IDENTITY);
}

Outcome cholesky(const Array& a) { return one_matrix_from(Routine::cholesky, a); }

Outcome expm(const Array& a) { return one_matrix_from(Routine::expm, a); }

Checked<OrthogonalFactors> qr(const Array& a, Vectors vectors) {
  const Index count = a.shape()[0], m = a.shape()[1], n = a.shape()[2];
  const Index columns = vector_columns(vectors, m, n);
  Results results = run_routine(problem_of(Routine::qr, a, columns), a, a,
                                {OutputType{{count, std::min(m, n), n}, a.dtype()},
                                 output_if(columns > 0, {count, m, columns}, a.dtype())});
  return {{std::move(results.outputs[1]), results.take(0)}, std::move(results.status)};
}

Spectrum eigh(const Array& a, bool with_vectors) {
  const Index count = a.shape()[0], n = a.shape()[1];
  Results results = run_routine(problem_of(Routine::eigh, a, with_vectors ? n : 0), a, a,
                                {OutputType{{count, n}, real_dtype(a.dtype())},
                                 output_if(with_vectors, a.shape(), a.dtype())});
  return {results.take(0), std::move(results.outputs[1]), std::move(results.status)};
}

SingularFactors svd(const Array& a, Vectors vectors) {
  const bool is_wide = a.shape()[1] < a.shape()[2];
  const Array tall = is_wide ? matrix_transpose(a) : a;
  const Index count = tall.shape()[0], m = tall.shape()[1], n = tall.shape()[2];
  const Index columns = vector_columns(vectors, m, n);
  Results results = run_routine(
      problem_of(Routine::svd, tall, columns, is_wide && columns > 0), tall, tall,
      {OutputType{{count, n}, real_dtype(a.dtype())},
       output_if(columns > 0, is_wide ? Shape{count, columns, m} : Shape{count, m, columns},
                 a.dtype()),
       output_if(columns > 0, {count, n, n}, a.dtype())});
  return {std::move(results.outputs[is_wide ? 2 : 1]), results.take(0),
          std::move(results.outputs[is_wide ? 1 : 2]), std::move(results.status)};
}

GeneralSpectrum eig(const Array& a, bool with_vectors) {
  const Index count = a.shape()[0], n = a.shape()[1], columns = with_vectors ? n : 0;
  // The kernels index three such matrices with an int.
  if (n > 26000)
    fail("eig: the order is {}, and the most is 26000; a Hermitian matrix can use eigh", n);
  const DType complex = needs_f64(a.dtype()) ? DType::c128 : DType::c64;
  Results schur = run_routine(
      problem_of(Routine::schur, a, columns), a, a,
      {OutputType{{count, n + 1, n}, a.dtype()}, output_if(with_vectors, a.shape(), a.dtype())});
  const auto as_complex = [&](Array x) {
    return x.dtype() == complex ? std::move(x) : astype(std::move(x), complex);
  };
  const Array t = as_complex(schur.take(0)), z = with_vectors ? as_complex(schur.take(1)) : t;
  Problem second = problem_of(Routine::eigenvectors, a, columns, !is_complex(a.dtype()));
  second.dtype = complex;
  Results results = run_routine(
      second, t, z, {OutputType{{count, n}, complex}, output_if(with_vectors, a.shape(), complex)});
  return {results.take(0), std::move(results.outputs[1]), std::move(schur.status)};
}

PolarDeterminant polar_determinant(const Array& a) {
  const OutputType each{{a.shape()[0]}, real_dtype(a.dtype())};
  Results results = run_routine(problem_of(Routine::determinant, a, 0, 1), a, a,
                                {OutputType{each.shape, a.dtype()}, each, each});
  return {results.take(0), results.take(1), results.take(2)};
}

Checked<LU> three_factors(const Array& a, bool p_indices) {
  const Index count = a.shape()[0], m = a.shape()[1], n = a.shape()[2], k = std::min(m, n);
  Results results =
      run_routine(problem_of(Routine::three_factors, a, 0, p_indices), a, a,
                  {p_indices ? OutputType{{count, m}, DType::i32}
                             : OutputType{{count, m, m}, real_dtype(a.dtype())},
                   OutputType{{count, m, k}, a.dtype()}, OutputType{{count, k, n}, a.dtype()}});
  return {{results.take(0), results.take(1), results.take(2)}, std::move(results.status)};
}

Array row_sum(const Array& a) {
  return run_routine(problem_of(Routine::row_sum, a), a, a, {OutputType{{a.shape()[0]}, a.dtype()}})
      .take(0);
}

Array cross(const Array& a, const Array& b) {
  return run_routine(problem_of(Routine::cross, a), a, b,
                     {OutputType{{a.shape()[0], 3}, a.dtype()}})
      .take(0);
}

Array power(const Array& a, int exponent) {
  return run_routine(problem_of(Routine::power, a, exponent), a, a,
                     {OutputType{a.shape(), a.dtype()}})
      .take(0);
}

Array norm(const Array& a, Norm kind) {
  if (a.size() == a.shape()[0]) return abs(reshape(a, {a.size()}));
  return norm_from(Routine::norm, a, kind);
}

Array condition(const Array& a, Norm kind) { return norm_from(Routine::condition, a, kind); }

TruncatedSVD truncated_svd(const Array& a, const Operand& rtol, bool with_inverse) {
  const Index count = a.shape()[0], m = a.shape()[1], n = a.shape()[2];
  const Array tall = m < n ? matrix_transpose(a) : a;
  const DType real = real_dtype(a.dtype());
  const Array given =
      rtol.is_array() ? rtol.array() : full({1, 1}, rtol.scalar(), real, a.device());
  Array tolerances = in_dtype(given, a.dtype());
  eval(tolerances);
  tolerances = broadcast_to(expand_dims(tolerances, 2), {count, 1, 1});
  Results results = run_routine(
      problem_of(Routine::truncated_svd, tall, with_inverse ? std::min(m, n) : 0, m < n), tall,
      tolerances,
      {OutputType{{count}, DType::i32}, OutputType{{count, 2}, real},
       output_if(with_inverse, {count, n, m}, a.dtype())});
  return {results.take(0), results.take(1), std::move(results.outputs[2]),
          std::move(results.status)};
}

}  // namespace warploom::linalg::small
