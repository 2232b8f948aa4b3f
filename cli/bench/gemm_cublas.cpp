#include <complex>

#include "core/dtypes.hpp"
#include "core/fail.hpp"
#include "gemm_peer.hpp"
#include "peer_libraries.hpp"
#include "runtime/cuda/queue.hpp"

namespace warploom::cli {
namespace {

/// cudaDataType.
int cuda_data_type(DType dtype) {
  switch (dtype) {
    case DType::f16: return 2;
    case DType::bf16: return 14;
    case DType::f64: return 1;
    case DType::c64: return 4;
    case DType::c128: return 5;
    default: return 0;
  }
}

class Cublas final : public GemmPeer {
 public:
  explicit Cublas(runtime::cuda::StreamQueue& queue) : scope_(queue.context()) {
    runtime::SharedLibrary library = load_cublas();
    int (*create)(void**) = nullptr;
    int (*set_stream)(void*, void*) = nullptr;
    int (*get_version)(void*, int*) = nullptr;
    library.bind(create, "cublasCreate_v2");
    library.bind(set_stream, "cublasSetStream_v2");
    library.bind(get_version, "cublasGetVersion_v2");
    library.bind(destroy_, "cublasDestroy_v2");
    library.bind(single_, "cublasGemmEx");
    library.bind(batched_, "cublasGemmStridedBatchedEx");
    if (!library.error().empty()) fail<DeviceError>("{}", library.error());
    require(create(&handle_));
    require(set_stream(handle_, queue.native()));
    require(get_version(handle_, &version_));
  }
  ~Cublas() override { destroy_(handle_); }

  std::string description() const override {
    return fmt::format("cuBLAS {}.{}.{}", version_ / 10000, version_ / 100 % 100, version_ % 100);
  }

  bool takes(DType /*dtype*/) const override { return true; }

  // cuBLAS is column-major, so it is asked for the transpose of C.
  void multiply(const PeerProduct& p) const override {
    constexpr int compute_32f = 68, compute_64f = 70, compute_tf32 = 77, default_algorithm = -1;
    static const std::complex<float> single_factors[] = {1, 0};
    static const std::complex<double> double_factors[] = {1, 0};
    const bool wide = needs_f64(p.dtype);
    const void* one = wide ? static_cast<const void*>(double_factors) : single_factors;
    const void* zero = wide ? static_cast<const void*>(double_factors + 1) : single_factors + 1;
    const int compute = wide                                                  ? compute_64f
                        : p.precision == Precision::fast && !is_half(p.dtype) ? compute_tf32
                                                                              : compute_32f;
    const int type = cuda_data_type(p.dtype);
    const auto& [batch, m, n, k, trans_a, trans_b] = p.shape;
    const auto at = [&](void* buffer, Index offset) {
      return static_cast<std::byte*>(buffer) + offset * static_cast<Index>(item_size(p.dtype));
    };
    void *a = at(p.a, p.a_offset), *b = at(p.b, p.b_offset), *c = at(p.c, p.c_offset);
    require(batch == 1 ? single_(handle_, trans_b, trans_a, n, m, k, one, b, type, p.b_pitch(), a,
                                 type, p.a_pitch(), zero, c, type, n, compute, default_algorithm)
                       : batched_(handle_, trans_b, trans_a, n, m, k, one, b, type, p.b_pitch(),
                                  k * n, a, type, p.a_pitch(), m * k, zero, c, type, n, m * n,
                                  batch, compute, default_algorithm));
  }

 private:
  static void require(int status) {
    if (status != 0) fail<DeviceError>("cuBLAS returned status {}", status);
  }

  runtime::cuda::Context::Scope scope_;
  void* handle_ = nullptr;
  int version_ = 0;
  int (*destroy_)(void*) = nullptr;
  int (*single_)(void*, int, int, int, int, int, const void*, const void*, int, int, const void*,
                 int, int, const void*, void*, int, int, int, int) = nullptr;
  int (*batched_)(void*, int, int, int, int, int, const void*, const void*, int, int, long long,
                  const void*, int, int, long long, const void*, void*, int, int, long long, int,
                  int, int) = nullptr;
};

}  // namespace

std::unique_ptr<GemmPeer> open_cublas(const Device& device) {
  return std::make_unique<Cublas>(
      static_cast<runtime::cuda::StreamQueue&>(runtime::queue_of(device)));
}

}  // namespace warploom::cli
