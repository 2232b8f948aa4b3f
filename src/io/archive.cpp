#include "io/archive.hpp"

#include <fmt/format.h>

#include "io/text_file.hpp"

namespace warploom::io {

Array Archive::load(const std::string& name, const Device& device,
                    const LoadOptions& options) const {
  return load_at(index_of(name), device, options);
}

std::size_t Archive::index_of(const std::string& name) const {
  if (!has(name))
    file_.fail(fmt::format("no array is named {}; it has {}", excerpt(name), listing()));
  return places_.at(name);
}

std::string Archive::listing() const {
  constexpr std::size_t most_listed = 12;
  std::string text;
  for (std::size_t i = 0; i < std::min(names_.size(), most_listed); ++i) {
    text += (i > 0 ? ", " : "") + excerpt(names_[i]);
  }
  if (names_.size() > most_listed) text += fmt::format(" and {} more", names_.size() - most_listed);
  return names_.empty() ? "no arrays" : text;
}

void Archive::add_name(std::string name) {
  if (!places_.emplace(name, names_.size()).second) {
    file_.fail(fmt::format("two arrays are named {}", excerpt(name)));
  }
  names_.push_back(std::move(name));
}

std::unique_ptr<Archive> open_archive(const Source& source) {
  if (!is_archive(source.format)) return nullptr;
  return source.format == Format::npz ? open_npz(source.file) : open_safetensors(source.file);
}

}  // namespace warploom::io
