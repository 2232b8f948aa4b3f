// Sorts a list of products into those that share launches and those that are better on their own.

#include <algorithm>

#include "array/access.hpp"
#include "array/graph/storage.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "gemm/arguments.hpp"
#include "gemm/listed.hpp"

namespace warploom {
namespace product {
namespace {

/// Products of the same dtypes, whose results will be parts of one array.
struct SharedResults {
  ProductTypes types;
  std::vector<ListedPair> pairs = {};
  Index elements = 0;
};

/// Where a product's result is.
struct ResultPlace {
  Shape shape;
  std::optional<std::size_t> list = {};  ///< none if it is computed on its own
  Index offset = 0;
};

/// `line_axis` is 0 for A and 1 for B. A vector is one line.
ListedMatrix read_matrix(const Array& x, DType dtype, int line_axis) {
  array::View view = x.dtype() == dtype ? array::read(x) : array::read(astype(x, dtype));
  if (view.shape.size() == 1) return {std::move(view.buffer), view.offset, 1, 0, view.strides[0]};
  return {std::move(view.buffer), view.offset, view.shape[line_axis], view.strides[line_axis],
          view.strides[1 - line_axis]};
}

std::size_t list_with_room(std::vector<SharedResults>& lists, const ProductTypes& types,
                           Index elements, const runtime::Capabilities& device) {
  const Index most = std::min(device.max_allocation_bytes, Index{1} << 30) /
                     static_cast<Index>(std::max(item_size(types.result), item_size(types.output)));
  const auto found = std::ranges::find_if(lists, [&](const SharedResults& list) {
    return list.types == types && list.elements + elements <= most;
  });
  if (found != lists.end()) return found - lists.begin();
  lists.push_back({types});
  return lists.size() - 1;
}

}  // namespace
}  // namespace product

std::vector<Array> matmul_each(const std::vector<Array>& a, const std::vector<Array>& b,
                               const MatmulOptions& options) {
  if (a.size() != b.size())
    fail("matmul_each: the lists have {} and {} arrays; give as many of each", a.size(), b.size());
  if (a.empty()) return {};
  const Device& device = a[0].device();
  runtime::Queue& queue = runtime::queue_of(device);

  std::vector<product::SharedResults> lists;
  std::vector<product::ResultPlace> places;
  places.reserve(a.size());
  std::string name = "matmul_each: pair ";
  for (std::size_t i = 0; i < a.size(); ++i) {
    name.resize(name.rfind(' ') + 1);
    name += std::to_string(i);
    runtime::require_same_device(name, device, a[i].device());
    product::ResultPlace& place =
        places.emplace_back(product::ResultPlace{product::product_shape(name, a[i], b[i])});
    const product::ProductTypes types = product::product_types(name, a[i], b[i], options.dtype);
    const Index m = a[i].ndim() == 2 ? a[i].shape()[0] : 1,
                n = b[i].ndim() == 2 ? b[i].shape()[1] : 1, k = a[i].shape().back();
    if (a[i].ndim() > 2 || b[i].ndim() > 2 || m == 0 || n == 0 ||
        !product::is_worth_listing(m, n, k, queue.capabilities())) {
      continue;
    }
    // Each result starts at a multiple of 16 bytes, as a later product likes it to.
    const Index elements = round_up(m * n, 16);
    place.list = product::list_with_room(lists, types, elements, queue.capabilities());
    product::SharedResults& list = lists[*place.list];
    place.offset = std::exchange(list.elements, list.elements + elements);
    list.pairs.push_back({product::read_matrix(a[i], types.a, 0),
                          product::read_matrix(b[i], types.b, 1), k, place.offset});
  }

  std::vector<Array> shared;
  for (const product::SharedResults& list : lists) {
    array::View c = array::allocate_view(queue, {list.elements}, list.types.result);
    product::multiply_listed(queue, list.pairs, list.types, c, options.precision);
    eval(shared.emplace_back(
        product::converted(array::adopt(std::move(c), device), list.types.output)));
  }
  std::vector<Array> results;
  results.reserve(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    product::ResultPlace& place = places[i];
    if (!place.list) {
      eval(results.emplace_back(matmul(a[i], b[i], options)));
      continue;
    }
    Strides strides = row_major_strides(place.shape);
    results.push_back(array::view_of(shared[*place.list], std::move(place.shape),
                                     std::move(strides), place.offset));
  }
  return results;
}

}  // namespace warploom
