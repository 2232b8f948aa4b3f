// Messages between the blocks that share a panel, through global memory.
//
// A word carries 32 bits and the tag of its column, so one atomic load gives both the data and the
// news that it has come, with no fence. Tags are never 0 and never used again, and even and odd
// columns have separate slots: a block cannot be two columns ahead of one that it hears from.
//
// With WL_COOPERATIVE all blocks run at once, and wait for their messages. Other devices promise
// no such thing, so there the kernel is STEPWISE: a launch ends where the blocks would wait.
#ifndef WL_BLOCKED_MAILBOX_H
#define WL_BLOCKED_MAILBOX_H

#include "common.h"

#ifdef WL_COOPERATIVE
#define WAITS 1
#else
#define WAITS 0
#endif
#define SHARES_PANEL (WAITS || STEPWISE)
#define NUMBER_WORDS (ELEMENT_BYTES / 4)

typedef volatile WL_GLOBAL wl_u64* Slot;

typedef union {
  number value;
  wl_u32 words[NUMBER_WORDS];
} NumberWords;

WL_INLINE void post_words(Slot slot, const wl_u32* words, int count, wl_u32 tag) {
  WL_UNROLL for (int i = 0; i < count; ++i) slot[i] = (wl_u64)tag << 32 | words[i];
}

WL_INLINE void receive_words(Slot slot, wl_u32* words, int count, wl_u32 tag) {
  int complete;
  do {
    complete = 1;
    WL_UNROLL for (int i = 0; i < count; ++i) {
      const wl_u64 word = slot[i];
      words[i] = (wl_u32)word;
      complete &= (wl_u32)(word >> 32) == tag;
    }
  } while (WAITS && !complete);
}

WL_INLINE void post_number(Slot slots, int index, number value, wl_u32 tag) {
  NumberWords message;
  message.value = value;
  post_words(slots + index * NUMBER_WORDS, message.words, NUMBER_WORDS, tag);
}

WL_INLINE number receive_number(Slot slots, int index, wl_u32 tag) {
  NumberWords message;
  receive_words(slots + index * NUMBER_WORDS, message.words, NUMBER_WORDS, tag);
  return message.value;
}

// An item's slots for one column: a row of the panel and four more words for each block, and for
// one block more.
WL_INLINE Slot slots_of(Slot mailbox, int item, int blocks, wl_u32 tag) {
  return mailbox + ((wl_i64)item * 2 + tag % 2) * (blocks + 1) * (WIDTH * NUMBER_WORDS + 4);
}

#endif
