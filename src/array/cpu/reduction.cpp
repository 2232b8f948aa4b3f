// Reductions on the CPU. A region has reduced rows and kept columns. Each region is computed once,
// and given to all the reductions. Where there are few results, their work is split into parts.

#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <utility>

#include "array/cpu/accumulator.hpp"
#include "array/cpu/direct.hpp"
#include "array/cpu/extended.hpp"
#include "array/cpu/run.hpp"
#include "array/cpu/tiling.hpp"
#include "array/fusion/run.hpp"
#include "runtime/cpu/interrupt.hpp"
#include "runtime/cpu/parallel.hpp"

namespace warploom::array {
namespace {

const Extremes& extremes_for(const Reducer& reducer, DType type) {
  const CpuBlocks& blocks = cpu_blocks();
  return (reducer.combine == Op::minimum ? blocks.smallest
                                         : blocks.largest)[static_cast<int>(type)];
}

ExtremeMerge extended_merge(const Reducer& reducer, DType type) {
  const ExtendedBlocks& blocks = extended_blocks(type);
  if (reducer.combine != Op::multiply) return blocks.add;
  return is_complex(type) ? blocks.multiply
                          : cpu_blocks().extended_products[static_cast<int>(type)];
}

Region reduction_region(const Program& program, int kept) {
  const Index block = block_elements(program);
  const Index kept_extent = program.shape[kept - 1];
  const Index reduced_extent = program.shape.back();
  Region region{.row_axis = program.shape.size() - 1, .column_axis = kept - 1};
  if (kept_axis_is_inner(program, kept)) {
    region.columns = std::min(kept_extent, 4 * block);
  } else if (reduced_extent < 192) {
    // Folding one short run at a time would be all overhead, so many are gathered side by side.
    region.columns =
        std::min(kept_extent, block / std::min<Index>(reduced_extent, 16) & -block_padding);
    region.columns = std::max(region.columns, std::min(kept_extent, block_padding));
  }
  region.rows = std::clamp<Index>(block / region.columns, 1, reduced_extent);
  // A scan keeps no block of its own, so it can take longer runs.
  const bool only_scans = std::ranges::all_of(program.reducers, &Reducer::indexed);
  if (only_scans && region.columns == 1) region.rows = std::min(4 * block, reduced_extent);
  return region;
}

/// Results, with their positions or exponents if the reducer has any.
using Pairs = std::pair<const void*, const Index*>;

/// Computes each region of the current part in turn, and calls its argument.
using ForRegions = FunctionRef<void(FunctionRef<void()>)>;

/// One thread's state of one `reduce` instruction.
class Reduction {
 public:
  /// `scanned_port` has the positions of an argmin or argmax that counts them itself, or is -1.
  Reduction(const Program& program, int instruction, int scanned_port, const Tiling& tiling,
            const Interpreter& interpreter, const Region& region)
      : program_(program),
        code_(program.code[instruction]),
        reducer_(program.reducers[code_.source]),
        scanned_port_(scanned_port),
        type_(code_.work),
        capacity_(tiling.capacity()),
        interpreter_(interpreter),
        region_(region),
        accumulator_(reducer_.combine,
                     reducer_.indexed ? extremes_for(reducer_, type_).merge : nullptr, type_,
                     capacity_) {
    if (reducer_.extended != Reducer::Extended::none) extended_.emplace(reducer_, type_, tiling);
  }

  void start() {
    best_ = reducer_.identity;
    best_position_ = std::numeric_limits<Index>::max();
  }

