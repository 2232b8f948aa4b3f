// The routines for one dtype, as members of a class in which their sizes are variables.

// clang-format off
#include "linalg/small/cpu/lanes.h"
#include "linalg/small/kernels/numbers.h"
#include "linalg/small/cpu/lanes_io.h"
#include "linalg/small/kernels/lines.h"
#if !IS_DIRECT
#include "linalg/small/cpu/whole_members.h"
#include "linalg/small/cpu/fixed_order.h"
#include "linalg/small/cpu/norms.h"
#include "linalg/small/cpu/short_members.h"
#endif
// clang-format on

class Worker {
 public:
  explicit Worker(const Call& call)
      : call_(call),
        space_(workspace_of(call.problem)),
        M(call.problem.rows),
        N(call.problem.columns),
        K(call.problem.extra),
        LD(static_cast<int>(space_.leading)),
        FLAG(call.problem.flag) {}

  /// Does the groups [first, end) of `lanes` members, once for each chunk of right-hand sides.
  void run(Index first, Index end) {
    const auto memory = hwy::AllocateAligned<part>((space_.numbers * parts + space_.reals) * lanes);
    if (!memory) throw OutOfMemoryError("linalg: there is no memory for a thread's workspace");
    auto* const matrices = reinterpret_cast<number*>(memory.get());
    auto* const vectors = reinterpret_cast<real*>(matrices + space_.numbers);
    const Job& job = call_.job;
    const Index chunks = call_.chunks(), last_member = job.end_item / chunks - 1;
    const auto* const a =
        static_cast<const part*>(call_.operands[0]->handle) + job.a.offset * parts;
    const auto* const b =
        static_cast<const part*>(call_.operands[1]->handle) + job.b.offset * parts;
    auto* const status = static_cast<int*>(call_.status->handle);
    Io io{.row_steps = {job.a.row * parts, job.b.row * parts},
          .column_steps = {job.a.column * parts, job.b.column * parts},
          .right_sides = job.right_sides};
    for (int i = 0; i < 3; ++i) io.outputs[i] = call_.outputs[i]->handle;
    prefetcher_.add(a, job.a.member * parts * Index{sizeof(part)});
    if (b != a) prefetcher_.add(b, job.b.member * parts * Index{sizeof(part)});
    for (int i = 0; i < 3; ++i) prefetcher_.add(io.outputs[i], call_.output_bytes[i]);
    const int steps = prefetch_steps();
    for (Index item = first; item < end; ++item) {
      const Index group = chunks == 1 ? item : item / chunks;
      const bool is_full = group * lanes + lanes - 1 <= last_member;
      if (is_full && chunks == 1 && item > first) {
        const Index a_step = lanes * job.a.member * parts, b_step = lanes * job.b.member * parts;
        EACH_LANE(lane) io.members[lane] += lanes;
        EACH_LANE(lane) io.operands[0][lane] += a_step;
        EACH_LANE(lane) io.operands[1][lane] += b_step;
      } else {
        io.first_side = (item - group * chunks) * K;
        io.sides = static_cast<int>(std::min<Index>(K, job.right_sides - io.first_side));
        io.is_full = is_full;
        EACH_LANE(lane) {
          const Index member = std::min(group * lanes + lane, last_member);
          io.members[lane] = member;
          io.operands[0][lane] = a + member * job.a.member * parts;
          io.operands[1][lane] = b + (member * job.b.member + io.first_side * job.b.column) * parts;
        }
      }
      if (M * N > 25 && chunks == 1 && (group + 2) * lanes <= last_member) {
        prefetcher_.aim_at(group + 1, steps);
        if (steps == 1) prefetcher_.finish();
      }
      const place outcome = run_routine(&io, matrices, vectors);
      prefetcher_.finish();
      COUNT_WORK(space_.numbers * N);
      if (io.first_side > 0) continue;
      if (io.is_full && !ANY(outcome != P(DONE))) {
        std::fill_n(status + io.members[0], lanes, DONE);
        continue;
      }
      EACH_LANE(lane) status[io.members[lane]] = static_cast<int>(lane_of(outcome, lane));
    }
  }

