#include <CL/cl_platform.h>

#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "gemm_peer.hpp"
#include "runtime/support/shared_library.hpp"

namespace warploom::cli {
namespace {

/// CLBlast's C functions for one type, which take alpha and beta by value.
template <class T>
struct ClblastRoutines {
  using Size = std::size_t;
  int (*single)(int, int, int, Size, Size, Size, T, void*, Size, Size, void*, Size, Size, T, void*,
                Size, Size, void**, void*);
  int (*batched)(int, int, int, Size, Size, Size, T, void*, Size, Size, Size, void*, Size, Size,
                 Size, T, void*, Size, Size, Size, Size, void**, void*);

  void bind(runtime::SharedLibrary& library, char letter) {
    library.bind(single, fmt::format("CLBlast{}gemm", letter).c_str());
    library.bind(batched, fmt::format("CLBlast{}gemmStridedBatched", letter).c_str());
  }

  void run(const PeerProduct& p, void* queue, T one) const {
    constexpr int row_major = 101, as_it_is = 111;
    const auto& [batch, m, n, k, trans_a, trans_b] = p.shape;
    const int left = as_it_is + trans_a, right = as_it_is + trans_b;
    const int status =
        batch == 1 ? single(row_major, left, right, m, n, k, one, p.a, p.a_offset, p.a_pitch(), p.b,
                            p.b_offset, p.b_pitch(), T{}, p.c, p.c_offset, n, &queue, nullptr)
                   : batched(row_major, left, right, m, n, k, one, p.a, p.a_offset, p.a_pitch(),
                             m * k, p.b, p.b_offset, p.b_pitch(), k * n, T{}, p.c, p.c_offset, n,
                             m * n, batch, &queue, nullptr);
    if (status != 0) fail<DeviceError>("CLBlast returned status {}", status);
  }
};

class Clblast final : public GemmPeer {
 public:
  explicit Clblast(void* queue) : queue_(queue) {
    runtime::SharedLibrary library("libclblast.so.1");
    if (!library) fail<DeviceError>("CLBlast is not installed (Debian's libclblast1)");
    f32_.bind(library, 'S');
    f64_.bind(library, 'D');
    c64_.bind(library, 'C');
    c128_.bind(library, 'Z');
    library.bind(clear_cache_, "CLBlastClearCache");
    if (!library.error().empty()) fail<DeviceError>("{}", library.error());
  }
  // Left to the program's exit, its kernels would be released after the driver has gone.
  ~Clblast() override { clear_cache_(); }

  std::string description() const override { return "CLBlast"; }

  bool takes(DType dtype) const override { return !is_half(dtype); }

  void multiply(const PeerProduct& product) const override {
    switch (product.dtype) {
      case DType::f32: return f32_.run(product, queue_, 1);
      case DType::f64: return f64_.run(product, queue_, 1);
      case DType::c64: return c64_.run(product, queue_, {{1, 0}});
      default: return c128_.run(product, queue_, {{1, 0}});
    }
  }

 private:
  void* queue_;
  int (*clear_cache_)() = nullptr;
  ClblastRoutines<float> f32_{};
  ClblastRoutines<double> f64_{};
  ClblastRoutines<cl_float2> c64_{};
  ClblastRoutines<cl_double2> c128_{};
};

}  // namespace

std::unique_ptr<GemmPeer> open_clblast(const Device& device) {
  return std::make_unique<Clblast>(runtime::queue_of(device).native());
}

}  // namespace warploom::cli
