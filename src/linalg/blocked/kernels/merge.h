// The phases of divide and conquer, for a symmetric tridiagonal matrix (Cuppen, 1981) and for an
// upper bidiagonal one (Gu and Eisenstat, 1995). Each phase is a set of independent tasks, so this
// file also runs on the CPU. It needs `real` and EPSILON.
//
// Problems start at order 1, and each level joins neighbours in pairs. A problem has a slot for
// each of its values, in ascending order. Only the first and last rows of its vectors are needed to
// go on. A merge gives the square matrix that turns the vectors of its two parts into its own, with
// all sorting and deflation in it, so the work that follows does not depend on the data.
//
// A part of a bidiagonal matrix leaves out its last row, which joins it to the next. That row is
// the left vector of its first slot, whose value is zero and whose right vector spans the null
// space. The part at the end of the matrix has no such slot.

#include "secular.h"

// What deflation does with a slot: it becomes a pole, it is an answer as it stands, or a rotation
// gives its weight to the next slot that is not ALONE.
enum { POLE, ALONE, ROTATED };

// One item's data. Vectors are rows of `reals` and `integers`. The matrices have a row for each
// slot of the whole problem, and a column for each slot of one part or merge.
typedef struct {
  const WL_GLOBAL real* diagonal;
  const WL_GLOBAL real* beside;
  WL_GLOBAL real* reals;
  WL_GLOBAL int* integers;
  WL_GLOBAL int* status;
  WL_GLOBAL real *vectors, *mixing, *product;
  Strided vectors_at, mixing_at, product_at;
  wl_i64 pitch;
  int first, size;  // of the merge that the task belongs to
} Merge;

WL_INLINE WL_GLOBAL real* reals_of(const Merge* m, int name) {
  return m->reals + name * m->pitch + m->first;
}

WL_INLINE WL_GLOBAL int* integers_of(const Merge* m, int name) {
  return m->integers + name * m->pitch + m->first;
}

WL_INLINE int keeps_null_slot(const Merge* m, const MergeJob* job) {
  return job->singular && m->first + m->size < job->order;
}

// `vectors` gets the right vectors, and `product` the left ones.
WL_INLINE void start_part(const Merge* m, const MergeJob* job, int i) {
  const int is_last = i == job->order - 1;
  const real d = m->diagonal[i];
  const real torn =
      (i > 0 ? fabs(m->beside[i - 1]) : (real)0) + (is_last ? (real)0 : fabs(m->beside[i]));
  m->reals[VALUES * m->pitch + i] = !job->singular ? d - torn : is_last ? fabs(d) : (real)0;
  m->reals[FIRST_ROW * m->pitch + i] = m->reals[LAST_ROW * m->pitch + i] = (real)1;
  if (i == 0) *m->status = 0;
  if (!job->with_vectors) return;
  m->vectors[i * m->vectors_at.row] = (real)1;
  if (job->singular)
    m->product[i * m->product_at.row] = is_last && d < (real)0 ? (real)-1 : (real)1;
}

