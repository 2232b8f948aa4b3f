// What the package's hand-written functions call, beside the function table.
#include "binding.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"
#include "warploom/evaluation.hpp"
#include "warploom/gemm.hpp"
#include "warploom/random.hpp"
#include "warploom/scatter.hpp"

namespace warploom::python {
namespace {

void bind_random(nb::module_& module) {
  using Word = std::uint64_t;
  for (const auto& [name, draw] : {std::pair{"uniform", &random::uniform},
                                   {"normal", &random::normal},
                                   {"bits", &random::bits}}) {
    define(module, name,
           [draw = draw](Word seed, Word stream, Word offset, const Shape& shape, DType dtype,
                         const Device& device) {
             return draw({seed, stream, offset}, shape, dtype, device);
           });
  }
  define(module, "integers",
         [](Word seed, Word stream, Word offset, Scalar low, Scalar high, const Shape& shape,
            DType dtype, const Device& device) {
           return random::integers({seed, stream, offset}, low, high, shape, dtype, device);
         });
}

void bind_generator(nb::module_& module) {
  using random::Generator;
  nb::class_<Generator> generator(module, "Generator");
  define(module, "default_rng", random::default_rng);
  define(generator, "random", &Generator::random);
  define(generator, "standard_normal", &Generator::standard_normal);
  define(generator, "standard_exponential", &Generator::standard_exponential);
  define(generator, "standard_gamma", &Generator::standard_gamma);
  define(generator, "integers", &Generator::integers);
  define(generator, "bits", &Generator::bits);
  define(generator, "permutation", &Generator::permutation);
  define(generator, "draws", &Generator::draws);
}

}  // namespace

void bind_primitives(nb::module_& module) {
  bind_random(module);
  bind_generator(module);
  define(module, "copy", [](const Array& x) { return copy(x); });
  define(module, "astype", [](const Array& x, DType dtype) { return astype(x, dtype); });
  define(module, "masked_select", masked_select);
  define(module, "masked_assign", masked_assign);
  define(module, "scatter",
         [](const Array& x, std::vector<Array> indices, const Operand& values, int axis) {
           scatter(x, std::move(indices), values, axis);
         });
  // For `x.T` and `a @ b`, to which a call by name would add a fifth on small arrays.
  define(module, "matrix_transpose", matrix_transpose);
  define(module, "matmul", [](const Array& a, const Array& b) { return matmul(a, b); });
  define(
      module, "explain_matmul",
      [](const Array& a, const Array& b, std::string_view precision, std::optional<DType> dtype) {
        return explain_matmul(a, b, {parse_precision(precision), dtype});
      });
  define(module, "eval", [](const std::vector<Array>& arrays, bool fast_math) {
    eval(arrays, {.fast_math = fast_math});
  });
  define(module, "generated_source", [](const Array& x, bool fast_math) {
    return generated_source(x, {.fast_math = fast_math});
  });
}

}  // namespace warploom::python