  /// Takes the region that has just been computed; for an extended one, scaled for `exponent`.
  void take(Index exponent = 0) {
    const Index count = region_.rows * region_.columns;
    const void* terms = interpreter_.value(code_.arguments[0]);
    if (scanned_port_ >= 0) {
      return extremes_for(reducer_, type_)
          .scan(best_.data(), best_position_, terms, count, interpreter_.origin[scanned_port_],
                program_.ports[scanned_port_].layout.strides.back());
    }
    if (exponent != 0) {
      extended_->blocks.scale(extended_->terms.data(), terms, exponent, count);
      terms = extended_->terms.data();
    }
    if (reducer_.takes_squares()) {
      const void* const arguments[] = {terms, terms};
      cpu_blocks().function(Op::multiply, real_dtype(type_))(extended_->terms.data(), arguments,
                                                             is_complex(type_) ? 2 * count : count);
      terms = extended_->terms.data();
    }
    accumulator_.add(terms, static_cast<const Index*>(interpreter_.value(code_.used().back())),
                     count);
  }

  /// What it has taken. Results that left the safe range of plain arithmetic are taken again.
  Pairs end(ForRegions for_regions) {
    if (scanned_port_ >= 0) return {best_.data(), &best_position_};
    const Pairs plain = accumulator_.finish(region_.columns);
    if (!extended_) return plain;
    if (extended_->blocks.are_safe(reducer_, plain.first, region_.columns)) {
      return {plain.first, extended_->zeros.data()};
    }
    return take_again(plain.first, for_regions);
  }

  /// Takes what `end` gave for another part, and in the end gives what it would have for them all.
  void merge(const Pairs& part) {
    if (!parts_) {
      parts_.emplace(reducer_.combine,
                     reducer_.indexed ? extremes_for(reducer_, type_).merge
                     : extended_      ? extended_merge(reducer_, type_)
                                      : nullptr,
                     type_, capacity_);
    }
    parts_->add(part.first, part.second, region_.columns);
  }
  Pairs merged() { return parts_->finish(region_.columns); }

  bool has_pairs() const { return reducer_.indexed || extended_; }
  DType type() const { return type_; }

  /// The instruction's values.
  const void* results(const Pairs& pairs) {
    return reducer_.indexed ? pairs.second
           : extended_      ? finish(pairs.first, pairs.second)
                            : pairs.first;
  }

 private:
  /// What an extended reduction works in.
  struct Workspace {
    Workspace(const Reducer& reducer, DType type, const Tiling& tiling)
        : blocks(extended_blocks(type)),
          terms(bytes_for(tiling.capacity(), type)),
          results(bytes_for(tiling.whole().columns, type)),
          divisors(bytes_for(tiling.whole().columns, type)),
          zeros(tiling.whole().columns) {
      const Bits divisor = register_bits(reducer.divisor, type);
      cpu_blocks().gather[static_cast<int>(type)](
          divisors.data(), &divisor, {1, round_up(tiling.whole().columns, block_padding), 0, 0});
    }

    static Index bytes_for(Index count, DType type) {
      return round_up(count, block_padding) * static_cast<Index>(item_size(type));
    }

    const ExtendedBlocks& blocks;
    Scratch terms;
    Scratch results;
    Scratch divisors;
    const std::vector<Index> zeros;  ///< the exponents of results that were taken once
    std::vector<Index> exponents;
  };

  const void* finish(const void* values, const Index* exponents) {
    void* const results = extended_->results.data();
    if (exponents != extended_->zeros.data() || is_complex(type_)) {
      extended_->blocks.finish(reducer_, results, values, exponents, region_.columns);
      return results;
    }
    // The same in vector code, which matters where the reduced axes are short.
    if (reducer_.extended == Reducer::Extended::product) return values;
    const void* const quotient[] = {values, extended_->divisors.data()};
    cpu_blocks().function(Op::divide, type_)(results, quotient, region_.columns);
    if (reducer_.extended == Reducer::Extended::root_mean_square) {
      cpu_blocks().function(Op::sqrt, type_)(results, &results, region_.columns);
    }
    return results;
  }

