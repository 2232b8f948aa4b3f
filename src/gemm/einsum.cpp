#include <algorithm>
#include <array>

#include "array/operations/promotion.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "gemm/arguments.hpp"
#include "gemm/einsum_order.hpp"
#include "runtime/queue.hpp"
#include "warploom/contraction.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/gemm.hpp"
#include "warploom/manipulation.hpp"
#include "warploom/reductions.hpp"

namespace warploom {
namespace einstein {
namespace {

using Labels = std::vector<int>;

/// In the order in which NumPy sorts an implicit output.
constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// The label of the last axis that an ellipsis stands for. Those before it count up from here.
constexpr int first_unnamed = letters.size();

/// The subscripts of one operand, or of the output.
struct Subscripts {
  Labels named;
  std::optional<std::size_t> ellipsis;  ///< how many of the letters stand before it

  Labels with_unnamed(int count) const {
    Labels labels = named;
    for (int i = 0; i < count; ++i)
      labels.insert(labels.begin() + static_cast<Index>(*ellipsis), first_unnamed + i);
    return labels;
  }
};

Subscripts parse_subscripts(std::string_view text) {
  Subscripts parsed;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (const std::size_t letter = letters.find(text[at]); letter != std::string_view::npos) {
      parsed.named.push_back(static_cast<int>(letter));
    } else if (text.substr(at).starts_with("...") && !parsed.ellipsis) {
      parsed.ellipsis = parsed.named.size();
      at += 2;
    } else if (text[at] != ' ') {
      fail("einsum: the subscripts '{}' may hold only letters and one '...'", text);
    }
  }
  return parsed;
}

/// An operand with a label for each axis.
struct Factor {
  Array x;
  Labels labels;

  LabelSet set() const {
    LabelSet all;
    for (const int label : labels) all.set(label);
    return all;
  }

  /// Its labels that are in `wanted`, in its own order.
  Labels among(const LabelSet& wanted) const {
    Labels found;
    std::ranges::copy_if(labels, std::back_inserter(found),
                         [&](int label) { return wanted[label]; });
    return found;
  }

  int axis_of(int label) const {
    return static_cast<int>(std::ranges::find(labels, label) - labels.begin());
  }

