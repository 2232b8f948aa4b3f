// The routines for one dtype, as members of a class in which their sizes are variables.

// clang-format off
#include "linalg/small/cpu/lanes.h"
#include "linalg/small/kernels/numbers.h"
#include "linalg/small/cpu/lanes_io.h"
#if !IS_DIRECT && !IS_COMPLEX
#include "linalg/small/cpu/fixed_order.h"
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
    for (Index item = first; item < end; ++item) {
      const Index group = chunks == 1 ? item : item / chunks;
      io.first_side = (item - group * chunks) * K;
      io.sides = static_cast<int>(std::min<Index>(K, job.right_sides - io.first_side));
      EACH_LANE(lane) {
        const Index member = std::min(group * lanes + lane, last_member);
        io.members[lane] = member;
        io.operands[0][lane] = a + member * job.a.member * parts;
        io.operands[1][lane] = b + (member * job.b.member + io.first_side * job.b.column) * parts;
      }
      if (M * N > 25 && chunks == 1 && (group + 2) * lanes <= last_member) {
        prefetch_group(a, job.a.member * parts * Index{sizeof(part)}, group + 1);
        if (b != a) prefetch_group(b, job.b.member * parts * Index{sizeof(part)}, group + 1);
        for (int i = 0; i < 3; ++i) prefetch_group(io.outputs[i], call_.output_bytes[i], group + 1);
      }
      const place outcome = run_routine(&io, matrices, vectors);
      COUNT_WORK(space_.numbers * N);
      if (io.first_side > 0) continue;
      EACH_LANE(lane) status[io.members[lane]] = static_cast<int>(lane_of(outcome, lane));
    }
  }

 private:
  // clang-format off
#include "linalg/small/kernels/lines.h"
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
#endif
  // clang-format on

#if !IS_DIRECT && !IS_COMPLEX
  // run_solve, where the right-hand sides need not go through the exchanges of rows.
  place solve_from_factors(const Io* io, number* a) {
    EACH(i, 0, N) AT(a, i, N) = R(static_cast<part>(i));
    const real largest = load(io, 0, a, N, N, N, WHOLE);
    const place e = mild_exponent(largest);
    place status = status_of(largest);
    rescale(a, N, N, e, status);
    eliminate(a, N, N + 1, true);
    LOOP(k, 0, N) status = failing(status, !(magnitude(AT(a, k, k)) > R(0)), SINGULAR);
    return with_fixed_order(N, [&](auto order) {
      FixedSubstitution<order>::run(*io, a, (FLAG & FOR_IDENTITY) != 0, e, status);
      return status;
    });
  }
#endif

  place run_routine(const Io* io, number* a, real* vectors) {
#if !IS_DIRECT && !IS_COMPLEX
    if (N >= least_fixed_order && N <= greatest_fixed_order) {
      if (call_.problem.routine == Routine::cholesky) {
        return with_fixed_order(N, [&](auto order) { return FixedCholesky<order>::run(*io); });
      }
      if (call_.problem.routine == Routine::solve && K > 1 && (FLAG & IS_TRIANGULAR) == 0) {
        return solve_from_factors(io, a);
      }
    }
#endif
    switch (call_.problem.routine) {
#if !IS_DIRECT
      case Routine::lu: return run_lu(io, a, vectors);
      case Routine::determinant: return run_determinant(io, a, vectors);
      case Routine::solve: return run_solve(io, a, vectors);
      case Routine::cholesky: return run_cholesky(io, a, vectors);
      case Routine::qr: return run_qr(io, a, vectors);
      case Routine::eigh: return run_eigh(io, a, vectors);
      case Routine::svd: return run_svd(io, a, vectors);
      case Routine::expm: return run_expm(io, a, vectors);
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
};

void run_members(const Call& call) {
  const Index chunks = call.chunks(), groups = ceil_div(call.job.end_item / chunks, lanes);
  const Index work = (workspace_of(call.problem).numbers + 16) * call.problem.columns;
  runtime::parallel_for(groups * chunks, ceil_div(32768, work),
                        [&](Index first, Index end) { Worker(call).run(first, end); });
}
