// The complex functions against the C library's, which follow Annex G of ISO C, in long double.

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "helpers.hpp"
#include "warploom/functions.hpp"

namespace warploom::test {
namespace {

WARPLOOM_SUITE_ON(ComplexFunctions, "cpu", "opencl", "cuda");

using Wide = std::complex<long double>;

const std::map<std::string, Wide (*)(Wide)> complex_references = {
    {"abs", [](Wide z) { return Wide(std::abs(z)); }},
    {"acos", [](Wide z) { return std::acos(z); }},
    {"acosh", [](Wide z) { return std::acosh(z); }},
    {"asin", [](Wide z) { return std::asin(z); }},
    {"asinh", [](Wide z) { return std::asinh(z); }},
    {"atan", [](Wide z) { return std::atan(z); }},
    {"atanh", [](Wide z) { return std::atanh(z); }},
    {"cos", [](Wide z) { return std::cos(z); }},
    {"cosh", [](Wide z) { return std::cosh(z); }},
    {"exp", [](Wide z) { return std::exp(z); }},
    {"log", [](Wide z) { return std::log(z); }},
    {"log2", [](Wide z) { return std::log(z) / std::log(2.0L); }},
    {"log10", [](Wide z) { return std::log(z) / std::log(10.0L); }},
    {"sin", [](Wide z) { return std::sin(z); }},
    {"sinh", [](Wide z) { return std::sinh(z); }},
    {"sqrt", [](Wide z) { return std::sqrt(z); }},
    {"tan", [](Wide z) { return std::tan(z); }},
    {"tanh", [](Wide z) { return std::tanh(z); }},
};

template <class T>
std::vector<std::complex<T>> complex_arguments() {
  using Limits = std::numeric_limits<T>;
  std::vector<T> parts = {
      0, 1e-25, 1e-3, 0.6, 0.8, 1, 1.7, 25, 89.2, 1e12, Limits::max() * T{0.7}, Limits::infinity()};
  for (std::size_t i = parts.size(); i-- > 0;) parts.push_back(-parts[i]);
  parts.push_back(Limits::quiet_NaN());
  std::vector<std::complex<T>> values;
  for (const T x : parts) {
    for (const T y : parts) values.emplace_back(x, y);
  }
  return values;
}

/// Annex G leaves some signs open when the argument is not finite.
template <class T>
bool parts_agree(std::complex<T> got, std::complex<T> expected, bool signs_count) {
  const auto finite_size = [](T part) { return std::isfinite(part) ? std::abs(part) : 0; };
  const T tolerance = 12 * std::numeric_limits<T>::epsilon() *
                          std::max(finite_size(expected.real()), finite_size(expected.imag())) +
                      std::numeric_limits<T>::min();
  const auto agree = [&](T a, T b, T other) {
    if (std::isnan(b)) return std::isnan(a);
    if (!signs_count && (b == 0 || std::isnan(other)))
      return std::abs(std::abs(a) - std::abs(b)) <= tolerance || std::abs(a) == std::abs(b);
    return a == b ? std::signbit(a) == std::signbit(b) : std::abs(a - b) <= tolerance;
  };
  return agree(got.real(), expected.real(), expected.imag()) &&
         agree(got.imag(), expected.imag(), expected.real());
}

template <class T>
void check_complex_functions(const Device& device, const std::vector<std::string>& only = {}) {
  const std::vector<std::complex<T>> values = complex_arguments<T>();
  const Array z = asarray(values, device);
  std::map<std::string, Array> results;
  std::vector<Array> all;
  for (const auto& [name, reference] : complex_references) {
    if (!only.empty() && std::ranges::find(only, name) == only.end()) continue;
    all.push_back(results.emplace(name, call(name, {z})).first->second);
  }
  eval(all);
  for (const auto& [name, result] : results) {
    const auto got = result.template to_vector<std::complex<T>>();
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto expected = static_cast<std::complex<T>>(complex_references.at(name)(values[i]));
      if (parts_agree(got[i], expected,
                      std::isfinite(values[i].real()) && std::isfinite(values[i].imag())))
        continue;
      ADD_FAILURE() << name << values[i] << " is " << got[i] << ", not " << expected;
      break;
    }
  }
}

TEST_P(ComplexFunctions, MatchTheCLibrary) {
  if (device().info().backend == Backend::opencl && !device().info().is_gpu) {
    return check_complex_functions<float>(device(),
                                          {"sqrt", "exp", "log", "atanh"});  // slow to compile
  }
  check_complex_functions<float>(device());
  check_complex_functions<double>(device());
}

TEST_P(ComplexFunctions, Arithmetic) {
  const Complexes values = {{3, 4}, {1e300, 1e300}, {0, 2}};
  const Array z = asarray(values, device());
  const Array quotient = z / asarray(Complexes{{1, -2}, {1.5e308, -1.5e308}, {0, 1}}, device());
  const Array product = conj(z) * std::complex<double>(0, 1) - imag(z);
  const Array direction = sign(z);
  eval(quotient, product, direction);
  const Complexes quotients = quotient.to_vector<std::complex<double>>();
  EXPECT_EQ(quotients[0], std::complex<double>(-1, 2));
  EXPECT_NEAR(quotients[1].imag(), 1e300 / 1.5e308, 1e-23);
  EXPECT_EQ(quotients[2], 2.0);
  EXPECT_EQ(product.to_vector<std::complex<double>>()[0], std::complex<double>(0, 3));
  EXPECT_LT(
      std::abs(direction.to_vector<std::complex<double>>()[0] - std::complex<double>(0.6, 0.8)),
      1e-15);
}

TEST(ComplexOnTheCpu, PowersAndSmallArguments) {
  const auto at = [](std::complex<double> z) { return asarray(Complexes{z}, Device::cpu()); };
  const auto value = [](const Array& z) { return z.item<std::complex<double>>(); };
  EXPECT_EQ(value(pow(at({1, 2}), 3)), std::complex<double>(-11, -2));
  EXPECT_EQ(stored_bytes(sign(at({-0.0, -0.0}))), stored_bytes(at(0)));
  EXPECT_EQ(stored_bytes(expm1(at({-0.0, 0.0}))), stored_bytes(at(0)));
  EXPECT_EQ(value(pow(at(0), 0)), 1.0);
  EXPECT_EQ(value(pow(at(0), 0.5)), 0.0);
  EXPECT_NEAR(value(pow(at({0, 1}), at({0, 1}))).real(), std::exp(-std::acos(0.0)), 1e-16);
  EXPECT_NEAR(value(expm1(at({1e-10, 1e-10}))).real(), 1e-10, 1e-25);
  EXPECT_NEAR(value(log1p(at({1e-10, 1e-10}))).real(), 1e-10, 1e-25);
  EXPECT_LT(std::abs(value(log1p(at({2, 3}))) - std::log(std::complex<double>(3, 3))), 1e-15);
  EXPECT_LT(std::abs(value(expm1(at({2, 3}))) + 1.0 - std::exp(std::complex<double>(2, 3))), 1e-14);
  EXPECT_EQ(value(round(at({2.5, -1.6}))), std::complex<double>(2, -2));
}

}  // namespace
}  // namespace warploom::test
