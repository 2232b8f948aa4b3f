#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/descriptor.hpp"

namespace warploom::io {

/// A file open for reading. Every error names it.
///
/// A stream ("-", or a pipe that is named by its descriptor) is read into memory, and a gzip file
/// is expanded there. While this object lives, its thread finds those bytes again under the same
/// path, so a stream can be read twice.
class InputFile {
 public:
  /// `limit` is LoadOptions::expansion_limit.
  explicit InputFile(std::string path, std::optional<std::int64_t> limit = {});
  /// Bytes in memory, with a name for errors.
  InputFile(std::string name, std::shared_ptr<const std::string> bytes);

  const std::string& path() const { return path_; }
  std::int64_t size() const { return size_; }
  /// Reads exactly `count` bytes from `offset`.
  void read(std::int64_t offset, void* destination, std::size_t count) const;
  /// The first bytes, or as many as there are.
  std::string start(std::int64_t count) const;
  /// Throws, with the remedy, if this file's contents may not expand to so many bytes.
  void check_expansion(std::uint64_t bytes) const;
  [[noreturn]] void fail(std::string_view cause) const;

  /// The contents are in exactly one of these.
  const std::string* memory() const { return memory_.get(); }
  int descriptor() const { return descriptor_; }

 private:
  void open();
  void keep(std::string bytes);
  std::string read_stream(int stream) const;
  std::string expand_gzip() const;

  std::string path_;
  Descriptor descriptor_;
  std::shared_ptr<const std::string> memory_;
  std::int64_t size_ = 0;
  std::int64_t limit_ = 0;
};

}  // namespace warploom::io
