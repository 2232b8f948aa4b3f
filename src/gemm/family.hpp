#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gemm/problem.hpp"
#include "gemm/steps.hpp"
#include "runtime/queue.hpp"
#include "tuning/costs.hpp"

namespace warploom::product {

/// One setting of a family's kernel.
struct Config {
  std::map<std::string, int, std::less<>> parameters;  ///< in lower case: "tile_m"
  /// The slices that k is cut into. Past 1, the kernel is given a `partial` problem and stores
  /// slice s of item i as item s * batch + i of C; the plan sums the slices. None may be left
  /// unwritten, even if its part of k is empty, but for what `lower_only` allows.
  int split = 1;

  int operator[](std::string_view name) const { return parameters.find(name)->second; }
  friend bool operator==(const Config&, const Config&) = default;
};

struct Candidate {
  Config config;
  double seconds = 0;         ///< `Family::seconds`, with the device's own costs
  Index workspace_bytes = 0;  ///< what its steps reserve, or `launch` allocates before it writes
};

/// One kernel source and the knowledge of when it applies. The plan offers each family the problem
/// as it is, transposed, and with repacked operands, so a family need take only the layouts that
/// it is good at. A repacked operand has 16-byte aligned rows or columns and no conjugation.
class Family {
 public:
  /// The name in `--explain` and in the tuning database.
  virtual std::string_view name() const = 0;

  /// Every setting worth trying that is legal for the problem, whose k is at least 1, on this
  /// device, which is not the native CPU. It must be cheap: it runs for each new shape.
  virtual std::vector<Candidate> candidates(const Problem& problem,
                                            const runtime::Capabilities& device) const = 0;

  /// Those that may have the lowest estimate, and one under `limit`, for a family with too many to
  /// list each time.
  virtual std::vector<Candidate> best_candidates(const Problem& problem,
                                                 const runtime::Capabilities& device,
                                                 double /*limit*/) const {
    return candidates(problem, device);
  }

  /// The estimate for the family's own steps, without the first launch's latency.
  virtual double seconds(const Problem& problem, const Config& config,
                         const runtime::Capabilities& device, const tuning::Costs& costs) const = 0;

  /// Whether elements (i, j) and (j, i) of a symmetric product get the same bits, if both are
  /// computed. The two terms of a complex product's imaginary part are added in one order.
  virtual bool keeps_symmetry(const Problem& problem, const Config& /*config*/) const {
    return !is_complex(problem.dtype);
  }

  /// Whether two settings add each element's terms in the same order, and so give the same bits.
  virtual bool sums_alike(const Config& one, const Config& other) const { return one == other; }

  /// Adds the launches that compute the problem. Most families have only their kernel's.
  virtual void add_steps(Steps& steps, const Problem& problem, const Config& config,
                         const runtime::Capabilities& device, const Route& route) const;

  /// The main kernel. Sizes and strides should be arguments, not definitions, unless that pays
  /// well.
  virtual runtime::KernelSpec spec(const Problem& problem, const Config& config,
                                   const runtime::Capabilities& device) const = 0;

  /// Queues the kernel that `spec` described.
  virtual void launch(runtime::Queue& queue, const runtime::Kernel& kernel, const Problem& problem,
                      const Config& config, const Operands& operands) const = 0;

 protected:
  // Not virtual, so that a static family is never destroyed, and serves any exit handler.
  ~Family() = default;
};

/// Whether a problem has neither groups, block scales nor operands of two dtypes.
inline bool is_plain(const Problem& problem) {
  return problem.groups.count == 0 && !problem.has_block_scales() &&
         problem.b_dtype == problem.dtype;
}

/// The families in portable C. One of them takes every problem as it is.
std::span<const Family* const> portable_families();

/// The families for CUDA's tensor cores.
std::span<const Family* const> tensor_core_families();

/// A spec with the definitions that gemm/kernels/output.h needs, CONJUGATE_A and CONJUGATE_B, and
/// each parameter of the config in upper case. The plan adds the epilogue's source.
runtime::KernelSpec make_spec(std::string file, std::string entry, const Problem& problem,
                              const Config& config);

/// Adds the values of OUTPUT_PARAMETERS, which come last.
void add_output_arguments(runtime::Arguments& arguments, const Problem& problem,
                          const Operands& operands);

/// Adds a pointer, an offset, and the batch, row and column strides.
void add_matrix_arguments(runtime::Arguments& arguments, const Address& address,
                          const MatrixStrides& layout);

}  // namespace warploom::product
