#pragma once

#include <memory>
#include <string>
#include <vector>

#include "io/format.hpp"
#include "warploom/io.hpp"

namespace warploom::io {

/// A file of named arrays. It must not outlive its InputFile.
class Archive {
 public:
  explicit Archive(const InputFile& file) : file_(file) {}
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  virtual ~Archive() = default;

  const InputFile& file() const { return file_; }
  const std::vector<std::string>& names() const { return names_; }
  bool has(const std::string& name) const { return places_.contains(name); }
  /// Throws FileError, with the names, if there is no such array.
  Array load(const std::string& name, const Device& device, const LoadOptions& options) const;
  /// The first few names, for a message.
  std::string listing() const;

  /// The format that SciPy's `save_npz` wrote, such as "csr"; empty if this is no such file.
  virtual std::string sparse_format() const { return {}; }

 protected:
  /// Gives the next index this name. Throws FileError if another has it.
  void add_name(std::string name);
  std::size_t index_of(const std::string& name) const;
  /// "FILE:NAME".
  std::string label(std::size_t index) const { return file_.path() + ":" + names_[index]; }

 private:
  virtual Array load_at(std::size_t index, const Device& device,
                        const LoadOptions& options) const = 0;

  const InputFile& file_;
  std::vector<std::string> names_;
  std::map<std::string, std::size_t> places_;
};

std::unique_ptr<Archive> open_npz(const InputFile& file);
std::unique_ptr<Archive> open_safetensors(const InputFile& file);
/// Null unless the source's format is that of an archive.
std::unique_ptr<Archive> open_archive(const Source& source);

/// `sparse_format`, if any, is written as SciPy's member "format".
void save_npz(const std::string& path, const NamedArrays& arrays, bool compress,
              std::string_view sparse_format = {});
void save_safetensors(const std::string& path, const NamedArrays& arrays);

}  // namespace warploom::io