// Sorts the slots of both parts into SLOTS, gives each its fate, and lists the poles and weights.
// The values of the others fill UNSORTED from its end. The tests are those of LAPACK's xLAED2 and
// xLASD2.
WL_INLINE void deflate(const Merge* m, const MergeJob* job) {
  const int size = m->size, singular = job->singular, joins = size > job->part;
  const int cut = joins ? job->part : size;
  const WL_GLOBAL real* values = reals_of(m, job->side + VALUES);
  const WL_GLOBAL real* first_row = reals_of(m, job->side + FIRST_ROW);
  const WL_GLOBAL real* last_row = reals_of(m, job->side + LAST_ROW);
  WL_GLOBAL real *poles = reals_of(m, POLES), *weights = reals_of(m, WEIGHTS);
  WL_GLOBAL real* unsorted = reals_of(m, UNSORTED);
  WL_GLOBAL int *slots = integers_of(m, SLOTS), *fates = integers_of(m, FATES);
  WL_GLOBAL int* deflated_at = integers_of(m, DEFLATED_AT);

  const real beta = joins ? m->beside[m->first + cut - 1] : (real)0;
  const real alpha = joins && singular ? m->diagonal[m->first + cut - 1] : (real)0;
  real scale = fmax(fmax(fabs(values[0]), fabs(values[cut - 1])), fabs(values[size - 1]));
  scale = fmax(fmax(scale, fabs(values[joins ? cut : 0])), fmax(fabs(alpha), fabs(beta)));
  const real divisor = scale > (real)0 ? scale : (real)1, tolerance = (real)2 * EPSILON;
  const real root = sqrt(fabs(beta) / divisor);
  const real left_weight = singular ? alpha / divisor : root;
  const real right_weight = singular ? beta / divisor : copysign(root, beta);
  const real reach = singular ? (real)1 : (real)1.5f * root;  // the norm of the weights, or more

  // The slot that is `held` becomes a pole, unless the next one is too close.
  int left = 0, right = cut, position = 0, count = 0, end = size, held = -1;
  real held_pole = (real)0, held_weight = (real)0;
  if (singular && joins) {
    weights[0] = left_weight * last_row[left++];
    if (keeps_null_slot(m, job)) {
      const real own = weights[0], other = right_weight * first_row[right];
      const real larger = fmax(fabs(own), fabs(other));
      const real c = larger > (real)0 ? own / larger : (real)1;
      const real s = larger > (real)0 ? other / larger : (real)0, length = sqrt(c * c + s * s);
      reals_of(m, COSINES)[0] = c / length;
      reals_of(m, SINES)[0] = s / length;
      weights[0] = larger * length;
      unsorted[--end] = (real)-1;  // so that it stays first
      deflated_at[end] = 0;
      fates[0] = ROTATED;
      slots[position++] = right++;
    }
    if (fabs(weights[0]) <= tolerance) weights[0] = tolerance;
    poles[count++] = (real)0;
    fates[position] = POLE;
    slots[position++] = 0;
  }
  for (; position < size; ++position) {
    const int takes_left = right == size || (left < cut && values[left] <= values[right]);
    const int slot = takes_left ? left++ : right++;
    const real value = values[slot];
    real weight = takes_left ? left_weight * last_row[slot] : right_weight * first_row[slot];
    slots[position] = slot;
    if (!(reach * fabs(weight) > tolerance)) {
      fates[position] = ALONE;
      unsorted[--end] = value;
      deflated_at[end] = position;
      continue;
    }
    real pole = singular ? fmax(value / divisor, tolerance / (real)2) : value / divisor;
    const real gap = pole - held_pole, square = weight * weight + held_weight * held_weight;
    if (held >= 0 &&
        (singular ? gap <= tolerance : fabs(gap * weight * held_weight) <= tolerance * square)) {
      const real length = sqrt(square), s = held_weight / length;
      const real exchange = singular ? (real)0 : s * s * gap;
      reals_of(m, COSINES)[held] = weight / length;
      reals_of(m, SINES)[held] = s;
      fates[held] = ROTATED;
      unsorted[--end] = (held_pole + exchange) * scale;
      deflated_at[end] = held;
      pole -= exchange;
      weight = length;
      --count;
    }
    fates[held = position] = POLE;
    poles[count] = held_pole = pole;
    weights[count++] = held_weight = weight;
  }
  *integers_of(m, ROOT_COUNTS) = count;
  *reals_of(m, SCALES) = scale;
}

WL_INLINE void store_root(const Merge* m, const MergeJob* job, int count, int k) {
  real origin, shift;
  if (!find_root(reals_of(m, POLES), reals_of(m, WEIGHTS), count, k, job->singular, &origin,
                 &shift))
    *m->status = FAILURE;
  reals_of(m, ORIGINS)[k] = origin;
  reals_of(m, SHIFTS)[k] = shift;
  reals_of(m, UNSORTED)[k] =
      *reals_of(m, SCALES) * (job->singular ? sqrt(origin * origin + shift) : origin + shift);
}

WL_INLINE void store_weight(const Merge* m, const MergeJob* job, int count, int i) {
  const real size = exact_weight(reals_of(m, POLES), reals_of(m, ORIGINS), reals_of(m, SHIFTS),
                                 count, i, job->singular);
  reals_of(m, NEW_WEIGHTS)[i] = copysign(size, reals_of(m, WEIGHTS)[i]);
}

// The slot of answer k in the merged problem. The last merge sorts singular values downwards.
WL_INLINE int sorted_slot(const Merge* m, const MergeJob* job, int k) {
  const WL_GLOBAL real* unsorted = reals_of(m, UNSORTED);
  const real own = unsorted[k];
  int rank = 0;
  for (int i = 0; i < m->size; ++i) rank += (unsorted[i] < own) | ((unsorted[i] == own) & (i < k));
  return job->singular && m->size == job->order ? m->size - 1 - rank : rank;
}

