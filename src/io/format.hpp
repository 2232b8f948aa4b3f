#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "io/input_file.hpp"
#include "warploom/io.hpp"

namespace warploom::io {

enum class Format : std::uint8_t { npy, matrix_market, csv, tsv, npz, safetensors };

constexpr bool is_archive(Format format) { return format >= Format::npz; }

/// The format that a path's extension names, before any ".gz".
std::optional<Format> named_format(const std::string& path);

/// What is written to a path: the `chosen` extension, else the path's, else `for_streams`. Throws
/// FileError if there is none.
Format output_format(const std::string& path, const std::optional<std::string>& chosen,
                     Format for_streams = Format::npy);

/// For a format other than .npz.
void require_no_compression(const std::string& path, const SaveOptions& options);

/// Whether an input is a stream or a .gz file, or an array in one.
bool is_read_into_memory(const std::string& path);

/// Whether parts of the path's file can be read in place, as .npy.
bool is_plain_npy(const std::string& path);

/// What a path that is given as an input stands for: "FILE", or "ARCHIVE:NAME".
struct Source {
  /// Opens the file. Where its name does not give the format, its first bytes do.
  explicit Source(const std::string& path, std::optional<std::int64_t> limit = {});

  std::optional<std::string> member;
  InputFile file;
  Format format;
};

}  // namespace warploom::io
