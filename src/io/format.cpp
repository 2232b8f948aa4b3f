#include "io/format.hpp"

#include <unistd.h>

#include "core/fail.hpp"
#include "io/output_file.hpp"
#include "io/text_file.hpp"

namespace warploom::io {
namespace {

constexpr std::pair<std::string_view, Format> extensions[] = {
    {".npy", Format::npy},
    {".mtx", Format::matrix_market},
    {".csv", Format::csv},
    {".txt", Format::csv},
    {".tsv", Format::tsv},
    {".npz", Format::npz},
    {".safetensors", Format::safetensors}};

bool names_gzip(const std::string& path) { return lowercase(path).ends_with(".gz"); }

[[noreturn]] void refuse_format(const std::string& path) {
  fail<FileError>("{}: unknown format: the name must end in .npy, .npz, .safetensors, .mtx or .csv",
                  path);
}

std::optional<std::string> member_in(const std::string& path) {
  if (::access(path.c_str(), F_OK) == 0) return {};
  for (std::size_t at = path.find(':'); at != std::string::npos; at = path.find(':', at + 1)) {
    const std::string file = path.substr(0, at);
    if (file == "-" || is_archive(named_format(file).value_or(Format::csv)))
      return path.substr(at + 1);
  }
  return {};
}

std::string without_member(const std::string& path, const std::optional<std::string>& member) {
  return member ? path.substr(0, path.size() - member->size() - 1) : path;
}

std::string with_known_format(std::string file) {
  if (!named_format(file) && !names_gzip(file) && !is_stream(file)) refuse_format(file);
  return file;
}

Format format_by_content(const InputFile& file) {
  const std::string start = file.start(512);
  if (start.starts_with("\x93NUMPY")) return Format::npy;
  if (start.starts_with("PK\x03\x04")) return Format::npz;
  if (start.size() > 8 && start[7] == '\0' && start[8] == '{') return Format::safetensors;
  if (start.size() == 512 && start.substr(257, 5) == "ustar" && start[99] == '\0') {
    file.fail("this is a tar archive; unpack it, and give the file in it");
  }
  // Without its zeros, UTF-16 reads as ASCII does.
  std::string text = lowercase(start);
  std::erase(text, '\0');
  return text.find("%matrixmarket") != std::string::npos ? Format::matrix_market : Format::csv;
}

}  // namespace

std::optional<Format> named_format(const std::string& path) {
  const std::string name = lowercase(path).substr(0, path.size() - (names_gzip(path) ? 3 : 0));
  for (const auto& [extension, format] : extensions) {
    if (name.ends_with(extension)) return format;
  }
  return {};
}

Format output_format(const std::string& path, const std::optional<std::string>& chosen,
                     Format for_streams) {
  if (names_gzip(path)) {
    fail<FileError>("{}: gzip is read but not written; leave out .gz, or compress a .npz file",
                    path);
  }
  const std::optional<Format> format = named_format(chosen ? "." + *chosen : path);
  if (chosen && (!format || names_gzip(*chosen))) {
    fail("save: the format {} is none of npy, npz, safetensors, mtx, csv and tsv",
         excerpt(*chosen));
  }
  if (!format && !is_stream(path)) refuse_format(path);
  return format.value_or(for_streams);
}

void require_no_compression(const std::string& path, const SaveOptions& options) {
  if (options.compress) fail("save: only a .npz file is compressed, which {} is not", path);
}

bool is_read_into_memory(const std::string& path) {
  const std::string file = without_member(path, member_in(path));
  return names_gzip(file) || is_stream(file);
}

bool is_plain_npy(const std::string& path) {
  return named_format(path) == Format::npy && !names_gzip(path) && !member_in(path);
}

Source::Source(const std::string& path, std::optional<std::int64_t> limit)
    : member(member_in(path)),
      file(with_known_format(without_member(path, member)), limit),
      format(named_format(file.path()) ? *named_format(file.path()) : format_by_content(file)) {
  if (member && !is_archive(format)) file.fail("only a .npz or .safetensors file has named arrays");
}

}  // namespace warploom::io
