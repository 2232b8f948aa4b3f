#pragma once

#include "array/hooks.hpp"
#include "runtime/queue.hpp"

namespace warploom::product {

/// A product kernel's spec, short of its epilogue, with the key that finds it compiled.
class KeyedSpec {
 public:
  explicit KeyedSpec(runtime::KernelSpec spec = {}) : spec_(std::move(spec)), key_(spec_) {}

  const runtime::KernelSpec& spec() const { return spec_; }

  const runtime::Kernel& find(runtime::Queue& queue, const array::Epilogue* epilogue) const {
    if (epilogue == nullptr) return queue.kernel(key_, [&] { return spec_; });
    runtime::KernelKey key = key_;
    epilogue->add_to_key(key);
    return queue.kernel(key, [&] {
      runtime::KernelSpec spec = spec_;
      spec.generated.emplace_back("generated/epilogue.h", epilogue->macros() + epilogue->source());
      return spec;
    });
  }

 private:
  runtime::KernelSpec spec_;
  runtime::KernelKey key_;
};

}  // namespace warploom::product
