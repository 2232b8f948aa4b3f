#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/atomic_file.hpp"
#include "core/descriptor.hpp"

namespace warploom::io {

/// Writes to a path that the user gave. Without a `commit`, an existing file stays as it was. A
/// symbolic link is followed, and a replaced file keeps its permissions. A pipe, a device or a file
/// that is named by its descriptor, as in /dev/stdout or "-", is written in place.
class OutputFile {
 public:
  explicit OutputFile(std::string path);

  void write(std::string_view bytes);
  void commit();
  /// As AtomicFile's; empty if the bytes are written in place.
  std::string temporary_path() const { return replacement_ ? replacement_->temporary_path() : ""; }

 private:
  std::string path_;
  std::optional<AtomicFile> replacement_;
  Descriptor in_place_;
};

/// Whether a path is "-", or names a descriptor, as /dev/stdin does.
bool is_stream(const std::string& path);

/// Whether OutputFile would write `path` in place.
bool is_written_in_place(const std::string& path);

/// Throws the error that writing `path` would start with, if any. It changes nothing.
void check_writable(const std::string& path);

}  // namespace warploom::io