  Pairs take_again(const void* plain, ForRegions for_regions) {
    const Index columns = region_.columns;
    extended_->exponents.resize(columns);
    Index* const exponents = extended_->exponents.data();
    extended_->blocks.examine(reducer_, plain, exponents, columns);
    const std::size_t size = item_size(type_);
    std::byte* const results = extended_->results.data();
    std::memcpy(results, plain, columns * size);
    const auto replace = [&](Index marked, const Pairs& again) {
      for (Index i = 0; i < columns; ++i) {
        if (exponents[i] != marked) continue;
        std::memcpy(results + i * size, static_cast<const std::byte*>(again.first) + i * size,
                    size);
        if (again.second != nullptr) exponents[i] = again.second[i];
      }
    };
    if (reducer_.extended == Reducer::Extended::product) {
      Accumulator pairs(Op::multiply, extended_merge(reducer_, type_), type_, capacity_);
      const std::vector<Index> zeros(round_up(capacity_, block_padding));
      for_regions([&] {
        pairs.add(interpreter_.value(code_.arguments[0]), zeros.data(), region_.rows * columns);
      });
      replace(1, pairs.finish(columns));
    } else {
      const auto [least, most] = std::ranges::minmax(std::span(exponents, columns));
      for (const Index exponent : {std::min<Index>(least, 0), std::max<Index>(most, 0)}) {
        if (exponent == 0) continue;
        for_regions([&] { take(exponent); });
        replace(exponent, {accumulator_.finish(columns).first, nullptr});
      }
    }
    return {results, exponents};
  }

  const Program& program_;
  const Instruction& code_;
  const Reducer& reducer_;
  int scanned_port_;
  DType type_;
  Index capacity_;
  const Interpreter& interpreter_;
  const Region& region_;
  Accumulator accumulator_;
  std::optional<Accumulator> parts_;
  std::optional<Workspace> extended_;
  Bits best_{};
  Index best_position_ = 0;
};

/// How a reduction's work is cut up. A group is the results of one region.
struct Division {
  Division(const Program& whole, int kept_axes)
      : kept(kept_axes),
        tiling(whole.shape, reduction_region(whole, kept)),
        groups(tiling.count(0, kept)) {
    constexpr Index tasks = 128;
    parts =
        std::max<Index>(std::min(tasks / groups, tiling.count(kept, whole.shape.size()) / 128), 1);
  }

  int kept;
  Tiling tiling;
  Index groups;
  Index parts;
};

/// What one reduction gave for one part of one group.
struct Partial {
  Scratch values;
  std::vector<Index> seconds;
};

/// One thread's share of the reductions.
class ReductionWorker {
 public:
  /// `computed` is `whole`, or that without the positions of those that scan.
  ReductionWorker(const Program& whole, const Program& computed, const Division& division)
      : program_(whole),
        division_(division),
        region_work_(work_of(whole, division.tiling.capacity())),
        interpreter_(computed, division.tiling.capacity()) {
    reductions_.reserve(whole.output_count());
    for (int port = 0; port < whole.output_count(); ++port) {
      const int value = whole.ports[port].value;
      const bool scans = computed.code[value].arity < whole.code[value].arity;
      reductions_.emplace_back(computed, value,
                               scans ? whole.code[whole.code[value].arguments[1]].source : -1,
                               division.tiling, interpreter_, region_);
    }
  }

  /// Stores the group's results; or, if there are several parts, gives this one's.
  std::vector<Partial> run(Index group, Index part) {
    move_to(group);
    const auto for_regions = [&](FunctionRef<void()> take) { compute_regions(part, take); };
    for (Reduction& reduction : reductions_) reduction.start();
    for_regions([&] {
      for (Reduction& reduction : reductions_) reduction.take();
    });
    std::vector<Partial> partials;
    for (int port = 0; port < std::ssize(reductions_); ++port) {
      const Pairs pairs = reductions_[port].end(for_regions);
      if (division_.parts == 1) {
        store(port, pairs);
      } else {
        partials.push_back(kept_copy(reductions_[port], pairs));
      }
    }
    return partials;
  }

