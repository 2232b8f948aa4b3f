// Colours runs of neighbouring rows so that no two of a colour are connected (Jones and
// Plassmann, 1993). The pattern is that of the runs, and symmetric.

// A run without a colour (-1) that outranks all such neighbours takes the least colour they lack.
WL_INLINE void colour_runs(wl_i64 run, IN(wl_i64) starts, IN(wl_i32) columns, IN(wl_i32) before,
                           OUT(wl_i32) after) {
  wl_i32 colour = before[run];
  bool waits = colour >= 0;
  for (wl_i32 window = 0; !waits && colour < 0; window += 32) {
    wl_u32 taken = 0;
    for (wl_i64 entry = starts[run]; entry < starts[run + 1] && !waits; ++entry) {
      const wl_i32 theirs = before[columns[entry]];
      waits = theirs < 0 && priority_of(columns[entry]) > priority_of(run);
      if (theirs >= window && theirs < window + 32) taken |= 1u << (theirs - window);
    }
    for (int bit = 31; bit >= 0 && !waits; --bit) {
      if ((taken >> bit & 1) == 0) colour = window + bit;
    }
  }
  after[run] = colour;
}
