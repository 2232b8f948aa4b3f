#include "warploom/manipulation.hpp"

#include <algorithm>

#include "array/graph/storage.hpp"
#include "core/shapes.hpp"
#include "functions/table.hpp"
#include "warploom/algorithms.hpp"
#include "warploom/creation.hpp"

namespace warploom::by_name {
namespace {

Array reshape_or_copy(Array x, const Shape& shape, std::optional<bool> copies) {
  if (!copies) return reshape(std::move(x), shape);
  if (*copies) return reshape(copy(std::move(x)), shape);
  Array view = reshape(x, shape);
  if (array::state_of(view).storage != array::state_of(x).storage) {
    fail("reshape: this array of shape {} needs a copy to be {}", format_shape(x.shape()),
         format_shape(view.shape()));
  }
  return view;
}

Array extended_diff(Array x, int axis, int n, const std::optional<Array>& prepend,
                    const std::optional<Array>& append) {
  if (prepend || append) {
    std::vector<Array> parts = {x};
    if (prepend) parts.insert(parts.begin(), *prepend);
    if (append) parts.push_back(*append);
    x = concat(parts, axis);
  }
  return diff(std::move(x), {.axis = axis, .n = n});
}

/// NumPy's forms: a width, a pair, or for each axis a sequence of one or two.
using PadWidths = std::vector<std::vector<std::int64_t>>;

Array pad_as_numpy(const Array& x, const std::variant<std::vector<std::int64_t>, PadWidths>& given,
                   const std::string& mode, const Scalar& constant) {
  const auto* const flat = std::get_if<std::vector<std::int64_t>>(&given);
  std::vector<PadWidth> widths;
  for (const auto& pair : flat != nullptr ? PadWidths{*flat} : std::get<PadWidths>(given)) {
    if (pair.size() != 1 && pair.size() != 2) {
      fail("pad: an axis takes one width, or one for each side, not {}", pair.size());
    }
    widths.push_back({pair.front(), pair.back()});
  }
  constexpr std::string_view modes[] = {"constant", "edge", "reflect", "symmetric", "wrap"};
  const auto which = static_cast<PadMode>(std::ranges::find(modes, mode) - std::begin(modes));
  return pad(x, widths, {.mode = which, .constant_value = constant});
}

void add_views(FunctionTable& table) {
  table.add("reshape(x, /, shape, *, copy=None) -> view", reshape_or_copy,
            "x's elements in a new shape, of which one extent may be -1; a view where the strides "
            "allow.");
  table.add("permute_dims(x, /, axes) -> view", permute_dims,
            "A view whose axis i is x's axis `axes[i]`.");
  table.add("matrix_transpose(x, /) -> view", matrix_transpose,
            "A view with the last two axes swapped.");
  table.add(
      "moveaxis(x, source, destination, /) -> view",
      [](const Array& x, const std::vector<int>& source, const std::vector<int>& destination) {
        return moveaxis(x, source, destination);
      },
      "A view with some axes at new positions, and the others in order.");
  table.add(
      "expand_dims(x, /, axis=0) -> view",
      [](const Array& x, int axis) {
        // The array API standard asks for this type of error.
        if (axis < -x.ndim() - 1 || axis > x.ndim())
          fail<IndexError>("expand_dims: a result of rank {} has no axis {}", x.ndim() + 1, axis);
        return expand_dims(x, axis);
      },
      "A view with a new axis of extent 1.");
  table.add("squeeze(x, /, axis=None) -> view", squeeze,
            "A view without these axes of extent 1; by default, without all such axes.");
  table.add("flip(x, /, axis=None) -> view", flip,
            "A view in reverse order along some axes, or all.");
  table.add("diagonal(x, /, offset=0) -> view", diagonal,
            "A view of a diagonal of the last two axes.");
  table.add("unstack(x, /, axis=0) -> views", unstack, "Views of each position along an axis.");
  table.add("broadcast_to(x, /, shape) -> view", broadcast_to,
            "A view that repeats x to fill a shape.");
  table.add("broadcast_arrays(*arrays) -> list", broadcast_arrays,
            "Views of the arrays in the shape that they all broadcast to.");
}

}  // namespace

void add_manipulation(FunctionTable& table) {
  add_views(table);
  table.add("concat(arrays, /, axis=0)", concat,
            "The arrays joined along an axis; flattened first if it is None.");
  table.add("stack(arrays, /, axis=0)", stack, "Arrays of one shape joined along a new axis.");
  table.add("tile(x, repetitions, /)", tile, "Whole copies of x side by side.");
  table.add(
      "repeat(x, repeats, /, axis=None)",
      [](const Array& x, const std::variant<std::int64_t, Array>& repeats,
         std::optional<int> axis) {
        return std::visit([&](const auto& count) { return repeat(x, count, axis); }, repeats);
      },
      "Each element several times over, along an axis or in the flattened array.");
  table.add("roll(x, /, shift, axis=None)", roll,
            "x shifted in a circle along some axes, or in the flattened array.");
  table.add(
      "pad(x, /, pad_width, mode: 'constant'|'edge'|'reflect'|'symmetric'|'wrap' = 'constant', *, "
      "constant_values=0)",
      pad_as_numpy,
      "x with margins, of one width, of a pair (before, after), or of a pair for each axis.");
  table.add("diff(x, /, *, axis=-1, n=1, prepend=None, append=None)", extended_diff,
            "The differences of neighbours along an axis, taken n times.");
}

}  // namespace warploom::by_name