// Writes the column of `mixing` for answer k, going back through the rotations. With the right
// vectors it also writes the value, and the first and last rows.
WL_INLINE void store_vector(const Merge* m, const MergeJob* job, int count, int k) {
  const int left = job->phase == LEFT_VECTORS, singular = job->singular, is_root = k < count;
  const WL_GLOBAL real *poles = reals_of(m, POLES), *weights = reals_of(m, NEW_WEIGHTS);
  const WL_GLOBAL real* first_row = reals_of(m, job->side + FIRST_ROW);
  const WL_GLOBAL real* last_row = reals_of(m, job->side + LAST_ROW);
  const WL_GLOBAL int *slots = integers_of(m, SLOTS), *fates = integers_of(m, FATES);
  const real origin = is_root ? reals_of(m, ORIGINS)[k] : (real)0;
  const real shift = is_root ? reals_of(m, SHIFTS)[k] : (real)0;
  const int own = is_root ? -1 : integers_of(m, DEFLATED_AT)[k], rank = sorted_slot(m, job, k);
  const wl_i64 column = m->first * m->mixing_at.row + rank * m->mixing_at.column;

  real square = (real)0;
  for (int i = 0; i < (is_root ? count : 0); ++i) {
    const real element = vector_element(poles, weights, i, origin, shift, singular, left);
    square += element * element;
  }
  const real normaliser = is_root ? (real)1 / sqrt(square) : (real)0;

  // `carried` is the element for the slot that is `held`, which a rotation may yet change.
  real carried = (real)0, first = (real)0, last = (real)0;
  int held = -1, pole = count;
  for (int position = m->size - 1; position >= -1; --position) {
    const int fate = position < 0 ? POLE : fates[position];
    const int slot = position < 0 ? -1 : slots[position];
    const real unit = position == own ? (real)1 : (real)0;
    // The rotation of the null slots is of columns alone.
    const int stands = fate == ALONE || (left && position == 0 && keeps_null_slot(m, job));
    const int target = stands ? slot : held;
    real element = stands ? unit : carried;
    if (!stands && fate == ROTATED) {
      const real c = reals_of(m, COSINES)[position], s = reals_of(m, SINES)[position];
      element = c * carried - s * unit;
      carried = s * carried + c * unit;
    } else if (!stands && is_root && position >= 0) {
      carried = normaliser * vector_element(poles, weights, --pole, origin, shift, singular, left);
    } else if (!stands) {
      carried = (real)0;
    }
    if (!stands) held = slot;
    if (target < 0) continue;
    if (job->with_vectors) m->mixing[column + target * m->mixing_at.row] = element;
    if (target < job->part) first += element * first_row[target];
    if (target >= job->part || m->size <= job->part) last += element * last_row[target];
  }
  if (left) return;
  const real value = reals_of(m, UNSORTED)[k];
  reals_of(m, 3 - job->side + VALUES)[rank] = singular ? fmax(value, (real)0) : value;
  reals_of(m, 3 - job->side + FIRST_ROW)[rank] = first;
  reals_of(m, 3 - job->side + LAST_ROW)[rank] = last;
}

// An element of the product of the parts' vectors and `mixing`, where they are too small for GEMM.
WL_INLINE void store_product(const Merge* m, const MergeJob* job, int row, int column) {
  const int first = row - row % job->part;
  real sum = (real)0;
  for (int i = 0; i < job->part && first + i < job->order; ++i) {
    sum += m->vectors[row * m->vectors_at.row + i * m->vectors_at.column] *
           m->mixing[(first + i) * m->mixing_at.row + column * m->mixing_at.column];
  }
  m->product[row * m->product_at.row + column * m->product_at.column] = sum;
}

// There is a task for each merge in DEFLATE, for each element in MULTIPLY, and else for each slot.
WL_INLINE void run_task(Merge* m, const MergeJob* job, int task) {
  const int span = 2 * job->part;
  const int slot = job->phase == DEFLATE    ? task * span
                   : job->phase == MULTIPLY ? task / span
                                            : task;
  m->first = slot - slot % span;
  m->size = job->order - m->first < span ? job->order - m->first : span;
  const int k = slot - m->first;
  if (job->phase == START) {
    start_part(m, job, slot);
  } else if (job->phase == DEFLATE) {
    deflate(m, job);
  } else if (job->phase == MULTIPLY) {
    if (task % span < m->size) store_product(m, job, slot, task % span);
  } else {
    const int count = *integers_of(m, ROOT_COUNTS);
    if (job->phase == FIND_ROOTS && k < count) store_root(m, job, count, k);
    if (job->phase == FIND_WEIGHTS && k < count) store_weight(m, job, count, k);
    if (job->phase >= RIGHT_VECTORS) store_vector(m, job, count, k);
  }
}
