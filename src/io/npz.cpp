// NumPy's .npz: a zip archive of .npy files. Members are expanded in memory only.
#include <fcntl.h>
#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <deque>

#include "core/fail.hpp"
#include "io/archive.hpp"
#include "io/npy.hpp"
#include "io/output_file.hpp"
#include "io/text_file.hpp"
#include "runtime/cpu/interrupt.hpp"

namespace warploom::io {
namespace {

using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;
using ZipSource = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;
using ZipBlock = std::array<char, 1 << 16>;

/// Takes ownership of `source`. Null after an error, whose text is then in `cause`.
Zip open_zip(zip_source_t* source, int flags, std::string& cause) {
  if (source == nullptr) throw std::bad_alloc();
  zip_error_t error;
  zip_error_init(&error);
  Zip zip(zip_open_from_source(source, flags, &error), zip_discard);
  if (!zip) zip_source_free(source);
  cause = zip_error_strerror(&error);
  zip_error_fini(&error);
  return zip;
}

zip_source_t* zip_source_of(const InputFile& file) {
  if (const std::string* bytes = file.memory()) {
    return zip_source_buffer_create(bytes->data(), bytes->size(), 0, nullptr);
  }
  std::FILE* const stream = ::fdopen(::fcntl(file.descriptor(), F_DUPFD_CLOEXEC, 0), "rb");
  if (stream == nullptr) file.fail("cannot open: " + std::generic_category().message(errno));
  return zip_source_filep_create(stream, 0, file.size(), nullptr);
}

class NpzArchive : public Archive {
 public:
  explicit NpzArchive(const InputFile& file) : Archive(file), zip_(nullptr, zip_discard) {
    std::string cause;
    zip_ = open_zip(zip_source_of(file), ZIP_RDONLY, cause);
    if (file.size() == 0) file.fail("the file is empty");
    if (!zip_) file.fail("this is not a .npz file, or it is cut short or damaged: " + cause);
    // Members may overlap, so the limit is on their total.
    std::uint64_t total = 0;
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip_.get(), 0); ++i) {
      zip_stat_t member;
      if (zip_stat_index(zip_.get(), i, 0, &member) != 0) fail_in_zip();
      std::string name = member.name;
      // Folders, and the notes that macOS adds to an archive.
      if (name.ends_with('/') || name.starts_with("__MACOSX/")) continue;
      if (__builtin_add_overflow(total, member.size, &total)) total = UINT64_MAX;
      if (std::cmp_greater(total, file.size())) file.check_expansion(total);
      if (name.ends_with(".npy")) name.resize(name.size() - 4);
      add_name(std::move(name));
      members_.push_back(member);
    }
  }

  std::string sparse_format() const override {
    if (!has("format") || !has("shape") || !has("data")) return {};
    const std::size_t index = index_of("format");
    if (members_[index].size > 4096) return {};
    // It is a string without axes, of bytes or of UTF-32, which follows the header's line.
    std::string text = *expand(index);
    const std::size_t header_end = text.find('\n', 10);
    if (text.find("S3'") > header_end && text.find("U3'") > header_end) return {};
    text.erase(0, header_end + 1);
    std::erase(text, '\0');
    return text;
  }

 private:
  [[noreturn]] void fail_in_zip() const {
    file().fail(fmt::format("the archive cannot be read: {}", zip_strerror(zip_.get())));
  }

  /// Memory grows with the bytes that arrive, and not with what the directory claims.
  std::shared_ptr<const std::string> expand(std::size_t index) const {
    const zip_stat_t& member = members_[index];
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> stream(
        zip_fopen_index(zip_.get(), member.index, 0), zip_fclose);
    if (!stream) fail_in_zip();
    auto bytes = std::make_shared<std::string>();
    bytes->reserve(std::min<std::uint64_t>(member.size, file().size()));
    ZipBlock block;
    zip_int64_t got = 0;
    while (bytes->size() <= member.size &&
           (got = zip_fread(stream.get(), block.data(), block.size())) > 0) {
      bytes->append(block.data(), got);
      runtime::check_interrupt();
    }
    if (got < 0 || bytes->size() != member.size) {
      fail<FileError>("{}: the archive is damaged: {}", label(index),
                      got < 0
                          ? zip_file_strerror(stream.get())
                          : fmt::format("this is not the {} bytes that it claims", member.size));
    }
    return bytes;
  }

