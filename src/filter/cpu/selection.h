// Runs a `Selection` on keys of one `Lane`. A wire has a value for each of `wire_width` groups.

constexpr Index wire_width = block / 2;

class Selector {
 public:
  Selector(const Selection& selection, const Lane* tile, Lane* results)
      : selection_(selection),
        tile_(tile),
        results_(results),
        memory_(wires_of(selection) * wire_width * Index{sizeof(Lane)}),
        gathered_(reinterpret_cast<Lane*>(memory_.data())) {}

  void run(Index pitch, Index rows, Index columns) {
    const Index group = selection_.group, step = selection_.step;
    const Index down = selection_.is_down ? group : 1;
    are_adjacent_ = group == 1 || (selection_.is_down && 2 * columns > wire_width);
    // The last group of a line overlaps the one before.
    for (Index top = 0; top < rows; top += down) {
      const Index row = std::min(top, std::max<Index>(rows - down, 0)) * pitch;
      if (are_adjacent_) {
        for (Index column = 0; column < columns; column += wire_width) select_from(row + column);
      } else if (selection_.is_down) {
        for (Index column = 0; column < columns; ++column) add_group(row + column);
      } else {
        for (Index left = 0; left < columns; left += group * step) {
          const Index column = std::min(left, std::max<Index>(columns - group * step, 0));
          for (Index channel = 0; channel < step; ++channel) add_group(row + column + channel);
        }
      }
    }
    while (listed_ > 0) add_group(starts_[0]);
  }

 private:
  static Index wires_of(const Selection& selection) {
    Index wires = std::ssize(selection.samples);
    for (const Selection::Level& level : selection.levels) {
      wires += level.fresh + std::ssize(level.merging.outputs);
    }
    return wires;
  }

  static HWY_INLINE void copy_wire(const Lane* source, Lane* target) {
    WARPLOOM_UNROLL for (Index i = 0; i < wire_width; i += lanes) {
      store(target + i, loaded(source + i));
    }
  }

  void add_group(Index start) {
    starts_[listed_++] = start;
    if (listed_ < wire_width) return;
    listed_ = 0;
    Lane* wire = gathered_;
    for (const Index place : selection_.samples) {
      const Lane* const source = tile_ + place;
      WARPLOOM_UNROLL for (Index i = 0; i < wire_width; ++i) wire[i] = source[starts_[i]];
      wire += wire_width;
    }
    select_from(starts_[0]);
  }

  void select_from(Index start) {
    starts_[0] = start;
    Lane* const wires = gathered_ + std::ssize(selection_.samples) * wire_width;
    descend(selection_.levels.data(), 0, selection_.group, selection_.group - 1, wires, wires);
  }

  /// For `windows` windows from number `first`. The level's own samples start at `position` along
  /// the axis, and go to `fresh`, after what `wires` has from the level before.
  void descend(const Selection::Level* level, Index first, Index windows, Index position,
               Lane* wires, Lane* fresh) {
    const Index from = position * selection_.breadth;
    for (Index i = from; i < from + level->fresh; ++i, fresh += wire_width) {
      copy_wire(
          are_adjacent_ ? tile_ + starts_[0] + selection_.samples[i] : gathered_ + i * wire_width,
          fresh);
    }
    for (const Exchange exchange : level->merging.exchanges) {
      Lane* const low = wires + exchange.low * wire_width;
      Lane* const high = wires + exchange.high * wire_width;
      WARPLOOM_UNROLL for (Index i = 0; i < wire_width; i += lanes) {
        const Value x = loaded(low + i), y = loaded(high + i);
        store(low + i, lesser(x, y));
        store(high + i, greater(x, y));
      }
    }
    pacer_.advance(std::ssize(level->merging.exchanges) * 8);
    if (windows == 1) return put(first, wires + level->merging.outputs[0] * wire_width);
    const Index half = windows / 2;
    for (const bool is_second : {false, true}) {
      Lane* next = fresh;
      for (const int wire : level->merging.outputs) {
        copy_wire(wires + wire * wire_width, std::exchange(next, next + wire_width));
      }
      descend(level + 1, is_second ? first + half : first, half,
              first + (is_second ? selection_.size : half - 1), fresh, next);
    }
  }

  void put(Index window, const Lane* wire) const {
    Lane* const target = results_ + window * selection_.step;
    if (are_adjacent_) return copy_wire(wire, target + starts_[0]);
    WARPLOOM_UNROLL for (Index i = 0; i < wire_width; ++i) target[starts_[i]] = wire[i];
  }

  const Selection& selection_;
  const Lane* tile_;
  Lane* results_;
  product::cpu::Scratch memory_;
  Lane* gathered_;
  bool are_adjacent_ = false;
  Index starts_[wire_width] = {};  ///< where the lanes' groups are, in the tile and the results
  Index listed_ = 0;
  runtime::InterruptPacer pacer_;
};

void select_run(const Selection& selection, const void* tile, void* results, Index pitch,
                Index rows, Index columns) {
  Selector(selection, static_cast<const Lane*>(tile), static_cast<Lane*>(results))
      .run(pitch, rows, columns);
}
