// The libraries that `bench gemm` compares with. Each is opened at run time, if it is installed.
#pragma once

#include <memory>
#include <string>

#include "gemm/tune/trial.hpp"

namespace warploom::cli {

/// c = a b on row-major matrices, as a BLAS takes it.
struct PeerProduct {
  ProductShape shape;
  DType dtype;
  Precision precision;
  void *a, *b, *c;                                 ///< the buffers' handles
  Index a_offset = 0, b_offset = 0, c_offset = 0;  ///< in elements; 0 but on a GPU

  Index a_pitch() const { return shape.trans_a ? shape.m : shape.k; }
  Index b_pitch() const { return shape.trans_b ? shape.k : shape.n; }
};

class GemmPeer {
 public:
  virtual ~GemmPeer() = default;

  /// The library's name, with its version and settings where it tells them.
  virtual std::string description() const = 0;
  virtual bool takes(DType dtype) const = 0;
  /// Queues the product on the device's own queue. Throws DeviceError if the library refuses.
  virtual void multiply(const PeerProduct& product) const = 0;
};

/// Each throws DeviceError, with the reason, if its library cannot be used.
std::unique_ptr<GemmPeer> open_cublas(const Device& device);
std::unique_ptr<GemmPeer> open_clblast(const Device& device);
std::unique_ptr<GemmPeer> open_openblas(const Device& device);

}  // namespace warploom::cli
