#include "array/operations/table.hpp"

#include <algorithm>
#include <array>

#include "array/cpu/blocks.hpp"
#include "array/operations/cost.hpp"

namespace warploom::array {
namespace {

template <Op Which>
BlockFunction builtin_on_cpu(DType type) {
  return cpu_blocks().function(Which, type);
}

// The CPU's vector functions are quick already, so it has no others.
constexpr Operation fast_exp{"fast_exp", builtin_on_cpu<Op::exp>};
constexpr Operation fast_log{"fast_log", builtin_on_cpu<Op::log>};
constexpr Operation fast_sin{"fast_sin", builtin_on_cpu<Op::sin>};
constexpr Operation fast_cos{"fast_cos", builtin_on_cpu<Op::cos>};
constexpr Operation fast_sqrt{"fast_sqrt", builtin_on_cpu<Op::sqrt>};
constexpr Operation fast_divide{"fast_divide", builtin_on_cpu<Op::divide>};

constexpr const Operation* fast_form(Op op) {
  switch (op) {
    case Op::exp: return &fast_exp;
    case Op::log: return &fast_log;
    case Op::sin: return &fast_sin;
    case Op::cos: return &fast_cos;
    case Op::sqrt: return &fast_sqrt;
    case Op::divide: return &fast_divide;
    default: return nullptr;
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WARPLOOM_TYPE_BIT(name, type) | (1U << static_cast<int>(DType::type))
#define WARPLOOM_DESCRIBE(op, arity, rule, domain, cost) \
  {{#op,                                                 \
    builtin_on_cpu<Op::op>,                              \
    {},                                                  \
    false,                                               \
    Cost::cost == Cost::exact,                           \
    fast_form(Op::op),                                   \
    Cost::cost != Cost::costly},                         \
   arity,                                                \
   Rule::rule,                                           \
   0U WARPLOOM_FOR_##domain(WARPLOOM_TYPE_BIT, op)},
// NOLINTEND(bugprone-macro-parentheses)

constexpr Builtin builtins[] = {WARPLOOM_OPERATIONS(WARPLOOM_DESCRIBE)};

/// The operations that are found by a dtype's name.
struct DTypeOps {
  std::optional<Op> narrowing;
  std::array<Op, op_count> replacements;
};

constexpr DTypeOps find_dtype_ops(const DTypeInfo& dtype) {
  DTypeOps found{};
  for (int op = 0; op < op_count; ++op) found.replacements[op] = static_cast<Op>(op);
  for (int op = 0; op < op_count; ++op) {
    std::string_view stem = builtins[op].operation.name;
    if (!stem.ends_with(dtype.name)) continue;
    stem.remove_suffix(dtype.name.size());
    if (stem == "wrap_" || stem == "round_") found.narrowing = static_cast<Op>(op);
    if (!stem.ends_with("_for_")) continue;
    stem.remove_suffix(std::string_view("_for_").size());
    for (int general = 0; general < op_count; ++general) {
      if (builtins[general].operation.name == stem)
        found.replacements[general] = static_cast<Op>(op);
    }
  }
  return found;
}

constexpr auto dtype_ops = [] {
  std::array<DTypeOps, dtype_count> all{};
  std::ranges::transform(dtype_table, all.begin(), find_dtype_ops);
  return all;
}();

static_assert(std::ranges::all_of(dtype_table,
                                  [](const DTypeInfo& row) {
                                    return dtype_ops[static_cast<int>(row.dtype)].narrowing ||
                                           register_type(row.dtype) == row.dtype ||
                                           row.dtype == DType::boolean;
                                  }),
              "a dtype that is narrower than its register needs wrap_DTYPE or round_DTYPE");
static_assert(std::ranges::none_of(dtype_table,
                                   [](const DTypeInfo& row) {
                                     const auto& ops =
                                         dtype_ops[static_cast<int>(row.dtype)].replacements;
                                     return is_narrow_float(row.dtype) &&
                                            ops[static_cast<int>(Op::nextafter)] == Op::nextafter;
                                   }),
              "a narrow floating dtype needs nextafter_for_DTYPE");

}  // namespace

const Builtin& builtin(Op op) { return builtins[static_cast<int>(op)]; }

std::optional<Op> builtin_op(const Operation& operation) {
  const auto offset = reinterpret_cast<std::uintptr_t>(&operation) -
                      reinterpret_cast<std::uintptr_t>(&builtins[0].operation);
  if (offset >= sizeof builtins) return std::nullopt;
  return static_cast<Op>(offset / sizeof(Builtin));
}

std::optional<Op> narrowing_op(DType dtype) { return dtype_ops[static_cast<int>(dtype)].narrowing; }

Op specialised(Op op, DType dtype) {
  if (dtype == DType::boolean && op == Op::add) return Op::bitwise_or;
  return dtype_ops[static_cast<int>(dtype)].replacements[static_cast<int>(op)];
}

bool outweighs_a_load(const Operation& operation, const DeviceInfo& device) {
  return !operation.cheap && !(device.is_gpu && operation.header.empty());
}

}  // namespace warploom::array
