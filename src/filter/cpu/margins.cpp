#include "filter/cpu/margins.hpp"

#include <utility>

namespace warploom::filter::cpu {

void Margins::find(const Planes& planes, Index left, Index count) {
  const Span& span = planes.columns();
  const Index right = left + count;
  first = std::clamp<Index>(0, left, right);
  const Index last = std::clamp(span.extent * planes.channels, first, right);
  inside = last - first;
  before = first - left;
  far.clear();
  repeats.clear();
  constants.clear();
  for (const auto& [begin, end] : {std::pair{left, first}, std::pair{last, right}}) {
    if (span.mode == WL_CONSTANT_MODE) {
      if (begin < end) constants.push_back({begin - left, -1, end - begin});
      continue;
    }
    for (Index column = begin; column < end; ++column) {
      const Index place = column - left;
      const Index source =
          source_column(column, span.extent, planes.channels, static_cast<int>(span.mode));
      if (source >= first && source < last) {
        repeats.push_back({place, source - left});
      } else if (!far.empty() && far.back().place + far.back().count == place &&
                 far.back().source + far.back().count == source) {
        ++far.back().count;
      } else {
        far.push_back({place, source, 1});
      }
    }
  }
}

}  // namespace warploom::filter::cpu
