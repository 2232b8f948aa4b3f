// The entry of every test program. Tests run from the project's root, and find data by that path.

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

int main(int argc, char** argv) {
  // Mesa's software device is the one without f64.
  setenv("RUSTICL_ENABLE", "llvmpipe", 0);
  // PoCL would compile each kernel a second time, for its block size. The Python tests leave that
  // on.
  setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", 0);
  // Keep the user's own kernel cache and tuning out of the tests.
  const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  setenv("WARPLOOM_CACHE_DIR", (folder / "cache").c_str(), 0);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
