// Arrays as text for people.
#include <algorithm>
#include <ostream>

#include "core/shapes.hpp"
#include "io/text_writer.hpp"
#include "warploom/indexing.hpp"
#include "warploom/manipulation.hpp"

namespace warploom {
namespace {

// NumPy's default print options.
constexpr Index most_printed = 1000;
constexpr Index printed_at_an_end = 3;
constexpr std::size_t printed_line_width = 75;

class ArrayPrinter {
 public:
  explicit ArrayPrinter(Array x) : is_cut_(x.ndim()) {
    const bool is_large = x.size() > most_printed;
    std::vector<Subscript> subscripts;
    for (int axis = 0; axis < x.ndim(); ++axis) {
      is_cut_[axis] = is_large && x.shape()[axis] > 2 * printed_at_an_end;
      if (is_cut_[axis]) {
        std::vector<Subscript> head = subscripts;
        std::vector<Subscript> tail = subscripts;
        head.emplace_back(Slice{.stop = printed_at_an_end});
        tail.emplace_back(Slice{.start = -printed_at_an_end});
        x = concat({slice(x, head), slice(x, tail)}, axis);
      }
      subscripts.emplace_back(Slice{});
    }
    shape_ = x.shape();
    elements_ = io::element_texts(x);
    for (std::string& element : elements_) {
      if (x.dtype() == DType::boolean) element = element == "0" ? "false" : "true";
      width_ = std::max(width_, element.size());
    }
  }

  std::string text() && {
    append(0);
    return std::move(text_);
  }

 private:
  void append(std::size_t axis) {
    if (axis == shape_.size()) {
      const std::string& element = elements_[next_++];
      text_.append(width_ - element.size(), ' ').append(element);
      return;
    }
    text_ += '[';
    for (Index i = 0; i < shape_[axis]; ++i) {
      if (i > 0) separate(axis);
      if (is_cut_[axis] && i == printed_at_an_end) {
        text_ += "...";
        separate(axis);
      }
      append(axis + 1);
    }
    text_ += ']';
  }

  void separate(std::size_t axis) {
    const std::size_t inner_axes = shape_.size() - 1 - axis;
    const std::size_t column = text_.size() - (text_.rfind('\n') + 1);
    if (inner_axes == 0 && column + 1 + width_ < printed_line_width) {
      text_ += ' ';
    } else {
      text_.append(std::max<std::size_t>(inner_axes, 1), '\n').append(axis + 1, ' ');
    }
  }

  std::vector<bool> is_cut_;
  Shape shape_;
  std::vector<std::string> elements_;
  std::size_t width_ = 0;
  std::size_t next_ = 0;
  std::string text_;
};

}  // namespace

std::string to_string(const Array& x) { return x.size() == 0 ? "[]" : ArrayPrinter(x).text(); }

std::string to_string(const Shape& shape) { return format_shape(shape); }

std::ostream& detail::operator<<(std::ostream& stream, const Printed& printed) {
  return stream << printed.text;
}

}  // namespace warploom
