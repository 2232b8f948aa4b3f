// Finds connected regions by union and find, with a thread for each element. An element's parent is
// never after it, and only falls, so the root of a region is its first element whatever the order
// of the threads. The three STAGEs are launched in turn.

#define START 0    // each element joins the run that it is in, as far as a multiple of PIECE
#define JOIN 1     // and then its other neighbours
#define FLATTEN 2  // each takes its root as its parent
#define PIECE 16

#ifdef WL_CUDA
#define lower_word atomicMin
#else
#define lower_word atomic_min
#endif

typedef struct {
  int extents[RANK];
} Extents;

WL_INLINE int root_of(volatile WL_GLOBAL int* parents, int element) {
  for (int parent = parents[element]; parent != element;) {
    const int grandparent = parents[parent];
    if (grandparent != parent) lower_word((WL_GLOBAL int*)parents + element, grandparent);
    element = parent;
    parent = grandparent;
  }
  return element;
}

WL_INLINE void join(volatile WL_GLOBAL int* parents, int a, int b) {
  a = root_of(parents, a);
  b = root_of(parents, b);
  while (a != b) {
    const int later = max(a, b);
    b = min(a, b);
    // If another thread has just given it a parent, that one must join too.
    const int old = lower_word((WL_GLOBAL int*)parents + later, b);
    a = old == later ? b : root_of(parents, old);
  }
}

// `steps` has RANK numbers for each neighbour.
WL_KERNEL(THREADS)
join_regions(WL_GLOBAL const wl_bool* WL_RESTRICT is_set, wl_i64 is_set_offset,
             WL_GLOBAL int* parents, WL_GLOBAL const int* WL_RESTRICT steps, int neighbours,
             const Extents shape, int size) {
  if (wl_block() * THREADS + wl_thread() >= size) return;
  const int element = (int)wl_block() * THREADS + wl_thread();
  is_set += is_set_offset;
  if (!is_set[element]) {
    if (STAGE == START) parents[element] = -1;
    return;
  }
  int position[RANK], rest = element;
  WL_UNROLL for (int axis = RANK - 1; axis >= 0; --axis) {
    position[axis] = axis == 0 ? rest : rest % shape.extents[axis];
    rest /= shape.extents[axis];
  }
  const int column = position[RANK - 1];

  if (STAGE == START) {
    int back = 0;
    while (JOINS_ROWS && back < column % PIECE && is_set[element - back - 1]) ++back;
    parents[element] = element - back;
  } else if (STAGE == JOIN) {
    const int continues_run = JOINS_ROWS && column > 0 && is_set[element - 1];
    if (continues_run && column % PIECE == 0) join(parents, element, element - 1);
    for (int n = 0; n < neighbours; ++n, steps += RANK) {
      int other = 0, is_inside = 1;
      WL_UNROLL for (int axis = 0; axis < RANK; ++axis) {
        const int moved = position[axis] + steps[axis];
        is_inside &= moved >= 0 && moved < shape.extents[axis];
        other = is_inside ? other * shape.extents[axis] + moved : 0;
      }
      if (!is_inside || !is_set[other]) continue;
      // Where two runs go side by side, their first pair of neighbours joins them.
      if (continues_run && column + steps[RANK - 1] > 0 && is_set[other - 1]) continue;
      join(parents, element, other);
    }
  } else {
    lower_word(parents + element, root_of(parents, element));
  }
}
