// The safetensors format: the length of a JSON header in 8 bytes, the header, and then the arrays'
// row-major, little-endian elements, with no gaps.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

#include "array/access.hpp"
#include "core/fail.hpp"
#include "core/shapes.hpp"
#include "io/archive.hpp"
#include "io/npy.hpp"
#include "io/output_file.hpp"
#include "io/text_file.hpp"

namespace warploom::io {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view metadata_key = "__metadata__";
constexpr Index length_bytes = 8;
constexpr Index most_header_bytes = 32 << 20;

struct TensorCode {
  std::string_view code;
  DType dtype;
};

constexpr TensorCode tensor_codes[] = {{"BOOL", DType::boolean},
                                       {"U8", DType::u8},
                                       {"I8", DType::i8},
                                       {"U16", DType::u16},
                                       {"I16", DType::i16},
                                       {"U32", DType::u32},
                                       {"I32", DType::i32},
                                       {"U64", DType::u64},
                                       {"I64", DType::i64},
                                       {"F16", DType::f16},
                                       {"BF16", DType::bf16},
                                       {"F32", DType::f32},
                                       {"F64", DType::f64},
                                       {"C64", DType::c64},
                                       {"F8_E4M3", DType::float8_e4m3fn},
                                       {"F8_E5M2", DType::float8_e5m2}};

class SafetensorsArchive : public Archive {
 public:
  explicit SafetensorsArchive(const InputFile& file) : Archive(file) {
    const nlohmann::json header = read_header();
    for (const auto& [name, entry] : header.items()) {
      if (name == metadata_key) continue;
      add_name(name);
      tensors_.push_back(tensor_of(name, entry));
    }
    check_places();
  }

 private:
  struct Tensor {
    std::string code;
    Shape shape;
    std::pair<Index, Index> place;  ///< of its bytes, after the header
  };

  nlohmann::json read_header() {
    if (file().size() < length_bytes) {
      file().fail(file().size() == 0 ? "the file is empty" : "the file is cut short in its header");
    }
    std::uint64_t length = 0;
    file().read(0, &length, sizeof length);
    if (std::cmp_greater(length, std::min(file().size() - length_bytes, most_header_bytes))) {
      file().fail(
          fmt::format("this is not a .safetensors file, or it is cut short: it has {} bytes and "
                      "claims a header of {}, where the limit is {}",
                      file().size(), length, most_header_bytes));
    }
    data_offset_ = length_bytes + static_cast<Index>(length);
    const std::string text = file().start(data_offset_).substr(length_bytes);
    // An array's entry has three brackets in some 50 bytes. Many more would only use up memory.
    const auto brackets = std::ranges::count_if(text, [](char c) { return c == '[' || c == '{'; });
    if (brackets > std::ssize(text) / 8 + 65536) file().fail("the header is nested too deeply");
    nlohmann::json header = nlohmann::json::parse(text, nullptr, false);
    if (!header.is_object())
      file().fail("this is not a .safetensors file: its header is no JSON object");
    return header;
  }

  Tensor tensor_of(const std::string& name, const nlohmann::json& entry) const {
    const auto require = [&](bool holds, std::string_view key) {
      if (!holds)
        file().fail(fmt::format("the header has no valid '{}' for {}", key, excerpt(name)));
    };
    const auto numbers = [&](const char* key) {
      require(entry.contains(key) && entry[key].is_array(), key);
      std::vector<Index> list;
      for (const nlohmann::json& item : entry[key]) {
        require(item.is_number_unsigned() && item.get<Index>() >= 0, key);
        list.push_back(item.get<Index>());
      }
      return list;
    };
    require(entry.contains("dtype") && entry["dtype"].is_string(), "dtype");
    const std::vector<Index> place = numbers("data_offsets");
    require(place.size() == 2 && place[0] <= place[1], "data_offsets");
    return {entry["dtype"].get<std::string>(), numbers("shape"), {place[0], place[1]}};
  }

  /// Since no two share bytes, all together take no more memory than the file has.
  void check_places() const {
    std::vector<std::pair<Index, Index>> places;
    places.reserve(tensors_.size());
    for (const Tensor& tensor : tensors_) places.push_back(tensor.place);
    std::ranges::sort(places);
    Index end = 0;
    for (const auto& [first, last] : places) {
      if (first != end) {
        file().fail(fmt::format("the arrays {} at byte {} of the data",
                                first < end ? "overlap" : "leave a gap", std::min(first, end)));
      }
      end = last;
    }
    if (const Index present = file().size() - data_offset_; end != present) {
      file().fail(fmt::format("the file is {}: its arrays take {} bytes, and {} follow the header",
                              present < end ? "cut short" : "too long", end, present));
    }
  }

  Array load_at(std::size_t index, const Device& device,
                const LoadOptions& options) const override {
    const Tensor& tensor = tensors_[index];
    const auto* const known = std::ranges::find(tensor_codes, tensor.code, &TensorCode::code);
    if (known == std::end(tensor_codes)) {
      fail<FileError>("{}: the dtype {} is not supported; name the other arrays one by one",
                      label(index), excerpt(tensor.code));
    }
    const NpyHeader header{.shape = tensor.shape, .dtype = known->dtype};
    const Index bytes = tensor.place.second - tensor.place.first;
    if (claimed_bytes(header) != bytes) {
      fail<FileError>("{}: the header claims shape {} of {}, but gives it {} bytes", label(index),
                      format_shape(header.shape), to_string(header.dtype), bytes);
    }
    Array raw = empty({element_count(header.shape)}, header.dtype, Device::cpu());
    file().read(data_offset_ + tensor.place.first, array::write(raw).host_data(), bytes);
    return decode_npy(label(index), header, std::move(raw), device, options);
  }

  Index data_offset_ = 0;
  std::vector<Tensor> tensors_;
};

}  // namespace

std::unique_ptr<Archive> open_safetensors(const InputFile& file) {
  return std::make_unique<SafetensorsArchive>(file);
}

void save_safetensors(const std::string& path, const NamedArrays& arrays) {
  // With the widest first, every array is aligned.
  std::vector<std::pair<std::string, Array>> ordered(arrays.begin(), arrays.end());
  std::ranges::stable_sort(ordered, std::greater(),
                           [](const auto& named) { return item_size(named.second.dtype()); });
  nlohmann::json header = nlohmann::json::object();
  Index end = 0;
  for (const auto& [name, x] : ordered) {
    const auto* const known = std::ranges::find(tensor_codes, x.dtype(), &TensorCode::dtype);
    if (known == std::end(tensor_codes)) {
      fail<DTypeError>("save: .safetensors cannot hold {}, of {}; use .npz", excerpt(name),
                       to_string(x.dtype()));
    }
    if (name == metadata_key) fail("save: .safetensors keeps the name {} for itself", name);
    const Index first = std::exchange(end, end + checked_bytes("save", x.shape(), x.dtype()));
    header[name] = {{"dtype", known->code}, {"shape", x.shape()}, {"data_offsets", {first, end}}};
  }
  std::string text = header.dump();
  text.resize(round_up(std::ssize(text), length_bytes), ' ');
  if (std::ssize(text) > most_header_bytes) {
    fail("save: {} arrays are too many for one .safetensors header; use .npz", arrays.size());
  }
  const auto length = std::bit_cast<std::array<char, length_bytes>>(std::uint64_t{text.size()});
  OutputFile file(path);
  file.write({length.data(), length.size()});
  file.write(text);
  for (const auto& [name, x] : ordered) file.write(HostBytes(x, x.dtype()).bytes);
  file.commit();
}

}  // namespace warploom::io
