#include "io/npy_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <set>

#include "core/dtypes.hpp"
#include "core/shapes.hpp"
#include "io/text_file.hpp"

namespace warploom::io {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr bool little_endian_host = std::endian::native == std::endian::little;

/// The dtype that NumPy means by a code such as "f8", a letter or a name; null if there is none.
const DTypeInfo* find_npy_dtype(std::string_view text) {
  // The letters and names of C's types, with their sizes on 64-bit Linux.
  constexpr std::pair<std::string_view, DType> others[] = {
      {"? bool_", DType::boolean},
      {"b byte", DType::i8},
      {"B ubyte", DType::u8},
      {"h short", DType::i16},
      {"H ushort", DType::u16},
      {"i intc", DType::i32},
      {"I uintc", DType::u32},
      {"l q p n int int_ intp long longlong", DType::i64},
      {"L Q P N uint uintp ulong ulonglong", DType::u64},
      {"e half", DType::f16},
      {"f single", DType::f32},
      {"d double float", DType::f64},
      {"F csingle", DType::c64},
      {"D cdouble complex", DType::c128}};
  for (const DTypeInfo& info : dtype_table) {
    if (!info.npy_code.empty() && (text == info.npy_code || text == info.numpy_name)) return &info;
  }
  for (const auto& [words, dtype] : others) {
    if (text.find(' ') == std::string_view::npos &&
        fmt::format(" {} ", words).find(fmt::format(" {} ", text)) != std::string::npos) {
      return &dtype_info(dtype);
    }
  }
  return nullptr;
}

/// Reads the Python dictionary in a header.
class HeaderParser {
 public:
  HeaderParser(const InputFile& file, std::string_view text) : file_(file), rest_(text) {}

  NpyHeader parse() {
    std::set<std::string_view> keys;
    expect("{");
    while (!accept("}")) {
      const std::string_view key = string();
      expect(":");
      if (!keys.insert(key).second) file_.fail("the header repeats " + excerpt(key));
      value_of(key);
      if (!accept(",") && !rest_.starts_with('}')) unexpected("',' or '}'");
    }
    if (keys.size() != 3) file_.fail("the header must give 'descr', 'fortran_order' and 'shape'");
    skip_space();
    if (!rest_.empty()) unexpected("nothing more");
    return header_;
  }

 private:
  void value_of(std::string_view key) {
    if (key == "descr") {
      descriptor();
    } else if (key == "fortran_order") {
      header_.fortran_order = accept("True");
      if (!header_.fortran_order && !accept("False")) unexpected("True or False");
    } else if (key == "shape") {
      shape();
    } else {
      file_.fail("the header has the unknown key " + excerpt(key));
    }
  }

  void descriptor() {
    if (accept("[")) file_.fail("this is a structured array; save each field as its own file");
    const std::string_view text = string();
    const bool has_order = text.find_first_of("<>|=") == 0;
    const DTypeInfo* known = find_npy_dtype(text.substr(has_order ? 1 : 0));
    if (text.ends_with('O')) {
      file_.fail(
          fmt::format("the dtype {} is of pickled objects, which are never read", excerpt(text)));
    }
    if (known == nullptr) {
      file_.fail(
          fmt::format("the dtype {} is not supported; save booleans, integers, or real or "
                      "complex floats of at most 64 bits a part",
                      excerpt(text)));
    }
    header_.dtype = known->dtype;
    header_.swapped = text.starts_with(little_endian_host ? '>' : '<');
  }

  void shape() {
    expect("(");
    while (!accept(")")) {
      Index extent = 0;
      const auto [end, status] = std::from_chars(rest_.begin(), rest_.end(), extent);
      if (status != std::errc() || extent < 0) unexpected("an extent from 0 to 2^63 - 1");
      rest_ = {end, rest_.end()};
      header_.shape.push_back(extent);
      accept("L");  // Python 2 marked its long integers.
      if (!accept(",") && !rest_.starts_with(')')) unexpected("',' or ')'");
    }
  }