  /// Stores a group's results from those of its parts.
  void merge(Index group, std::span<std::vector<Partial>> parts) {
    move_to(group);
    for (int port = 0; port < std::ssize(reductions_); ++port) {
      for (std::vector<Partial>& part : parts) {
        reductions_[port].merge({part[port].values.data(), part[port].seconds.data()});
      }
      store(port, reductions_[port].merged());
    }
  }

 private:
  void move_to(Index group) {
    region_ = division_.tiling.whole();
    interpreter_.rewind();
    division_.tiling.locate(group, 0, division_.kept, interpreter_, region_);
    start_ = interpreter_.origin;
  }

  void compute_regions(Index part, FunctionRef<void()> take) {
    const int rank = program_.shape.size();
    const Index regions = division_.tiling.count(division_.kept, rank);
    const Index last = regions * (part + 1) / division_.parts;
    for (Index index = regions * part / division_.parts; index < last; ++index) {
      interpreter_.origin = start_;
      division_.tiling.locate(index, division_.kept, rank, interpreter_, region_);
      interpreter_.compute(region_);
      take();
      pacer_.advance(region_work_);
    }
  }

  Partial kept_copy(const Reduction& reduction, const Pairs& pairs) const {
    const Index padded = round_up(region_.columns, block_padding);
    const auto size = static_cast<Index>(item_size(reduction.type()));
    Partial partial{Scratch(padded * size), std::vector<Index>(reduction.has_pairs() ? padded : 0)};
    std::memcpy(partial.values.data(), pairs.first, region_.columns * size);
    if (reduction.has_pairs()) std::copy_n(pairs.second, region_.columns, partial.seconds.data());
    return partial;
  }

  void store(int port, const Pairs& pairs) {
    const Port& target = program_.ports[port];
    void* first = static_cast<std::byte*>(target.buffer->handle) +
                  start_[port] * static_cast<Index>(item_size(target.dtype));
    cpu_blocks().scatter[static_cast<int>(target.dtype)](
        first, reductions_[port].results(pairs),
        {1, region_.columns, 0, target.layout.strides[division_.kept - 1]});
  }

  const Program& program_;
  const Division& division_;
  Index region_work_;
  runtime::InterruptPacer pacer_;
  Interpreter interpreter_;
  Region region_;
  std::vector<Index> start_;
  std::vector<Reduction> reductions_;  ///< one for each output
};

/// For argmin or argmax along runs: the program without their positions, which a scan can count.
std::optional<Program> without_positions(const Program& program, const Region& region) {
  if (region.columns > 1 || std::ranges::none_of(program.reducers, &Reducer::indexed)) {
    return std::nullopt;
  }
  Program shorter = program;
  for (Instruction& instruction : shorter.code) {
    if (instruction.kind == Instruction::Kind::reduce) instruction.arity = 1;
  }
  return shorter;
}

}  // namespace

void reduce_on_cpu(const Program& program, int kept) {
  if (reduce_directly(program, kept)) return;
  const Division division(program, kept);
  const std::optional<Program> scanned = without_positions(program, division.tiling.whole());
  const Program& computed = scanned ? *scanned : program;
  const Index tasks = division.groups * division.parts;
  std::vector<std::vector<Partial>> partials(division.parts > 1 ? tasks : 0);
  runtime::parallel_for(tasks, task_grain(program, ceil_div(program.shape.product(), tasks)),
                        [&](Index begin, Index end) {
                          ReductionWorker worker(program, computed, division);
                          for (Index task = begin; task < end; ++task) {
                            auto given = worker.run(task / division.parts, task % division.parts);
                            if (division.parts > 1) partials[task] = std::move(given);
                          }
                        });
  if (division.parts == 1) return;
  ReductionWorker worker(program, computed, division);
  for (Index group = 0; group < division.groups; ++group) {
    worker.merge(group, std::span(partials).subspan(group * division.parts, division.parts));
  }
}

}  // namespace warploom::array
