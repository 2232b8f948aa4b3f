#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "warploom/gemm.hpp"

namespace warploom {

/// A batch of products of row-major matrices, (m, k) by (k, n).
struct ProductShape {
  std::int64_t batch = 1, m = 1, n = 1, k = 1;
  bool trans_a = false;  ///< the left operand is the transpose of a row-major matrix
  bool trans_b = false;

  friend bool operator==(const ProductShape&, const ProductShape&) = default;
};

/// Which devices a result is recorded for.
enum class TuneScope : std::uint8_t { device, architecture, vendor, any };

/// One way to compute a product, and how it did.
struct TuneCandidate {
  std::string plan;  ///< as `explain_matmul` names it
  double estimated_seconds = 0;
  double seconds = 0;     ///< 0 if it was rejected
  std::string rejection;  ///< what was wrong with it; empty if nothing was
};

enum class TuneStatus : std::uint8_t {
  tuned,    ///< measured and recorded
  known,    ///< the database had it already
  pending,  ///< the run stopped before it
  failed,   ///< no candidate gave the right result, or the operands do not fit in memory
};

/// The outcome for one shape and dtype.
struct TuneResult {
  ProductShape shape;
  DType dtype = DType::f32;
  TuneStatus status = TuneStatus::pending;
  std::string choice;  ///< the plan that products of this shape now use, if tuned or known
  double seconds = 0;  ///< the time of that plan
  std::string failure;
  std::vector<TuneCandidate> candidates;  ///< those tried in this run, the lowest estimate first
};

struct TuneOptions {
  std::vector<ProductShape> shapes = {};  ///< a default set if empty
  std::vector<DType> dtypes = {DType::f32};
  Precision precision = Precision::full;
  /// Once this has passed, no more kernels are compiled. A later call goes on from there.
  double budget_seconds = std::numeric_limits<double>::infinity();
  int candidates = 16;                  ///< for each shape
  double seconds_per_candidate = 0.02;  ///< spent timing it
  std::string only = {};                ///< try only plans whose name contains this text
  bool force = false;                   ///< measure what the database has already, too
  TuneScope scope = TuneScope::device;
  /// Called with each finished result, its index and the number of them; false stops the run.
  std::function<bool(const TuneResult& result, std::size_t index, std::size_t count)> progress = {};
};

struct TuneReport {
  std::vector<TuneResult> results;  ///< none on the native CPU, which has no plans to choose from
  std::string notice;               ///< says where a damaged database was put; else empty
};

/// Times the most promising plans for each shape, and records the fastest one whose result is
/// right. Each record is on disk as soon as it is made, and applies in this process and in later
/// ones.
WARPLOOM_API TuneReport tune(const Device& device, const TuneOptions& options = {});

/// The state of the user's tuning database.
struct TuningDatabaseInfo {
  std::string path;
  std::int64_t entries = 0;
  std::string fault;  ///< why the file is being ignored; empty if it is not
};

WARPLOOM_API TuningDatabaseInfo tuning_database_info();

}  // namespace warploom
