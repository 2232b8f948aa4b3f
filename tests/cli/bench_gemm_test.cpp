// warploom bench gemm and warploom tune, which share their options.
#include "program.hpp"
#include "support/devices.hpp"
#include "support/tuning_folder.hpp"

namespace warploom::test {
namespace {

class ProductCommands : public ProgramTest {
 protected:
  static void expect_has(const std::string& text, const std::string& part) {
    EXPECT_NE(text.find(part), std::string::npos) << part << " is not in:\n" << text;
  }
};

TEST_F(ProductCommands, BenchTimesEachShapeInEachDType) {
  const std::string json = output_of(
      "bench gemm --shape 24,3x5x6x7:TN --dtype f32,bf16 --epilogue --seconds 0.001 --json");
  for (const char* part :
       {"\"24x24x24:NN\"", "\"3x5x6x7:TN\"", "\"bf16\"", "\"tflops\"", "\"fused_seconds\""})
    expect_has(json, part);
  EXPECT_EQ(json.find("\"error\""), std::string::npos) << json;
}

TEST_F(ProductCommands, BenchAgreesWithOpenblas) {
  const Outcome outcome =
      run("bench gemm --shape 2x9x8x7:NT,9x8x7:TN --dtype f32,f64,c64,c128 --seconds 0.001");
  if (!check_present("openblas", outcome.errors.find("not installed") == std::string::npos))
    GTEST_SKIP() << outcome.errors;
  EXPECT_EQ(outcome.status, 0);
  expect_has(outcome.output, "geometric mean");
  EXPECT_EQ(outcome.output.find("wrong"), std::string::npos) << outcome.output;
}

TEST_F(ProductCommands, ShapesAreReadAsASpreadsheetSavesThem) {
  write("s.csv",
        "\xEF\xBB\xBFMy shapes\r\nGroup;M;N;K;Trans "
        "B\r\nwide;2;1E+02;4;t\r\n;;;;\r\nother;1;1;1;N\r\n");
  const std::string table =
      output_of("bench gemm --shapes s.csv --group wide --seconds 0 --no-peer");
  expect_has(table, "1/1");
  expect_has(table, "2x100x4:NT");
}

TEST_F(ProductCommands, ShapesAreDrawnFromASeed) {
  const std::string table =
      output_of("bench gemm --seed 1 --count 2 --group tiny --seconds 0 --no-peer");
  expect_has(table, "2/2");
  expect_has(table, "118046x9x4x3:NN");
  expect_refused("bench gemm --seed 1 --count 0", "--count: 0 is not between");
}

TEST_F(ProductCommands, BadShapesAreRefused) {
  write("zero.csv", "m,n,k\n1,2,3\n4,0,6\n");
  write("typo.csv", "m,n,k,bach\n1,2,3,4\n");
  expect_refused("bench gemm --shapes zero.csv", "zero.csv: line 3: n is '0'");
  expect_refused("tune --shapes typo.csv", "typo.csv: line 1: the column 'bach'");
  expect_refused("bench gemm --shape 4x4", "is not a shape");
  expect_refused("bench gemm --shape 4x4x4:NC", "is not a shape");
  expect_refused("bench gemm --shape 1000000000", "larger than any device's memory");
  expect_refused("bench gemm --group huge", "no shape is in a group 'huge'");
  expect_refused("tune --dtype i32", "not a floating dtype");
}

TEST_F(ProductCommands, TuneKeepsADamagedDatabaseAndGoesOnAfterItsBudget) {
  const std::optional<Device> device = find_device("opencl");
  if (!device) GTEST_SKIP() << "this machine has no OpenCL device";
  const TuningFolder folder;
  folder.write("not JSON");
  const std::string command = "tune --shape 32 --candidates 1 --device " + device->name();
  const Outcome stopped = run(command + " --budget 0");
  expect_has(stopped.output, "The budget ran out with 1 left");
  expect_has(stopped.errors, "tuning.json.damaged");
  EXPECT_EQ(folder.read(".damaged"), "not JSON");
  expect_has(output_of(command), "1 tuned, 0 known");
  expect_has(output_of(command), "0 tuned, 1 known");
}

}  // namespace
}  // namespace warploom::test
