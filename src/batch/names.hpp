#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/fail.hpp"

// The names of a solver's enumerators, in their order.

namespace warploom::batch {

using Names = std::span<const std::string_view>;

inline std::string_view name_at(Names names, auto value) {
  const auto index = static_cast<std::size_t>(value);
  return index < names.size() ? names[index] : "unknown";
}

/// Takes '-' for '_'. Throws ValueError, which says what `kind` of name there is none of.
inline std::uint8_t find_name(std::string_view kind, Names names, std::string_view name) {
  std::string spelling(name), known;
  std::ranges::replace(spelling, '-', '_');
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (names[index] == spelling) return static_cast<std::uint8_t>(index);
    known.append(index == 0 ? "" : ", ").append(names[index]);
  }
  fail("solve: there is no {} '{}'; use one of {}", kind, name, known);
}

}  // namespace warploom::batch
