#include "filter/gpu/launching.hpp"

#include <array>

#include "core/dtypes.hpp"
#include "core/fail.hpp"

namespace warploom::filter::gpu {

std::string type_name(DType dtype) { return fmt::format("wl_{}", to_string(dtype)); }

runtime::KernelSpec Hooks::added_to(runtime::KernelSpec spec, DType dtype) const {
  spec.contract = false;
  spec.define("STORED", type_name(dtype))
      .define("HAS_PROLOGUE", prologue != nullptr)
      .define("HAS_EPILOGUE", epilogue != nullptr);
  const std::array<const array::Hook*, 2> both{prologue, epilogue};
  spec.generated.emplace_back("generated/hooks.h", array::hooks_source(both));
  return spec;
}

void Hooks::add_to_key(runtime::KernelKey& key) const {
  if (prologue != nullptr) prologue->add_to_key(key);
  if (epilogue != nullptr) epilogue->add_to_key(key);
}

void Hooks::add_arguments(runtime::Arguments& arguments) const {
  if (prologue != nullptr) prologue->add_arguments(arguments);
  if (epilogue != nullptr) epilogue->add_arguments(arguments);
}

void add_scalar(runtime::Arguments& arguments, const Scalar& value, DType dtype) {
  alignas(16) char bytes[16];
  store_scalar(value, dtype, bytes);
  arguments.add_bytes(bytes, item_size(dtype));
}

void require_loop_turns(std::string_view name, const runtime::Capabilities& device, Index turns) {
  if (device.max_loop_turns == 0 || turns < device.max_loop_turns) return;
  fail<DeviceError>("{}: this needs loops of {} turns, and {} allows {}; use another device", name,
                    turns, device.model, device.max_loop_turns);
}

}  // namespace warploom::filter::gpu
