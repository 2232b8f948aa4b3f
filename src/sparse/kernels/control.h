// The part of an iteration's state that the host sets and reads, in the type `real`.

typedef struct {
  int active;  // while it is 0, every step does nothing
  int iterations, max_iterations;
  int patience;        // the iterations that the method may take to halve its residual
  int mark_iteration;  // when it last did
  int restart;
  int has_begun;
  int column;  // of GMRES: the basis vectors that are complete
  // These are squares of the norm that the method watches.
  real factor;  // by which it must shrink
  real first, estimate, goal, mark;
} Control;
