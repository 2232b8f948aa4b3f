#include <fcntl.h>
#include <unistd.h>

#include "cli/program.hpp"

namespace warploom::test {
namespace {

class SolveCommand : public ProgramTest {
 protected:
  void SetUp() override {
    ProgramTest::SetUp();
    write("a.csv", "4,1\n2,3\n");
    write("b.csv", "6\n8\n");
    std::filesystem::create_directory(path("many"));
  }

  void write_entries(const std::string& name, const std::string& text) const {
    write(name, "%%MatrixMarket matrix coordinate real general\n" + text);
  }

  void expect_solution(const Shape& shape, const Doubles& expected) const {
    const Array x = load(path("x.npy"), Device::cpu());
    ASSERT_EQ(x.shape(), shape);
    const Doubles values = x.to_vector<double>();
    for (std::size_t i = 0; i < values.size(); ++i) EXPECT_NEAR(values[i], expected[i], 1e-6);
  }

  static bool has(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
  }
};

TEST_F(SolveCommand, KeepsTheLayoutOfB) {
  EXPECT_EQ(output_of("solve a.csv b.csv"), "1\n2\n");
  write("rows.csv", "6,8\n5,5\n");
  EXPECT_TRUE(has(output_of("solve a.csv rows.csv -o x.npy"), "each row of B"));
  expect_solution({2, 2}, {1, 2, 1, 1});
  write("columns.mtx", "%%MatrixMarket matrix array real general\n2 2\n6\n8\n5\n5\n");
  output_of(
      "solve a.csv columns.mtx -o x.npy --method gmres --preconditioner block-jacobi --dtype f32");
  expect_solution({2, 2}, {1, 1, 2, 1});
}

TEST_F(SolveCommand, TakesAFolderInNaturalOrderWithTheUnionOfItsPatterns) {
  write_entries("many/A10.mtx", "2 2 2\n1 2 3\n2 1 8\n");
  write_entries("many/A2.mtx", "2 2 2\n1 1 2\n2 2 2\n");
  write("many/b.mtx", "%%MatrixMarket matrix array real general\n2 1\n6\n8\n");
  EXPECT_TRUE(has(output_of("solve many many/b.mtx -o x.npy"), "solved 2 of 2"));
  expect_solution({2, 2}, {3, 1, 4, 2});
}

TEST_F(SolveCommand, ReportsAnUnsolvedSystemAndStillWrites) {
  save(path("three.npy"),
       asarray(Doubles{4, 1, 2, 3, 1, 2, 2, 4, 4, 1, 2, 3}, {3, 2, 2}, Device::cpu()));
  write("row.csv", "6,8\n");
  const auto outcome = run("solve three.npy row.csv -o x.npy --report report.csv");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(has(outcome.output, "singular: 1 (system 1)")) << outcome.output;
  EXPECT_EQ(contents("report.csv"),
            "system,status,iterations,residual\n0,solved,0,0\n1,singular,0,nan\n2,solved,0,0\n");
  EXPECT_EQ(load(path("x.npy"), Device::cpu()).to_vector<double>()[5], 2);
  EXPECT_EQ(run("solve a.csv b.csv --method bicgstab --max-iterations 0").status, 1);
}

TEST_F(SolveCommand, SolvesAndExplainsTheChemistry) {
  const std::string folder = std::filesystem::absolute("bench/chemistry/h2o2");
  const std::string output =
      output_of("solve '" + folder + "' '" + folder + "/rhs.npy' -o x.npy --explain");
  EXPECT_TRUE(has(output, "method: lu") && has(output, "solved 64 of 64")) << output;
  const std::string json =
      output_of("bench solve --case stencil --batch 70 --seconds 0.001 --json");
  EXPECT_TRUE(has(json, R"("method": "cg")") && has(json, R"("passed": true)")) << json;
}

TEST_F(SolveCommand, GivesOneLargeSystemToTheSparseSolvers) {
  const Array x = write_line_system(1200, 2.001);
  const std::string output = output_of("solve line.mtx line.npy -o x.npy --explain --report r.csv");
  EXPECT_TRUE(has(output, "method: cg with amg") && has(output, "solved 2 of 2")) << output;
  EXPECT_TRUE(has(contents("r.csv"), "\n1,solved,"));
  expect_saved("x.npy", x);
  const Array b = load(path("line.npy"), Device::cpu());
  const auto expect_layout = [&](const auto& laid_out, const std::string& options) {
    save(path("b.npy"), laid_out(b));
    output_of("solve line b.npy -o x.npy --tolerance 1e-10 " + options);
    expect_saved("x.npy", laid_out(x));
  };
  expect_layout([](const Array& y) { return y[{Slice{}, 1}]; }, "--method minres");
  expect_layout([](const Array& y) { return matrix_transpose(y); }, "--preconditioner ic0");
  expect_layout([](const Array& y) { return stack({y, 2 * y, -y}); }, "--preconditioner amg");
  expect_layout([](const Array& y) { return y; }, "--method cholesky");
  EXPECT_EQ(run("solve line line.npy --preconditioner amg --max-iterations 1").status, 1);
  output_of("solve a.csv b.csv -o x.npy --preconditioner amg");
  expect_solution({2, 1}, {1, 2});
  expect_refused("solve line.mtx b.csv", "right-hand sides of 1200 values");
  expect_refused("solve line line.npy --method lu --preconditioner amg", "takes no preconditioner");
  expect_refused("solve many b.csv --method minres", "are for one square matrix");
}

TEST_F(SolveCommand, HandsWhatIterationDoesNotSolveToTheBatchedSolvers) {
  const Array x = write_line_system(1200, 1.2);
  for (const std::string options : {"", "--method gmres --preconditioner ilu0"}) {
    const std::string output =
        output_of("solve line.mtx line.npy -o x.npy --explain --max-iterations 2 " + options);
    EXPECT_TRUE(has(output, "the batched solvers take it")) << output;
    expect_saved("x.npy", x);
  }
}

TEST_F(SolveCommand, ShowsProgressOnlyOnATerminal) {
  write_line_system(1200, 2.001);
  EXPECT_EQ(run("solve line line.npy -o x.npy").errors, "");
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
  if (terminal < 0) GTEST_SKIP() << "there is no pseudo-terminal";
  ASSERT_TRUE(grantpt(terminal) == 0 && unlockpt(terminal) == 0);
  output_of(std::string("solve line line.npy -o x.npy 2>") + ptsname(terminal));
  std::string shown(4096, '\0');
  shown.resize(std::max<ssize_t>(::read(terminal, shown.data(), shown.size()), 0));
  close(terminal);
  EXPECT_TRUE(shown.starts_with("\riteration 1: residual") && shown.ends_with("\r\033[K")) << shown;
}

TEST_F(SolveCommand, RefusesBadInput) {
  expect_refused("solve many b.csv", "no .mtx files");
  write_entries("wide.mtx", "2 3 1\n1 1 1\n");
  expect_refused("solve wide.mtx b.csv", "must be square");
  write("long.csv", "1\n2\n3\n");
  expect_refused("solve a.csv long.csv", "have 2 rows");
  write_entries("huge.mtx", "200000000 200000000 1\n1 1 1\n");
  expect_refused("solve huge.mtx b.csv", "right-hand sides of 200000000 values");
  expect_refused("solve a.csv huge.mtx", "right-hand sides of 2 values");
  expect_refused("solve a.csv b.csv --method qr", "bicgstab");
  expect_refused("solve a.csv b.csv --tolerance -1", "tolerance");
  expect_refused("solve a.csv b.csv --dtype i32", "f32, f64, c64 or c128");
  expect_refused("solve a.csv b.csv -o x.csv --report x.csv", "same file");
  expect_refused("bench solve --case h2o", "no case 'h2o'");
  save(path("many/indptr.npy"), asarray(std::vector{0, 1, 2}, Device::cpu()));
  save(path("many/indices.npy"), asarray(std::vector{0, 7}, Device::cpu()));
  save(path("many/values.npy"), asarray(Doubles{1, 1}, Device::cpu()));
  expect_refused("solve many b.csv", "row 1 has column 7");
}

}  // namespace
}  // namespace warploom::test
