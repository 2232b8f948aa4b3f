// Cholesky's method and substitution for one order of real matrices, with every loop unrolled. They
// do so little with each element that a loop over a few would cost as much again.

#undef PLAIN
#define PLAIN UNROLLED

template <int N>
class FixedCholesky {
 public:
  static HWY_NOINLINE place run(const Io& given) {
    const Io io = given;  // so that no store can be thought to change it
    number a[N * (N + 1) / 2];
    FixedCholesky routine;
    const place status = routine.run_cholesky(&io, a, nullptr);
    put_all<N * N>(&io, routine.output_);
    return status;
  }

 private:
  static constexpr int LD = N;

  // It hides the `put` of lanes_io.h from the routine.
  WL_INLINE void put(const Io* io, int output, Index size, Index position, number value) {
    output_[position] = value;
  }

  // clang-format off
#include "linalg/small/kernels/lines.h"
#include "linalg/small/kernels/loading.h"
#include "linalg/small/kernels/cholesky.h"
  // clang-format on

  number output_[N * N];
};

template <int N>
class FixedSubstitution {
 public:
  /// Finds and stores the solutions. `lu` has the factors of 2^e times the matrix, and in one more
  /// column the order of its rows, in which the right-hand sides are then read.
  static HWY_NOINLINE void run(const Io& given, const number* lu, bool for_identity, place e,
                               place status) {
    const Io io = given;
    const part* rows[N][lanes];
    LOOP(i, 0, N) EACH_LANE(lane) {
      const auto row = static_cast<Index>(lane_of(AT(lu, i, N), lane));
      rows[i][lane] = io.operands[1][lane] + row * io.row_steps[1];
    }
    for (int first = 0; first < io.sides; first += together) {
      number x[together][N];
      real factors[together];
      Index sides[together];
      LOOP(c, 0, together) {
        const int j = std::min(first + c, io.sides - 1);
        sides[c] = io.first_side + j;
        place e_of_b = P(0);
        if (for_identity) {
          LOOP(i, 0, N) x[c][i] = pick(AT(lu, i, N) == P(static_cast<int>(sides[c])), ONE, ZERO);
        } else {
          LOOP(i, 0, N) x[c][i] = fetch_at(rows[i], j * io.column_steps[1]);
          e_of_b = scale_mildly(x[c]);
        }
        factors[c] = scale_of(e - e_of_b, status).first;
      }
      LOOP(i, 1, N) LOOP(k, 0, i) {
        LOOP(c, 0, together) x[c][i] = minus_product(x[c][i], AT(lu, i, k), x[c][k]);
      }
      LOOP_DOWN(i, 0, N) {
        LOOP_DOWN(k, i + 1, N) {
          LOOP(c, 0, together) x[c][i] = minus_product(x[c][i], AT(lu, i, k), x[c][k]);
        }
        LOOP(c, 0, together) {
          x[c][i] = quotient(x[c][i], AT(lu, i, i));
          put(&io, 0, N * io.right_sides, i * io.right_sides + sides[c],
              weighted(x[c][i], factors[c]));
        }
      }
    }
  }

 private:
  static constexpr int LD = N | 1;
  // One right-hand side is a chain of dependent divisions, so a second runs beside it.
  static constexpr int together = 2;

  // Multiplies x by 2 to its mild_exponent, which it returns.
  static HWY_INLINE place scale_mildly(number* x) {
    real largest = R(0);
    LOOP(i, 0, N) largest = larger(largest, largest_part(x[i]));
    const place e = mild_exponent(largest);
    if (MAYBE(e != P(0))) {
      LOOP(i, 0, N) x[i] = weighted(x[i], power_of_two(e));
    }
    return e;
  }
};

#undef PLAIN
#define PLAIN

constexpr int least_fixed_order = 2, greatest_fixed_order = 8;

/// Returns use(std::integral_constant<int, order>()), for an order in that range.
template <int Order = least_fixed_order, class Use>
place with_fixed_order(int order, const Use& use) {
  if constexpr (Order < greatest_fixed_order) {
    if (order > Order) return with_fixed_order<Order + 1>(order, use);
  }
  return use(std::integral_constant<int, Order>());
}
