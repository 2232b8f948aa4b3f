#include <sys/resource.h>

#include "cli/program.hpp"
#include "io/npy_header.hpp"
#include "support/devices.hpp"
#include "warploom/creation.hpp"
#include "warploom/elementwise.hpp"
#include "warploom/indexing.hpp"
#include "warploom/random.hpp"

namespace warploom::test {
namespace {

class MpiProgram : public ProgramTest {
 protected:
  void SetUp() override {
    ProgramTest::SetUp();
    if (!check_present("mpi", std::system(("test -x " + built("warploom-mpi")).c_str()) == 0))
      GTEST_SKIP() << "built without MPI";
  }

  std::string program() const override {
    if (ranks == 0) return ProgramTest::program();
    return "'" + std::filesystem::absolute("tests/mpi/launch").string() + "' " +
           std::to_string(ranks) + " " + wrapper + built("warploom-mpi");
  }

  /// Saves small whole numbers, whose products are exact.
  void make(const std::string& name, const Shape& shape, DType dtype = DType::f64) const {
    save(path(name),
         astype(random::integers(name[0], -9, 9, shape, DType::i32, Device::cpu()), dtype));
  }

  /// Expects the status, the text and the files that one process gives.
  void expect_as_serial(int count, const std::string& arguments,
                        const std::vector<std::string>& files = {}) {
    SCOPED_TRACE(arguments);
    ranks = 0;
    const Outcome serial = run(arguments);
    ASSERT_NE(serial.status, 2) << serial.errors;
    for (const std::string& file : files)
      std::filesystem::rename(path(file), path("serial." + file));
    ranks = count;
    const Outcome split = run(arguments);
    EXPECT_EQ(split.status, serial.status) << split.errors;
    EXPECT_EQ(split.output, serial.output);
    for (const std::string& file : files)
      EXPECT_TRUE(contents(file) == contents("serial." + file)) << file;
  }