  std::string_view string() {
    const char quote = accept("'") ? '\'' : accept("\"") ? '"' : '\0';
    const std::size_t end = rest_.find(quote);
    if (quote == '\0' || end == std::string_view::npos) unexpected("a string in quotes");
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    return text;
  }

  void skip_space() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  bool accept(std::string_view token) {
    skip_space();
    const bool found = rest_.starts_with(token);
    if (found) rest_.remove_prefix(token.size());
    return found;
  }

  void expect(std::string_view token) {
    if (!accept(token)) unexpected(excerpt(token));
  }

  [[noreturn]] void unexpected(std::string_view wanted) const {
    file_.fail(fmt::format("broken header: expected {} at {}", wanted, excerpt(trim(rest_))));
  }

  const InputFile& file_;
  std::string_view rest_;
  NpyHeader header_;
};

void check_claimed_size(const InputFile& file, const NpyHeader& header) {
  const std::string claim =
      fmt::format("shape {} of {}", format_shape(header.shape), to_string(header.dtype));
  const std::optional<Index> claimed = claimed_bytes(header);
  if (!claimed) file.fail(fmt::format("the header claims {}, which is too large to exist", claim));
  const Index bytes = *claimed;
  const Index present = file.size() - header.data_offset;
  if (present != bytes) {
    file.fail(
        fmt::format("the file {}: {} takes {} bytes, and {} follow the header",
                    present < bytes ? "is cut short" : "holds more than one array, or is damaged",
                    claim, bytes, present));
  }
}

}  // namespace

std::optional<Index> claimed_bytes(const NpyHeader& header) {
  auto bytes = static_cast<Index>(item_size(header.dtype));
  for (const Index extent : header.shape) {
    if (__builtin_mul_overflow(bytes, std::max<Index>(extent, 1), &bytes)) return {};
  }
  return element_count(header.shape) == 0 ? 0 : bytes;
}

NpyHeader read_npy_header(const InputFile& file) {
  const std::string start = file.start(12);
  if (start.empty()) file.fail("the file is empty");
  if (start.starts_with("PK")) file.fail("this is a zip archive; end its name in .npz");
  if (!npy_magic.starts_with(std::string_view(start).substr(0, npy_magic.size()))) {
    file.fail("this is not a .npy file: it does not start with \\x93NUMPY");
  }
  if (start.size() < 12) file.fail("the file is cut short inside its header");
  const auto byte = [&](Index at) -> Index { return static_cast<unsigned char>(start[at]); };
  if (byte(6) < 1 || byte(6) > 3 || byte(7) != 0) {
    file.fail(
        fmt::format("version {}.{} is not supported; 1.0, 2.0 and 3.0 are", byte(6), byte(7)));
  }
  const Index text_offset = byte(6) == 1 ? 10 : 12;
  Index length = 0;
  for (Index at = text_offset - 1; at >= 8; --at) length = length << 8 | byte(at);
  if (length > file.size() - text_offset) file.fail("the file is cut short inside its header");

  std::string text(length, '\0');
  file.read(text_offset, text.data(), text.size());
  NpyHeader header = HeaderParser(file, text).parse();
  header.data_offset = text_offset + length;
  check_claimed_size(file, header);
  return header;
}

std::string format_npy_header(const Shape& shape, DType dtype) {
  const char order = item_size(dtype) == 1 ? '|' : little_endian_host ? '<' : '>';
  return format_npy_header(shape, fmt::format("{}{}", order, dtype_info(dtype).npy_code));
}

std::string format_npy_header(const Shape& shape, std::string_view descr) {
  const std::string text = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': {}, }}",
                                       descr, format_shape(shape));
  const bool is_long = text.size() > 65000;
  const Index text_offset = is_long ? 12 : 10;
  const Index total = round_up(text_offset + static_cast<Index>(text.size()) + 1, 64);
  std::string bytes(npy_magic);
  bytes += {is_long ? '\2' : '\1', '\0'};
  for (Index at = 8; at < text_offset; ++at) {
    bytes += static_cast<char>((total - text_offset) >> 8 * (at - 8));
  }
  bytes += text;
  bytes.resize(total - 1, ' ');
  return bytes + '\n';
}

}  // namespace warploom::io
