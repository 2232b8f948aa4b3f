// The kernels' source in the dtype DTYPE, and the loops that call it.

#undef WL_ARRAY_NUMBER_H
#undef WL_SPARSE_PROGRESS_H
#undef ELEMENT_BYTES
// clang-format off
#include "sparse/kernels/common.h"
#include "sparse/kernels/pattern.h"
#include "sparse/kernels/values.h"
#include "sparse/kernels/vectors.h"
#include "sparse/kernels/krylov/bicgstab.h"
#include "sparse/kernels/krylov/cg.h"
#include "sparse/kernels/krylov/gmres.h"
#include "sparse/kernels/krylov/minres.h"
#include "sparse/kernels/preconditioners/aggregation.h"
#include "sparse/kernels/preconditioners/block_jacobi.h"
#include "sparse/kernels/preconditioners/colouring.h"
#include "sparse/kernels/preconditioners/incomplete.h"
#include "sparse/host/products.inc"
// clang-format on

template <auto function, int sums, class First, class... Rest>
[[gnu::flatten]] void run_items(const HostItems& items, Rest... rest) {
  const Index begin = items.begin, end = items.end;
  if constexpr (std::is_pointer_v<First>) {
    const auto* const products = static_cast<const number*>(items.products);
    Item item{.s = *static_cast<const Scalars*>(items.scalars),
              .table = static_cast<number*>(items.table)};
    for (item.i = begin; item.i < end; ++item.i) {
      if (products != nullptr) item.product = products[item.i - begin];
      function(&item, rest...);
    }
    WL_UNROLL for (int k = 0; k < sums; ++k) {
      items.sums[k] = {real_part(item.sums[k]), imaginary_part(item.sums[k])};
    }
  } else {
    for (Index i = begin; i < end; ++i) function(i, rest...);
  }
}

template <auto function, int sums, class First, class... Rest, std::size_t... place>
void describe(PassInfo& info, std::index_sequence<place...> /*places*/) {
  static constexpr std::array<Parameter, sizeof...(Rest)> parameters{parameter_of<Rest>()...};
  info.parameters = parameters;
  info.run_on_host = [](const HostItems& items) {
    run_items<function, sums, First, Rest...>(items, value_of<Rest>(items.arguments[place])...);
  };
}

template <void (*function)(Finish*), int count>
void finish_items(const HostItems& items) {
  number sums[count];
  for (int k = 0; k < count; ++k) {
    sums[k] = make_number(static_cast<real>(items.sums[k].real()),
                          static_cast<real>(items.sums[k].imag()));
  }
  Finish finish{sums, static_cast<Scalars*>(items.scalars), static_cast<number*>(items.table)};
  function(&finish);
}

template <auto function, int sums, class First, class... Rest>
void add(PassTable& table, Pass pass, const char* file, const char* name,
         void (* /*signature*/)(First, Rest...), void (*finish)(const HostItems&) = nullptr) {
  PassInfo& info = table[static_cast<std::size_t>(pass)];
  info = {pass, file, name, element_dtype<number>(), sums, {}, nullptr, finish};
  describe<function, sums, First, Rest...>(info, std::index_sequence_for<Rest...>());
}

inline PassTable passes() {
  PassTable table;
#define WARPLOOM_ADD(file, name) add<name, 0>(table, Pass::name, file, #name, name);
#define WARPLOOM_ADD_SUMMING(file, name, sums) \
  add<name, sums>(table, Pass::name, file, #name, name, finish_items<name##_finish, sums>);
#if DTYPE == WL_F32
  WARPLOOM_PATTERN_PASSES(WARPLOOM_ADD)
#endif
  WARPLOOM_VALUE_PASSES(WARPLOOM_ADD, WARPLOOM_ADD_SUMMING)
  return table;
}

#undef DTYPE
