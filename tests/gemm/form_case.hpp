#pragma once

#include <algorithm>
#include <cmath>
#include <map>

#include "gemm/forced_plans.hpp"
#include "gemm/whole_products.hpp"

namespace warploom::test {

inline constexpr DType e4m3 = DType::float8_e4m3fn, e5m2 = DType::float8_e5m2;

/// One product in any of the forms, with its exact result.
struct Form {
  DType a_dtype, b_dtype, dtype;
  Shape a_shape, b_shape;            ///< with no shape of its own, b is the transpose of a
  Shape a_scale = {}, b_scale = {};  ///< if either is not empty, the product is scaled
  std::vector<Index> ends = {};      ///< if not empty, it is grouped
  bool a_by_columns = false, b_by_columns = true;

  bool is_scaled() const { return !a_scale.empty() || !b_scale.empty(); }
};

class FormCase {
 public:
  FormCase(const Form& form, const Device& device) : form_(form), device_(device) {
    std::mt19937 random(element_count(form.a_shape));
    // Scaled sums of whole 8-bit integers would need more than f32's 24 bits.
    const auto draw = [&](const Shape& shape, DType dtype) {
      return whole_numbers(shape, form.is_scaled() && dtype == DType::i8 ? DType::i32 : dtype,
                           random);
    };
    HostValues a = draw(form.a_shape, form.a_dtype), b = draw(form.b_shape, form.b_dtype);
    arrays_ = {a.on(device, form.a_dtype, form.a_by_columns),
               b.on(device, form.b_dtype, form.b_by_columns && !form.b_shape.empty())};
    if (form.b_shape.empty()) {
      arrays_[1] = matrix_transpose(arrays_[0]);
      b = {arrays_[1].shape(), arrays_[1].to_vector<double>()};
    }
    if (form.is_scaled()) {
      arrays_.push_back(apply_scale(a, form.a_scale, random).on(device, DType::f32));
      arrays_.push_back(apply_scale(b, form.b_scale, random).on(device, DType::f32));
    }
    if (form.ends.empty()) {
      exact_ = plain_product(a, b);
      return;
    }
    arrays_.push_back(asarray(form.ends, {std::ssize(form.ends)}, device));
    const Index rows = a.extent(1), n = b.extent(0);
    exact_ = {{rows, n}, std::vector<double>(rows * n)};
    for (Index group = 0, row = 0; group < std::ssize(form.ends); ++group) {
      const Index end = std::clamp(form.ends[group], row, rows);
      add_product(a.item(0), b.item(group), exact_.values.data(), row, end, n, a.extent(0));
      row = end;
    }
  }

  Array product() const {
    const MatmulOptions options{.dtype = form_.dtype};
    if (form_.is_scaled())
      return scaled_matmul(arrays_[0], arrays_[1], arrays_[2], arrays_[3], options);
    if (form_.ends.empty()) return matmul(arrays_[0], arrays_[1], options);
    return grouped_matmul(arrays_[0], arrays_[1], astype(arrays_[2], DType::i32), options);
  }

  testing::AssertionResult check(const Array& result) const {
    return is_exactly(result, exact_, form_.dtype) << fmt::format(
               "; {} {} by {} {}, scales {} and {}", to_string(form_.a_dtype),
               format_shape(form_.a_shape), to_string(form_.b_dtype), format_shape(form_.b_shape),
               format_shape(form_.a_scale), format_shape(form_.b_scale));
  }

  /// For a form that is one kernel's whole work: its operands have equal batch extents, and any
  /// scales are for blocks.
  std::vector<product::Plan> shuffled_plans(const runtime::Capabilities& planned_for) const {
    std::vector<product::Plan> plans =
        product::rank_plans(lowered(poisoned()).problem, planned_for);
    std::ranges::shuffle(plans, std::mt19937(plans.size()));
    return plans;
  }

  Array product_by(const product::Plan& plan, const runtime::Capabilities& planned_for) const {
    Array c = poisoned();
    const product::Lowered call = lowered(c);
    product::PreparedPlan(call.problem, plan, planned_for)
        .run(runtime::queue_of(device_), call.operands);
    return c;
  }

  /// Runs up to `each` of those plans of every family.
  void check_plans(const runtime::Capabilities& planned_for, int each) const {
    std::map<std::string_view, int> counts;
    for (const product::Plan& plan : shuffled_plans(planned_for)) {
      if (++counts[plan.family->name()] > each) continue;
      EXPECT_TRUE(check(product_by(plan, planned_for))) << product::describe(plan);
    }
  }

 private:
  /// Draws powers of two, and multiplies the operand's blocks by them.
  static HostValues apply_scale(HostValues& operand, const Shape& shape, std::mt19937& random) {
    HostValues scale{shape, std::vector<double>(element_count(shape))};
    for (double& factor : scale.values)
      factor = std::ldexp(random() % 2 == 0 ? 1 : -1, static_cast<int>(random() % 4) - 2);
    const auto block = [&](Index index, int axis) {
      return scale.extent(axis) == operand.extent(axis) ? index
             : scale.extent(axis) == 1                  ? 0
                                                        : index / 128;
    };
    const Index rows = operand.extent(1), columns = operand.extent(0);
    if (scale.extent(2) > operand.extent(2)) {
      operand.shape.insert(operand.shape.begin(), scale.extent(2));
      for (Index at = 0; at < (scale.extent(2) - 1) * rows * columns; ++at)
        operand.values.push_back(operand.values[at]);
    }
    for (Index at = 0; at < std::ssize(operand.values); ++at) {
      operand.values[at] *= scale.item(
          at / (rows *
                columns))[block(at / columns % rows, 1) * scale.extent(0) + block(at % columns, 0)];
    }
    return scale;
  }

  Array poisoned() const { return full(exact_.shape, 77, form_.dtype, device_); }

  product::Lowered lowered(const Array& c) const {
    const array::View output = array::write(c);
    std::vector<array::View> views;
    views.reserve(arrays_.size());
    for (const Array& x : arrays_) views.push_back(array::read(x));
    if (!form_.ends.empty())
      return product::lower_grouped(views[0], views[1], output, views[2], Precision::full);
    if (!form_.is_scaled()) return product::lower(views[0], views[1], output, {});
    return product::lower(views[0], views[1], output, {}, {&views[2], &views[3]});
  }

  Form form_;
  Device device_;
  std::vector<Array> arrays_;  // a and b, and then the scales or the ends
  HostValues exact_;
};

/// Uneven groups, some of them empty, that leave a few rows over.
inline std::vector<Index> uneven_ends(Index groups, Index rows) {
  std::mt19937 random(groups);
  std::vector<Index> ends(groups);
  for (Index& end : ends) end = static_cast<Index>(random() % (rows - 2));
  std::ranges::sort(ends);
  for (Index group = 2; group < groups; group += 5) ends[group] = ends[group - 1];
  return ends;
}

}  // namespace warploom::test
