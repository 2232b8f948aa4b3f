#include "io/text_writer.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <vector>

#include "core/dtypes.hpp"
#include "core/integer.hpp"

namespace warploom::io {
namespace {

/// An array's elements on the host, and the text made of them so far.
class ElementWriter {
 public:
  ElementWriter(const Array& x, TextSink sink)
      : dtype_(x.dtype()), elements_(x.size() * item_size(dtype_)), sink_(sink) {
    x.copy_to(elements_.data(), dtype_);
  }

  /// A complex number is "1+2j", or "1 2" if `apart`.
  void element(Index index, bool apart) {
    const Scalar value = load_scalar(&elements_[index * item_size(dtype_)], dtype_);
    if (is_unsigned_integer(dtype_)) return digits(static_cast<std::uint64_t>(value.integer()));
    if (!is_floating(dtype_)) return digits(value.integer());
    real(value.real());
    if (!is_complex(dtype_)) return;
    const double imaginary = value.complex().imag();
    if (apart || std::isnan(imaginary) || !std::signbit(imaginary)) text_ += apart ? ' ' : '+';
    real(imaginary);
    if (!apart) text_ += 'j';
  }

  void put(char c) {
    text_ += c;
    if (text_.size() >= 1 << 16) flush();
  }

  void position(Index index) {
    digits(index + 1);
    text_ += ' ';
  }

  void flush() {
    sink_(text_);
    text_.clear();
  }

 private:
  template <class T>
  void digits(T value) {
    std::array<char, 32> buffer;
    text_.append(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value).ptr);
  }

  void real(double value) {
    if (std::isnan(value)) {
      text_ += "nan";
    } else if (needs_f64(dtype_)) {
      digits(value);
    } else {
      digits(static_cast<float>(value));
    }
  }

  DType dtype_;
  std::vector<std::byte> elements_;
  TextSink sink_;
  std::string text_;
};

std::string_view market_field(DType dtype) {
  return is_complex(dtype) ? "complex" : is_floating(dtype) ? "real" : "integer";
}

}  // namespace

void write_rows(const Array& x, char separator, TextSink sink) {
  ElementWriter writer(x, sink);
  const Index count = x.size();
  const Index columns = x.ndim() >= 2 ? x.shape().back() : 1;
  const Index matrix = x.ndim() >= 3 ? columns * x.shape()[x.ndim() - 2] : count;
  for (Index done = 1; done <= count; ++done) {
    writer.element(done - 1, false);
    writer.put(done % columns == 0 ? '\n' : separator);
    if (done % matrix == 0 && done < count) writer.put('\n');
  }
  writer.flush();
}

std::vector<std::string> element_texts(const Array& x) {
  std::vector<std::string> texts;
  const auto keep = [&](std::string_view text) { texts.emplace_back(text); };
  ElementWriter writer(x, keep);
  for (Index i = 0; i < x.size(); ++i) {
    writer.element(i, false);
    writer.flush();
  }
  return texts;
}

void write_matrix_market(const Array& x, TextSink sink) {
  ElementWriter writer(x, sink);
  const Index rows = x.ndim() >= 1 ? x.shape()[0] : 1;
  const Index columns = x.ndim() == 2 ? x.shape()[1] : 1;
  sink(fmt::format("%%MatrixMarket matrix array {} general\n{} {}\n", market_field(x.dtype()), rows,
                   columns));
  for (Index i = 0; i < rows * columns; ++i) {
    writer.element(i % rows * columns + i / rows, true);
    writer.put('\n');
  }
  writer.flush();
}

void write_matrix_market(const Shape& shape, const Array& indptr, const Array& indices,
                         const Array& values, TextSink sink) {
  ElementWriter writer(values, sink);
  const std::vector<Index> starts = indptr.to_vector<Index>();
  const std::vector<Index> columns = indices.to_vector<Index>();
  sink(fmt::format("%%MatrixMarket matrix coordinate {} general\n{} {} {}\n",
                   market_field(values.dtype()), shape[0], shape[1], values.size()));
  for (Index row = 0; row < shape[0]; ++row) {
    for (Index k = starts[row]; k < starts[row + 1]; ++k) {
      writer.position(row);
      writer.position(columns[k]);
      writer.element(k, true);
      writer.put('\n');
    }
  }
  writer.flush();
}

}  // namespace warploom::io