 private:
  // clang-format off
#undef WL_INLINE
#define WL_INLINE
#include "linalg/small/kernels/loading.h"
#include "linalg/small/kernels/reflectors.h"
#include "linalg/small/kernels/schur.h"
#if IS_COMPLEX
#include "linalg/small/kernels/eigenvectors.h"
#endif
#if !IS_DIRECT
#include "linalg/small/kernels/cholesky.h"
#include "linalg/small/kernels/elimination.h"
#include "linalg/small/kernels/qr.h"
#include "linalg/small/kernels/expm.h"
#include "linalg/small/kernels/rotations.h"
#include "linalg/small/kernels/eigh.h"
#include "linalg/small/kernels/svd.h"
#include "linalg/small/cpu/tiny_routines.h"
#endif
  // clang-format on

  bool is_tiny() const { return std::max(M, N) <= greatest_tiny_order; }

  /// How many steps of the routine advance the prefetcher; 1 if none does.
  int prefetch_steps() const {
#if !IS_DIRECT
    if (!is_tiny()) return 1;
    const int of_elimination = std::max(1, LEAST(M - 1, N));
    switch (call_.problem.routine) {
      case Routine::solve:
        if ((FLAG & IS_TRIANGULAR) != 0) break;
        [[fallthrough]];
      case Routine::condition: return of_elimination + (HAS_FIXED_SUBSTITUTION ? K * parts / 2 : 0);
      case Routine::determinant:
      case Routine::three_factors: return of_elimination;
      case Routine::cholesky: return HAS_FIXED_CHOLESKY ? 1 : N;
      case Routine::power:
        return static_cast<int>(std::bit_width(static_cast<unsigned>(K))) * parts;
      default: break;
    }
#endif
    return 1;
  }

  place run_routine(const Io* io, number* a, real* vectors) {
    switch (call_.problem.routine) {
#if !IS_DIRECT
      case Routine::lu: return run_lu(io, a, vectors);
      case Routine::determinant:
        return is_tiny() ? determinant_tiny(io, a) : run_determinant(io, a, vectors);
      case Routine::solve:
        return is_tiny() && (FLAG & IS_TRIANGULAR) == 0 ? solve_tiny(io, a)
                                                        : run_solve(io, a, vectors);
      case Routine::cholesky: return is_tiny() ? cholesky_tiny(io) : run_cholesky(io, a, vectors);
      case Routine::qr: return run_qr(io, a, vectors);
      case Routine::eigh: return N == 1 ? eigh_of_number(io) : run_eigh(io, a, vectors);
      case Routine::svd: return run_svd(io, a, vectors);
      case Routine::expm: return run_expm(io, a, vectors);
      case Routine::three_factors: return run_three_factors(io, a);
      case Routine::power: return run_power(io, a);
      case Routine::norm: return run_norm(io, a);
      case Routine::condition: return run_condition(io, a);
      case Routine::truncated_svd: return run_truncated_svd(io, a, vectors);
#endif
#if IS_COMPLEX
      case Routine::eigenvectors: return run_eigenvectors(io, a, vectors);
#endif
      default: return run_schur(io, a, vectors);
    }
  }

  const Call& call_;
  const Workspace space_;
  const int M, N, K, LD, FLAG;
  runtime::InterruptPacer pacer_;
  Prefetcher prefetcher_;
};

void run_members(const Call& call) {
  const Index chunks = call.chunks(), groups = ceil_div(call.job.end_item / chunks, lanes);
  const Index work = (workspace_of(call.problem).numbers + 16) * call.problem.columns;
  runtime::parallel_for(groups * chunks, ceil_div(32768, work), [&](Index first, Index end) {
#if !IS_DIRECT
    if (run_short_members(call, first, end)) return;
#endif
    Worker(call).run(first, end);
  });
}
