#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "runtime/capabilities.hpp"

namespace warploom::tuning {

/// The named quantities that estimates of time are made of, for one architecture. costs.json has
/// their meanings and values, and tools/costs/fit.py fits those to timings.
class Costs {
 public:
  /// Hashed by the compiler, as a plan reads thousands of them.
  struct Name {
    consteval Name(const char* name) : text(name), hash(hash_of(name)) {}  // NOLINT(*-explicit-*)

    std::string_view text;
    std::uint64_t hash;
  };

  double operator[](const Name& name) const {
    const Slot& slot = slots_[place_of(name.hash)];
    if (slot.hash == 0) refuse(name.text);
    return slot.value;
  }

  void set(std::string_view name, double value) {
    const std::uint64_t hash = hash_of(name);
    slots_[place_of(hash)] = {hash, value};
  }

 private:
  struct Slot {
    std::uint64_t hash = 0;  ///< 0 if the slot is free
    double value = 0;
  };

  /// FNV-1a.
  static constexpr std::uint64_t hash_of(std::string_view name) {
    std::uint64_t hash = 0xcbf29ce484222325U;
    for (const char letter : name)
      hash = (hash ^ static_cast<std::uint8_t>(letter)) * 0x100000001b3U;
    return hash;
  }

  std::size_t place_of(std::uint64_t hash) const {
    std::size_t place = hash % slots_.size();
    while (slots_[place].hash != 0 && slots_[place].hash != hash)
      place = (place + 1) % slots_.size();
    return place;
  }

  [[noreturn]] static void refuse(std::string_view name);

  std::array<Slot, 512> slots_;
};

/// The column of costs.json for a device: its architecture's on CUDA, and else "opencl". Where
/// that has no value, the value for sm_90 stands.
const Costs& costs_of(const runtime::Capabilities& device);

}  // namespace warploom::tuning
