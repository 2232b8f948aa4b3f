// How a task's lines are dealt out. A group has one line for each lane, and a bundle has enough
// groups to pay for starting each step, and to use whole lines of the cache.

/// Some sets of evenly spaced lines.
struct Bundle {
  Strip source, target;
  Index lines, sets;
  Index source_step, target_step;  ///< from one set to the next

  Strip source_of(Index set) const { return source.shifted(set * source_step); }
  Strip target_of(Index set) const { return target.shifted(set * target_step); }
};

class Bundling {
 public:
  explicit Bundling(const LinesTask& task) : task_(task) {
    const Plan& plan = *task.transform.plan;
    // Lines are taken together along the inner axis, unless the outer one suits the vectors better.
    groups_outer_ = task.inner == 1 || (task.inner < lane_count && task.outer > task.inner);
    lines_ = groups_outer_ ? task.outer : task.inner;
    sets_ = groups_outer_ ? task.inner : task.outer;
    const Index group_bytes = plan.size * lane_count * plan.point_bytes();
    const Index most = plan.is_long() ? 1 : std::max<Index>(most_bytes / group_bytes, 1);
    const auto alternates = [&](const HostLines& lines) {
      return lines.inner == 1 && lines.along == task.inner;
    };
    const bool fits = !plan.is_long() && sets_ <= most_alternating_bytes / group_bytes;
    if (groups_outer_ && fits && alternates(task.source) && alternates(task.target))
      depth_ = std::exchange(sets_, 1);
    per_group_ = plan.is_long() ? 1 : lane_count;
    const Index all_groups = ceil_div(lines_, per_group_);
    const Index vector_bytes =
        lane_count * plan.point_bytes() / (plan.kind == Kind::complex ? 1 : 2);
    Index wanted = ceil_div(plan.kind == Kind::complex ? usual_bytes * 2 / 3 : usual_bytes,
                            plan.length * vector_bytes * depth_);
    if (!groups_outer_) {
      const bool is_small_set = all_groups * group_bytes <= whole_set_bytes;
      wanted = std::max(wanted, is_small_set ? all_groups : row_bytes / vector_bytes);
    }
    wanted = std::min({wanted, most, ceil_div(all_groups * sets_, runtime::thread_count())});
    groups_ = std::min(wanted, all_groups);
    bundle_sets_ = std::min(wanted / groups_, sets_);
    per_set_ = ceil_div(all_groups, groups_);
    // The first bundle is the short one, so that a last group of few lines is not alone in its own.
    missing_ = (per_set_ * groups_ - all_groups) * per_group_;
  }

  Index count() const { return per_set_ * ceil_div(sets_, bundle_sets_); }
  Index most_groups() const { return groups_ * bundle_sets_; }
  Index most_lines() const { return most_groups() * per_group_ * depth_; }
  /// So many lines whose elements alternate in memory are moved as one.
  Index depth() const { return depth_; }
  bool has_whole_lines() const { return groups_outer_ && sets_ == 1; }

  /// Calls `visit(bundle, the lines of the next one in its sets)` for a range of the bundles.
  template <class Visit>
  void for_each(Index begin, Index end, const Visit& visit) const {
    const Bundle all = whole();
    Bundle bundle = all;
    for (Index set = begin / per_set_ * bundle_sets_, part = begin % per_set_; begin < end;
         ++begin) {
      const Index first = first_line(part), next = first_line(part + 1);
      bundle.source.data = all.source_of(set).from(first).data;
      bundle.target.data = all.target_of(set).from(first).data;
      bundle.lines = next - first;
      bundle.sets = std::min(bundle_sets_, sets_ - set);
      visit(bundle, first_line(part + 2) - next);
      if (++part == per_set_) part = 0, set += bundle_sets_;
    }
  }

 private:
  /// Of a bundle's data. A small one lets the memory work while the next is computed, and real
  /// lines have more steps to start.
  static constexpr Index usual_bytes = 3 << 10;
  static constexpr Index most_bytes = 512 << 10;  ///< of its tiles
  /// Lines that alternate would otherwise be moved a number at a time.
  static constexpr Index most_alternating_bytes = 4 << 20;
  /// Neighbouring lines are taken all together if they are small, and else so much of each row.
  static constexpr Index whole_set_bytes = 32 << 10, row_bytes = 256;

  /// All the lines, as one bundle.
  Bundle whole() const {
    const auto strip = [&](const HostLines& lines, Index width) {
      return Strip{static_cast<Lane*>(lines.data), width, (depth_ > 1 ? 1 : lines.along) * width,
                   (groups_outer_ ? lines.outer : lines.inner) * width};
    };
    const auto step = [&](const HostLines& lines) {
      return groups_outer_ ? lines.inner : lines.outer;
    };
    const Index read = is_complex(task_.transform.source_dtype()) ? 2 : 1;
    const Index written = is_complex(task_.transform.result_dtype()) ? 2 : 1;
    return {strip(task_.source, read), strip(task_.target, written), lines_, sets_,
            step(task_.source) * read, step(task_.target) * written};
  }

  Index first_line(Index part) const {
    return std::clamp<Index>(part * groups_ * per_group_ - missing_, 0, lines_);
  }

  const LinesTask& task_;
  bool groups_outer_;
  Index lines_, sets_, depth_ = 1;
  Index per_group_;             ///< lines
  Index groups_, bundle_sets_;  ///< a bundle has at most so many groups of so many sets
  Index per_set_, missing_;
};
