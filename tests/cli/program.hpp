#pragma once

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "io/scratch.hpp"
#include "warploom/warploom.hpp"

namespace warploom::test {

struct Outcome {
  int status;
  std::string output;
  std::string errors;
};

/// A fixture that runs a program in a folder of its own.
class ProgramTest : public FileTest {
 protected:
  /// `arguments` are as a shell takes them. The device is the CPU unless they name another.
  Outcome run(const std::string& arguments) const {
    const std::string command = "cd '" + path("") + "' && WARPLOOM_DEVICE=cpu " + program() +
                                " >.output 2>.errors " + arguments;
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents(".output"), contents(".errors")};
  }

  /// What a run that must succeed prints.
  std::string output_of(const std::string& arguments) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 0) << arguments << "\n" << outcome.errors;
    return outcome.output;
  }

  void expect_refused(const std::string& arguments, const std::string& message) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_EQ(outcome.output, "") << arguments;
    EXPECT_NE(outcome.errors.find(message), std::string::npos) << arguments << "\n"
                                                               << outcome.errors;
  }

  /// Writes the tridiagonal matrix (-1, diagonal, -1) as line.mtx and as the CSR arrays in line/,
  /// and right-hand sides as line.npy. Returns their solutions, (n, 2).
  Array write_line_system(std::int64_t n, double diagonal) const {
    const Device cpu = Device::cpu();
    const auto band = [&](std::int64_t k) { return eye(n, n, DType::f64, cpu, {k}); };
    const auto a = sparse::Matrix::from_dense(diagonal * band(0) - band(1) - band(-1));
    const sparse::CsrArrays csr = a.to_csr();
    std::filesystem::create_directory(path("line"));
    save(path("line/indptr.npy"), csr.indptr);
    save(path("line/indices.npy"), csr.indices);
    save(path("line/values.npy"), csr.values);
    std::string text = "%%MatrixMarket matrix coordinate real symmetric\n";
    text += fmt::format("{0} {0} {1}\n1 1 {2}\n", n, 2 * n - 1, diagonal);
    for (std::int64_t i = 2; i <= n; ++i)
      text += fmt::format("{0} {1} -1\n{0} {0} {2}\n", i, i - 1, diagonal);
    write("line.mtx", text);
    const Array x = random::uniform(1, {n, 2}, DType::f64, cpu);
    save(path("line.npy"), matmul(a, x));
    return x;
  }

  void expect_saved(const std::string& name, const Array& expected) const {
    const Array found = load(path(name), Device::cpu());
    ASSERT_EQ(found.shape(), expected.shape());
    EXPECT_LT(max(abs(found - expected)).item<double>(), 1e-5);
  }

  /// The program is in the build folder, and the tests one folder below.
  static std::string built(const std::string& name) {
    const auto tests = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    return "'" + (tests.parent_path() / name).string() + "'";
  }

  virtual std::string program() const { return built("warploom"); }
};

}  // namespace warploom::test