  std::string wrapper;  ///< a command that each rank starts the program through
  int ranks = 0;
};

TEST_F(MpiProgram, MultipliesAsOneProcessDoes) {
  make("a.npy", {37, 11});
  make("b.npy", {37, 23}, DType::f32);
  make("v.npy", {11});
  make("s.npy", {5, 1, 2, 37});
  make("t.csv", {2, 11});
  std::string fortran = contents("a.npy");
  write("f.npy", fortran.replace(fortran.find("False"), 5, "True "));
  expect_as_serial(1, "matmul a.npy b.npy --trans-a -o c.npy", {"c.npy"});
  expect_as_serial(4, "matmul f.npy b.npy --trans-a --dtype bf16 -o c.npy", {"c.npy"});
  expect_as_serial(3, "matmul a.npy v.npy -o c.npy", {"c.npy"});
  expect_as_serial(2, "matmul v.npy v.npy -o c.npy", {"c.npy"});
  expect_as_serial(3, "matmul s.npy f.npy -o c.npy", {"c.npy"});
  expect_as_serial(4, "matmul t.csv t.csv --trans-b");
}

TEST_F(MpiProgram, SolvesAsOneProcessDoes) {
  make("a.npy", {3, 4, 4});
  const Array values =
      load(path("a.npy"), Device::cpu()) + eye(4, 4, DType::f64, Device::cpu()) * 40;
  save(path("one.mtx"), values[0]);
  assign(values[1], 1);
  save(path("a.npy"), values);
  make("b.npy", {3, 4, 2});
  make("v.npy", {4});
  make("columns.npy", {4, 7});
  const std::string chemistry =
      "'" + std::filesystem::absolute("bench/chemistry/h2o2").string() + "'";
  const std::vector<std::string> files = {"x.npy", "r.csv"};
  expect_as_serial(
      3,
      "solve " + chemistry + " " + chemistry + "/rhs.npy --method bicgstab -o x.npy --report r.csv",
      files);
  expect_as_serial(4, "solve a.npy b.npy -o x.npy --report r.csv", files);
  expect_as_serial(4, "solve a.npy v.npy -o x.npy --report r.csv", files);
  expect_as_serial(2, "solve one.mtx columns.npy -o x.npy --report r.csv", files);
  expect_as_serial(2, "solve one.mtx v.npy");
}

TEST_F(MpiProgram, SplitsTheRowsOfOneLargeSystem) {
  const Array x = write_line_system(1201, 2.001);
  save(path("rows.npy"), matrix_transpose(load(path("line.npy"), Device::cpu())));
  ranks = 3;
  const std::string output = output_of("solve line rows.npy -o x.npy --explain --report r.csv");
  EXPECT_NE(output.find("split among 3 ranks"), std::string::npos) << output;
  EXPECT_NE(contents("r.csv").find("\n1,solved,"), std::string::npos);
  expect_saved("x.npy", matrix_transpose(x));
  ranks = 2;
  for (const std::string options : {"--method cg --preconditioner amg", "--max-iterations 1"}) {
    output_of("solve line.mtx line.npy -o x.csv " + options);
    expect_saved("x.csv", x);
  }
}

TEST_F(MpiProgram, AFaultOnOneRankEndsAllWithOneMessage) {
  // Only the last rank's rows hold a value that i32 cannot.
  save(path("a.npy"), asarray(Doubles{1, 2, 3, 4.5}, {4, 1}, Device::cpu()));
  make("b.npy", {1, 1});
  write("c.npy", "old");
  ranks = 3;
  const std::pair<const char*, std::string> cases[] = {
      {"matmul a.npy b.npy --dtype i32 -o c.npy", "cannot hold the value 4.5 (on rank 2)"},
      {"matmul a.npy a.npy -o c.npy", "inner dimensions differ"},
      {"solve b.npy none.npy -o c.npy", "none.npy: cannot open"},
      {"matmul a.npy b.npy -o no/c.npy", "no/c.npy: cannot write"},
      {"matmul a.npy b.npy --device gpu", "\"gpu\" is unknown"},
      {"matmul a.npy", "B is required"}};
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_NE(outcome.errors.find(message), std::string::npos) << outcome.errors;
    EXPECT_EQ(outcome.errors.find(message), outcome.errors.rfind(message)) << outcome.errors;
  }
  EXPECT_EQ(contents("c.npy"), "old");
  for (const auto& entry : std::filesystem::directory_iterator(path("")))
    EXPECT_NE(entry.path().extension(), ".tmp");
}

TEST_F(MpiProgram, OneRanksOwnBadArgumentsEndAllWithOneMessage) {
  write("a.csv", "2\n");
  ranks = 3;
  const std::pair<const char*, std::string> cases[] = {{"--bogus", "--bogus"},
                                                       {"--tolerance x", "takes a number"},
                                                       {"--device gpu", "\"gpu\" is unknown"},
                                                       {"--report r.csv", "the ranks disagree"}};
  for (const auto& [own, message] : cases) {
    // Debian 13's mpiexec crashes when it is given a second command line.
    wrapper = std::string(R"(sh -c '[ $OMPI_COMM_WORLD_RANK != 2 ] || set -- "$@" )") + own +
              R"(; exec "$0" "$@"' )";
    const Outcome outcome = run("solve a.csv a.csv");
    EXPECT_EQ(outcome.status, 2) << own;
    EXPECT_NE(outcome.errors.find(message), std::string::npos) << outcome.errors;
    EXPECT_EQ(outcome.errors.find(message), outcome.errors.rfind(message)) << outcome.errors;
    EXPECT_EQ(outcome.errors.find("MPI_ABORT"), std::string::npos) << outcome.errors;
  }
}

TEST_F(MpiProgram, TakesAnyPathAndGivesEachNoteOnce) {
  const std::string name = "run-12:30/" + std::string(246, 'a') + ".npy";
  std::filesystem::create_directory(path("run-12:30"));
  save(path(name), eye(2, 2, DType::f64, Device::cpu()) * 2);
  write("b.csv", "2,4\n#1,1\n6,8\n4,2\n");
  ranks = 2;
  const Outcome outcome = run("solve " + name + " b.csv -o " + name + " --report /dev/stdout");
  EXPECT_TRUE(outcome.output.starts_with(
      "system,status,iterations,residual\n0,solved,0,0\n1,solved,0,0\n2,solved,0,0\nsolved 3"))
      << outcome.output << outcome.errors;
  EXPECT_EQ(load(path(name), Device::cpu()).to_vector<double>(), (Doubles{1, 2, 3, 4, 2, 1}));
  EXPECT_NE(outcome.errors.find("b.csv: line 2"), std::string::npos);
  EXPECT_EQ(outcome.errors.find("note:"), outcome.errors.rfind("note:"));
}

TEST_F(MpiProgram, HugeFilesAreNeverHeldWhole) {
  // A sparse file of zeros, with more than 2^31 elements and a 7 at the end.
  const std::int64_t rows = (std::int64_t{1} << 22) + 1;
  const std::int64_t bytes = rows * 512;
  std::string header = io::format_npy_header({rows, 512}, DType::u8);
  std::ofstream file(write("a.npy", header), std::ios::binary | std::ios::in);
  file.seekp(std::ssize(header) + bytes - 1).put(7).flush();
  save(path("v.npy"), ones({512}, DType::u8, Device::cpu()));
  ranks = 4;
  output_of("matmul a.npy v.npy -o c.npy");
  EXPECT_EQ(load(path("c.npy"), Device::cpu())[-1].item<int>(), 7);
  rusage usage{};
  ::getrusage(RUSAGE_CHILDREN, &usage);
  EXPECT_LT(usage.ru_maxrss * 1024, 3 * bytes / 4);
}

}  // namespace
}  // namespace warploom::test