  /// A view with these axes, of extent 1 where it lacks the label. They include all of its own.
  Array arranged(const Labels& order) const {
    std::vector<int> axes;
    Shape shape;
    for (const int label : order) {
      const int axis = axis_of(label);
      if (axis < x.ndim()) axes.push_back(axis);
      shape.push_back(axis < x.ndim() ? x.shape()[axis] : 1);
    }
    return reshape(permute_dims(x, axes), shape);
  }
};

/// The operands and the output, labelled.
struct Equation {
  std::vector<Factor> factors;
  Labels output;
};

Equation parse_equation(std::string_view text, const std::vector<Array>& operands) {
  const std::size_t arrow = text.find("->");
  std::string_view inputs = text.substr(0, arrow);
  if (const Index terms = std::ranges::count(inputs, ',') + 1; terms != std::ssize(operands))
    fail("einsum: '{}' names {} operands, but there are {}", text, terms, operands.size());
  Equation equation;
  std::array<int, first_unnamed> uses{};
  int most_unnamed = 0;
  for (const Array& x : operands) {
    const std::string_view term = inputs.substr(0, inputs.find(','));
    inputs.remove_prefix(std::min(term.size() + 1, inputs.size()));
    const Subscripts subscripts = parse_subscripts(term);
    const int unnamed = x.ndim() - static_cast<int>(subscripts.named.size());
    if (unnamed < 0 || unnamed > (subscripts.ellipsis ? std::ssize(LabelSet()) - first_unnamed : 0))
      fail("einsum: the subscripts '{}' do not fit the shape {}", term, format_shape(x.shape()));
    for (const int label : subscripts.named) ++uses[label];
    most_unnamed = std::max(most_unnamed, unnamed);
    equation.factors.push_back({x, subscripts.with_unnamed(unnamed)});
  }

  Subscripts output{.ellipsis = 0};
  for (int label = 0; label < first_unnamed; ++label) {
    if (uses[label] == 1) output.named.push_back(label);
  }
  if (arrow != std::string_view::npos) output = parse_subscripts(text.substr(arrow + 2));
  for (const int label : output.named) {
    if (uses[label] == 0 || std::ranges::count(output.named, label) > 1) {
      fail("einsum: the output of '{}' has '{}' {}", text, letters[label],
           uses[label] == 0 ? "though no operand does" : "twice");
    }
  }
  if (most_unnamed > 0 && !output.ellipsis)
    fail("einsum: the output of '{}' needs a '...' for the operands' further axes", text);
  equation.output = output.with_unnamed(most_unnamed);
  return equation;
}

/// Takes the diagonal wherever a label repeats.
void take_diagonals(Factor& factor) {
  for (int axis = factor.x.ndim() - 1; axis > 0; --axis) {
    const int label = factor.labels[axis];
    const int first = factor.axis_of(label);
    if (first == axis) continue;
    if (factor.x.shape()[first] != factor.x.shape()[axis]) {
      fail("einsum: '{}' names axes of extents {} and {} in one operand", letters[label],
           factor.x.shape()[first], factor.x.shape()[axis]);
    }
    factor.x = moveaxis(diagonal(moveaxis(factor.x, {first, axis}, {-2, -1})), -1, first);
    factor.labels.erase(factor.labels.begin() + axis);
  }
}

/// The extent of each label. Axes of extent 1 broadcast, so the factors lose them.
std::vector<Index> broadcast_extents(std::vector<Factor>& factors) {
  std::vector<Index> extents(first_unnamed, 1);
  for (Factor& factor : factors) {
    Labels kept;
    for (int axis = 0; axis < factor.x.ndim(); ++axis) {
      const int label = factor.labels[axis];
      const Index extent = factor.x.shape()[axis];
      extents.resize(std::max<std::size_t>(extents.size(), label + 1), 1);
      if (extent == 1) continue;
      if (extents[label] != 1 && extents[label] != extent) {
        fail("einsum: '{}' names axes of extents {} and {}",
             label < first_unnamed ? letters.substr(label, 1) : "...", extents[label], extent);
      }
      extents[label] = extent;
      kept.push_back(label);
    }
    factor = {squeeze(factor.x), kept};
  }
  return extents;
}

/// Sums over the labels that are not needed.
Factor summed(Factor factor, const LabelSet& needed) {
  std::vector<int> axes;
  for (const int label : factor.among(~needed)) axes.push_back(factor.axis_of(label));
  if (axes.empty()) return factor;
  const DType dtype = factor.x.dtype();
  return {sum(std::move(factor.x), {.axis = axes, .dtype = dtype}), factor.among(needed)};
}

Labels joined(std::initializer_list<Labels> parts) {
  Labels all;
  for (const Labels& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

Factor contracted(Factor a, Factor b, const LabelSet& needed, const std::vector<Index>& extents) {
  a = summed(std::move(a), needed | b.set());
  b = summed(std::move(b), needed | a.set());
  const Labels batch = a.among(b.set() & needed);
  const Labels rows = a.among(~b.set());
  const Labels columns = b.among(~a.set());
  // The larger operand keeps its order, and so may need no copy.
  const Labels inner = (a.x.size() >= b.x.size() ? a : b).among(a.set() & b.set() & ~needed);
  const Labels labels = joined({batch, rows, columns});
  if (inner.empty()) return {a.arranged(labels) * b.arranged(labels), labels};
  const DType dtype = a.x.dtype();
  if (rows.empty() && columns.empty() && !is_narrow_float(dtype))
    return summed({a.x * b.arranged(a.labels), a.labels}, needed);

  const auto shape_of = [&](const Labels& some) {
    Shape shape;
    for (const int label : some) shape.push_back(extents[label]);
    return shape;
  };
  const auto as_matrices = [&](const Factor& factor, const Labels& down, const Labels& across) {
    Shape shape = shape_of(batch);
    shape.insert(shape.end(), {element_count(shape_of(down)), element_count(shape_of(across))});
    const Array matrices = reshape(factor.arranged(joined({batch, down, across})), shape);
    return dtype == DType::boolean ? astype(matrices, DType::f32) : matrices;
  };
  const Array left = as_matrices(a, rows, inner);
  const bool is_gram = product::are_same_view(a.arranged(joined({batch, rows, inner})),
                                              b.arranged(joined({batch, columns, inner})));
  Array sums = matmul(left, is_gram ? matrix_transpose(left) : as_matrices(b, inner, columns));
  if (dtype == DType::boolean) sums = std::move(sums) != 0;
  return {reshape(std::move(sums), shape_of(labels)), labels};
}

}  // namespace
}  // namespace einstein

Array einsum(std::string_view subscripts, const std::vector<Array>& operands) {
  using namespace einstein;
  auto [factors, output] = parse_equation(subscripts, operands);
  const Device& device = operands.front().device();
  DType dtype = operands.front().dtype();
  for (const Array& x : operands) {
    runtime::require_same_device("einsum", device, x.device());
    dtype = array::promote(dtype, x.dtype(), device);
  }
  refuse_float8("einsum", dtype);
  for (Factor& factor : factors) {
    if (factor.x.dtype() != dtype) factor.x = astype(factor.x, dtype);
    take_diagonals(factor);
  }
  const std::vector<Index> extents = broadcast_extents(factors);
  LabelSet wanted;
  for (const int label : output) wanted.set(label);
  std::vector<LabelSet> unused(factors.size());  // the labels of the factors that are left
  std::ranges::transform(factors, unused.begin(), &Factor::set);

  for (const auto& [a, b] : order_contractions(unused, wanted, extents)) {
    unused[a] = unused[b] = {};
    LabelSet needed = wanted;
    for (const LabelSet& labels : unused) needed |= labels;
    factors.push_back(contracted(std::move(factors[a]), std::move(factors[b]), needed, extents));
    unused.push_back(factors.back().set());
  }
  const bool is_view = factors.size() == 1 && factors.back().among(~wanted).empty();
  Array result = summed(std::move(factors.back()), wanted).arranged(output);
  return is_view ? copy(std::move(result)) : result;
}

}  // namespace warploom