  Array load_at(std::size_t index, const Device& device,
                const LoadOptions& options) const override {
    return load_npy(InputFile(label(index), expand(index)), device, options);
  }

  Zip zip_;
  std::vector<zip_stat_t> members_;
};

/// Makes an archive in memory, since the output may be a pipe.
class NpzWriter {
 public:
  NpzWriter(std::string path, bool compress)
      : path_(std::move(path)),
        method_(compress ? ZIP_CM_DEFLATE : ZIP_CM_STORE),
        memory_(zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free),
        zip_(nullptr, zip_discard) {
    if (!memory_) throw std::bad_alloc();
    zip_source_keep(memory_.get());
    std::string cause;
    zip_ = open_zip(memory_.get(), ZIP_TRUNCATE, cause);
    if (!zip_) fail<FileError>("{}: cannot write: {}", path_, cause);
  }

  /// `elements` must last until `finish`.
  void add(const std::string& name, std::string header, std::string_view elements) {
    const std::string_view kept = headers_.emplace_back(std::move(header));
    const auto fragment = [](std::string_view bytes) {
      return zip_buffer_fragment_t{reinterpret_cast<zip_uint8_t*>(const_cast<char*>(bytes.data())),
                                   bytes.size()};
    };
    const zip_buffer_fragment_t parts[] = {fragment(kept), fragment(elements)};
    zip_source_t* const source =
        zip_source_buffer_fragment(zip_.get(), parts, elements.empty() ? 1 : 2, 0);
    check(source != nullptr);
    const zip_int64_t index =
        zip_file_add(zip_.get(), (name + ".npy").c_str(), source, ZIP_FL_ENC_UTF_8);
    if (index < 0) zip_source_free(source);
    // zlib's default level, and a fixed date, 1 January 1980, so that equal arrays give equal
    // files.
    check(index >= 0 &&
          zip_set_file_compression(zip_.get(), index, method_, method_ == ZIP_CM_STORE ? 0 : 6) ==
              0 &&
          zip_file_set_dostime(zip_.get(), index, 0, 0x21, 0) == 0);
  }

  void finish(OutputFile& file) {
    check(zip_close(zip_.get()) == 0);
    std::ignore = zip_.release();
    if (zip_source_open(memory_.get()) != 0) throw std::bad_alloc();
    ZipBlock block;
    while (const zip_int64_t got = zip_source_read(memory_.get(), block.data(), block.size())) {
      if (got < 0) fail<FileError>("{}: cannot write the archive", path_);
      file.write({block.data(), static_cast<std::size_t>(got)});
    }
  }

 private:
  void check(bool has_worked) const {
    if (!has_worked) fail<FileError>("{}: cannot write: {}", path_, zip_strerror(zip_.get()));
  }

  std::string path_;
  zip_int32_t method_;
  std::deque<std::string> headers_;
  ZipSource memory_;
  Zip zip_;
};

}  // namespace

std::unique_ptr<Archive> open_npz(const InputFile& file) {
  return std::make_unique<NpzArchive>(file);
}

void save_npz(const std::string& path, const NamedArrays& arrays, bool compress,
              std::string_view sparse_format) {
  if (arrays.empty()) fail("save: there are no arrays to write to {}", path);
  OutputFile file(path);
  std::deque<HostBytes> elements;
  NpzWriter writer(path, compress);
  for (const auto& [name, x] : arrays) {
    const DType dtype = npy_dtype(x.dtype());
    writer.add(name, format_npy_header(x.shape(), dtype), elements.emplace_back(x, dtype).bytes);
  }
  if (!sparse_format.empty()) {
    writer.add("format", format_npy_header({}, fmt::format("|S{}", sparse_format.size())),
               sparse_format);
  }
  writer.finish(file);
  file.commit();
}

}  // namespace warploom::io
