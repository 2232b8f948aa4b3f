#include "cli/program.hpp"
#include "support/devices.hpp"

namespace warploom::test {
namespace {

class CommandLine : public ProgramTest {
 protected:
  void SetUp() override {
    ProgramTest::SetUp();
    write("a.csv", "x;y\n1;2\n3;4,5\n");
    write("b.mtx", "%%MatrixMarket matrix array real general\n2 1\n1\n2\n");
  }
};

TEST_F(CommandLine, ExplainsItself) {
  EXPECT_NE(output_of("--help").find("matmul"), std::string::npos);
  EXPECT_NE(output_of("matmul --help").find("--trans-a"), std::string::npos);
  EXPECT_NE(output_of("bench gemm --help").find("--shapes"), std::string::npos);
  EXPECT_TRUE(output_of("--version").starts_with("warploom "));
  expect_refused("", "Usage");
  expect_refused("bench", "gemm");
  expect_refused("multiply", "multiply");
  expect_refused("matmul a.csv", "B is required");
  expect_refused("matmul a.csv b.mtx --transpose", "--transpose");
  expect_refused("matmul a.csv b.mtx --precision high", "full|strict|fast");
  expect_refused("matmul a.csv b.mtx --dtype f31", "f31");
  expect_refused("matmul a.csv b.mtx --device gpu", "gpu");
}

TEST_F(CommandLine, ListsDevices) {
  EXPECT_NE(output_of("devices").find("* cpu"), std::string::npos);
  EXPECT_NE(output_of("devices --json").find("\"name\": \"cpu\""), std::string::npos);
}

TEST_F(CommandLine, GivesAProductADtypeOfItsOwn) {
  write("row.csv", "100,100,100\n");
  EXPECT_EQ(output_of("matmul row.csv row.csv --trans-b --dtype i8 --result-dtype i32"), "30000\n");
  expect_refused("matmul row.csv row.csv --trans-b --result-dtype i32", "does not fit in i32");
}

TEST_F(CommandLine, MultipliesFilesOnEveryDevice) {
  for (const char* kind : {"cpu", "opencl", "cuda"}) {
    if (const std::optional<Device> device = find_device(kind)) {
      EXPECT_EQ(output_of("matmul a.csv b.mtx --device " + device->name()), "5\n12\n");
    }
  }
  EXPECT_EQ(output_of("matmul a.csv a.csv --trans-a"), "10 15.5\n15.5 24.25\n");
  EXPECT_NE(output_of("matmul b.mtx b.mtx --trans-b --dtype f32 --explain -o c.npy"), "");
  const Array product = load(path("c.npy"), Device::cpu());
  EXPECT_EQ(product.dtype(), DType::f32);
  EXPECT_EQ(product.to_vector<double>(), (Doubles{1, 2, 2, 4}));
}

TEST_F(CommandLine, BadInputLeavesTheOutputAlone) {
  write("c.csv", "old");
  write("bad.csv", "1,2\n3,x\n");
  expect_refused("matmul b.mtx a.csv -o c.csv", "(2, 1) and (2, 2)");
  expect_refused("matmul bad.csv b.mtx -o c.csv", "bad.csv: line 2");
  expect_refused("matmul none.npy b.mtx -o c.csv", "none.npy: cannot open");
  expect_refused("matmul a.csv b.mtx -o c.xlsx", "unknown format");
  expect_refused("matmul a.csv b.mtx >/dev/full", "cannot write");
  EXPECT_EQ(contents("c.csv"), "old");
}

}  // namespace
}  // namespace warploom::test
