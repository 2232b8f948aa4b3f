// A program written for CLBlast, with its own context and queue, against Debian's header.

#include <clblast.h>
#include <clblast_c.h>
#include <gtest/gtest.h>

#include <bit>
#include <complex>
#include <vector>

#include "support/devices.hpp"
#include "warploom/interop.hpp"

namespace {

using Reals = std::vector<float>;
using Pairs = std::vector<std::complex<double>>;
constexpr auto by_rows = CLBlastLayoutRowMajor;
constexpr auto by_columns = CLBlastLayoutColMajor;
constexpr auto as_it_is = CLBlastTransposeNo;

class DropInClblast : public warploom::test::DeviceTest {
 protected:
  void SetUp() override {
    DeviceTest::SetUp();
    if (IsSkipped()) return;
    cl_device_id id = nullptr;
    clGetCommandQueueInfo(static_cast<cl_command_queue>(native_queue(device())), CL_QUEUE_DEVICE,
                          sizeof(void*), &id, nullptr);
    context_ = clCreateContext(nullptr, 1, &id, nullptr, nullptr, nullptr);
    queue = clCreateCommandQueueWithProperties(context_, id, nullptr, nullptr);
    reader_ = clCreateCommandQueueWithProperties(context_, id, nullptr, nullptr);
  }

  void TearDown() override {
    if (context_ == nullptr) return;
    EXPECT_EQ(CLBlastClearCache(), CLBlastSuccess);
    for (cl_mem buffer : buffers_) clReleaseMemObject(buffer);
    clReleaseCommandQueue(queue);
    clReleaseCommandQueue(reader_);
    clReleaseContext(context_);
  }

  template <class T>
  cl_mem buffer(std::vector<T> values) {
    return buffers_.emplace_back(clCreateBuffer(context_, CL_MEM_COPY_HOST_PTR,
                                                values.size() * sizeof(T), values.data(), nullptr));
  }

  // Reads through another queue, which only the call's event puts in order.
  template <class T = float>
  std::vector<T> after(CLBlastStatusCode status, cl_mem memory) {
    EXPECT_EQ(status, CLBlastSuccess);
    if (status != CLBlastSuccess) return {};
    EXPECT_EQ(clWaitForEvents(1, &event), CL_SUCCESS);
    clReleaseEvent(event);
    return read<T>(memory);
  }

  template <class T = float>
  std::vector<T> read(cl_mem memory) {
    std::size_t bytes = 0;
    clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof bytes, &bytes, nullptr);
    std::vector<T> values(bytes / sizeof(T));
    clEnqueueReadBuffer(reader_, memory, CL_TRUE, 0, bytes, values.data(), 0, nullptr, nullptr);
    return values;
  }

  cl_command_queue queue = nullptr;
  cl_event event = nullptr;

 private:
  cl_context context_ = nullptr;
  cl_command_queue reader_ = nullptr;
  std::vector<cl_mem> buffers_;
};

INSTANTIATE_TEST_SUITE_P(, DropInClblast, testing::Values("opencl", "opencl_no_f64"),
                         warploom::test::kind_name);

#define ON_QUEUE &queue, &event

TEST_P(DropInClblast, VectorRoutines) {
  cl_mem x = buffer(Reals{9, 1, 9, -4, 9, 3}), y = buffer(Reals{1, 1, 1});
  EXPECT_EQ(after(CLBlastSaxpy(3, 2, x, 1, 2, y, 0, 1, ON_QUEUE), y), (Reals{3, -7, 7}));
  EXPECT_EQ(after(CLBlastShad(3, 2, x, 1, 2, x, 1, 2, 1, y, 0, 1, ON_QUEUE), y),
            (Reals{5, 25, 25}));
  EXPECT_EQ(after(CLBlastSswap(3, x, 1, 2, y, 0, 1, ON_QUEUE), x), (Reals{9, 5, 9, 25, 9, 25}));

  cl_mem result = buffer(Reals{0, 0}), index = buffer(std::vector<unsigned>{7});
  EXPECT_EQ(after(CLBlastSdot(3, result, 1, x, 1, 2, y, 0, 1, ON_QUEUE), result), (Reals{0, -20}));
  EXPECT_EQ(after(CLBlastSsum(3, result, 1, y, 0, 1, ON_QUEUE), result), (Reals{0, 0}));
  EXPECT_EQ(after(CLBlastSasum(3, result, 0, y, 0, 1, ON_QUEUE), result), (Reals{8, 0}));
  EXPECT_EQ(after(CLBlastSnrm2(2, result, 1, y, 1, 1, ON_QUEUE), result), (Reals{8, 5}));
  using Indices = std::vector<unsigned>;
  EXPECT_EQ(after<unsigned>(CLBlastiSamax(3, index, 0, y, 0, 1, ON_QUEUE), index), Indices{1});
  EXPECT_EQ(after<unsigned>(CLBlastiSamin(3, index, 0, y, 0, 1, ON_QUEUE), index), Indices{0});
  EXPECT_EQ(after<unsigned>(CLBlastiSmax(3, index, 0, y, 0, 1, ON_QUEUE), index), Indices{2});
  EXPECT_EQ(after<unsigned>(CLBlastiSmin(3, index, 0, y, 0, 1, ON_QUEUE), index), Indices{1});
}

TEST_P(DropInClblast, Rotations) {
  cl_mem v = buffer(Reals{3, 4, 0, 0});
  const Reals made = after(CLBlastSrotg(v, 0, v, 1, v, 2, v, 3, ON_QUEUE), v),
              expected{5, 1 / 0.6F, 0.6F, 0.8F};
  for (std::size_t i = 0; i < made.size(); ++i) EXPECT_FLOAT_EQ(made[i], expected[i]);
  cl_mem w = buffer(Reals{1, 1, 2, 1}), h = buffer(Reals(5)), pair = buffer(Reals{2, 1});
  EXPECT_EQ(after(CLBlastSrotmg(w, 0, w, 1, w, 2, w, 3, h, 0, ON_QUEUE), h),
            (Reals{0, 1, -0.5, 0.5, 1}));
  EXPECT_EQ(after(CLBlastSrotm(1, pair, 0, 1, pair, 1, 1, h, 0, ON_QUEUE), pair), (Reals{2.5, 0}));
}

TEST_P(DropInClblast, MatrixRoutines) {
  cl_mem a = buffer(Reals{9, 1, 2}), b = buffer(Reals{9, 9, 3, 4}), c = buffer(Reals{NAN});
  EXPECT_EQ(after(CLBlastSgemm(by_rows, as_it_is, as_it_is, 1, 1, 2, 1, a, 1, 2, b, 2, 1, 0, c, 0,
                               1, ON_QUEUE),
                  c),
            Reals{11});
  cl_mem packed = buffer(Reals{2, 1, 4}), x = buffer(Reals{2, 9});
  EXPECT_EQ(after(CLBlastStpsv(by_columns, CLBlastTriangleLower, as_it_is, CLBlastDiagonalNonUnit,
                               2, packed, 0, x, 0, 1, ON_QUEUE),
                  x),
            (Reals{1, 2}));
  EXPECT_EQ(
      after(CLBlastSspr(by_rows, CLBlastTriangleLower, 2, 1, x, 0, 1, packed, 0, ON_QUEUE), packed),
      (Reals{3, 3, 8}));
  cl_mem wide = buffer(Reals{1, 2, 3, 4, 5, 6}), tall = buffer(Reals(6));
  EXPECT_EQ(after(CLBlastSomatcopy(by_rows, CLBlastTransposeYes, 2, 3, 2, wide, 0, 3, tall, 0, 2,
                                   ON_QUEUE),
                  tall),
            (Reals{2, 8, 4, 10, 6, 12}));

  const auto half = [](double value) { return std::bit_cast<cl_half>(warploom::Float16(value)); };
  cl_mem h = buffer(std::vector{half(1), half(2), half(3)});
  EXPECT_EQ(after<cl_half>(CLBlastHgemv(by_rows, as_it_is, 1, 2, half(2), h, 0, 2, h, 0, 1,
                                        half(-1), h, 2, 1, ON_QUEUE),
                           h),
            (std::vector{half(1), half(2), half(7)}));
}

TEST_P(DropInClblast, TheCppInterface) {
  using namespace clblast;
  using Complex = std::complex<float>;
  using Complexes = std::vector<Complex>;
  const auto in_c = [](StatusCode status) { return static_cast<CLBlastStatusCode>(status); };
  constexpr auto rows = Layout::kRowMajor;
  constexpr auto no = Transpose::kNo;
  cl_mem a = buffer(Reals{9, 1, 2}), b = buffer(Reals{3, 4}), c = buffer(Reals{NAN});
  EXPECT_EQ(
      after(in_c(Gemm<float>(rows, no, no, 1, 1, 2, 1, a, 1, 2, b, 0, 1, 0, c, 0, 1, ON_QUEUE)), c),
      Reals{11});
  EXPECT_EQ(Axpy<float>(3, 2, a, 0, 1, b, 0, 1, ON_QUEUE), StatusCode::kInsufficientMemoryY);

  // A complex factor, a real one, and one of each.
  cl_mem x = buffer(Complexes{{1, 2}}), h = buffer(Complexes{{1, 0}});
  EXPECT_EQ(after<Complex>(in_c(Scal<Complex>(1, {0, 2}, x, 0, 1, ON_QUEUE)), x),
            (Complexes{{-4, 2}}));
  EXPECT_EQ(
      after<Complex>(in_c(Her<float>(rows, Triangle::kLower, 1, 2, x, 0, 1, h, 0, 1, ON_QUEUE)), h),
      (Complexes{{41, 0}}));
  const StatusCode status = Her2k<Complex, float>(rows, Triangle::kLower, no, 1, 1, {1, 5}, x, 0, 1,
                                                  x, 0, 1, 3, h, 0, 1, ON_QUEUE);
  EXPECT_EQ(after<Complex>(in_c(status), h), (Complexes{{163, 0}}));
}

TEST_P(DropInClblast, ComplexRoutinesNeedDoubles) {
  cl_mem a = buffer(Pairs{{3, 4}}), c = buffer(Pairs{{1, 1}, {1, 7}});
  const CLBlastStatusCode status =
      CLBlastZgemm(by_columns, CLBlastTransposeConjugate, as_it_is, 1, 1, 1, {{0, 2}}, a, 0, 1, a,
                   0, 1, {{1, -1}}, c, 0, 1, ON_QUEUE);
  if (!device().info().has_f64) {
    EXPECT_EQ(status, CLBlastNoDoublePrecision);
    return;
  }
  EXPECT_EQ(after<std::complex<double>>(status, c), (Pairs{{2, 50}, {1, 7}}));
  EXPECT_EQ(after<std::complex<double>>(CLBlastDznrm2(1, c, 1, a, 0, 1, ON_QUEUE), c),
            (Pairs{{2, 50}, {5, 7}}));
  EXPECT_EQ(after<std::complex<double>>(CLBlastZherk(by_rows, CLBlastTriangleUpper, as_it_is, 1, 1,
                                                     2, a, 0, 1, 3, c, 1, 1, ON_QUEUE),
                                        c),
            (Pairs{{2, 50}, {65, 0}}));
}

TEST_P(DropInClblast, BatchedRoutines) {
  cl_mem a = buffer(Reals{1, 2, 3, 4}), c = buffer(Reals{1, 1, 1, 1});
  const float alphas[] = {1, 1, 1, 2}, betas[] = {0, 0, 0, 1};
  const std::size_t in_order[] = {0, 1, 2, 3}, mixed[] = {3, 2, 0, 1};
  EXPECT_EQ(after(CLBlastSgemmBatched(by_rows, as_it_is, as_it_is, 1, 1, 1, alphas, a, in_order, 1,
                                      a, in_order, 1, betas, c, mixed, 1, 4, ON_QUEUE),
                  c),
            (Reals{9, 33, 4, 1}));
  EXPECT_EQ(after(CLBlastSaxpyBatched(1, alphas, a, mixed, 1, c, in_order, 1, 4, ON_QUEUE), c),
            (Reals{13, 36, 5, 5}));
  EXPECT_EQ(after(CLBlastSgemmStridedBatched(by_rows, as_it_is, as_it_is, 1, 1, 2, 1, a, 0, 2, 2, a,
                                             0, 1, 0, 0, c, 1, 1, 2, 2, ON_QUEUE),
                  c),
            (Reals{13, 5, 5, 11}));
}

TEST_P(DropInClblast, Convolutions) {
  // One channel of 2 x 3 under taps of 1 x 2, with a padding and a stride across of 1 and 2.
#define PATCHES(mode) CLBlastKernelMode##mode, 1, 2, 3, 1, 2, 0, 1, 1, 2, 1, 1
  cl_mem image = buffer(Reals{9, 1, 2, 3, 4, 5, 6}), matrix = buffer(Reals(8));
  EXPECT_EQ(after(CLBlastSim2col(PATCHES(Convolution), image, 1, matrix, 0, ON_QUEUE), matrix),
            (Reals{1, 3, 4, 6, 0, 2, 0, 5}));
  cl_mem filters = buffer(Reals{1, 10, 0, 2}), result = buffer(Reals(8));
  EXPECT_EQ(after(CLBlastSconvgemm(PATCHES(CrossCorrelation), 2, 1, image, 1, filters, 0, result, 0,
                                   ON_QUEUE),
                  result),
            (Reals{10, 32, 40, 65, 2, 6, 8, 12}));
  EXPECT_EQ(
      after(CLBlastSconvgemm(PATCHES(Convolution), 2, 1, image, 1, filters, 0, result, 0, ON_QUEUE),
            result),
      (Reals{1, 23, 4, 56, 0, 4, 0, 10}));
  EXPECT_EQ(after(CLBlastScol2im(PATCHES(CrossCorrelation), matrix, 0, image, 1, ON_QUEUE), image),
            (Reals{9, 1, 5, 5, 4, 11, 11}));
  EXPECT_EQ(CLBlastSim2col(PATCHES(Convolution), image, 1, matrix, 1, ON_QUEUE),
            CLBlastInsufficientMemoryB);
  EXPECT_EQ(CLBlastSconvgemm(PATCHES(Convolution), 0, 1, image, 1, filters, 0, result, 0, ON_QUEUE),
            CLBlastInvalidDimension);
#undef PATCHES
}

TEST_P(DropInClblast, BadArgumentsGiveClblastsCodes) {
  cl_mem four = buffer(Reals{1, 2, 3, 4});
  const auto gemv = [&](std::size_t n, cl_mem a, std::size_t pitch, std::size_t x_step,
                        std::size_t y_offset) {
    return CLBlastSgemv(by_rows, as_it_is, 2, n, 1, a, 0, pitch, four, 0, x_step, 0, four, y_offset,
                        1, ON_QUEUE);
  };
  EXPECT_EQ(gemv(0, four, 2, 1, 0), CLBlastInvalidDimension);
  EXPECT_EQ(gemv(2, nullptr, 2, 1, 0), CLBlastInvalidMatrixA);
  EXPECT_EQ(gemv(2, four, 1, 1, 0), CLBlastInvalidLeadDimA);
  EXPECT_EQ(gemv(2, four, 3, 1, 0), CLBlastInsufficientMemoryA);
  EXPECT_EQ(gemv(2, four, std::size_t{1} << 62, 1, 0), CLBlastInsufficientMemoryA);
  EXPECT_EQ(gemv(2, four, 2, 0, 0), CLBlastInvalidIncrementX);
  EXPECT_EQ(gemv(2, four, 2, 1, 3), CLBlastInsufficientMemoryY);
  EXPECT_EQ(CLBlastScopy(2, four, 0, 1, four, 2, 0, ON_QUEUE), CLBlastInvalidIncrementY);
  EXPECT_EQ(CLBlastSnrm2(2, four, 4, four, 0, 1, ON_QUEUE), CLBlastInsufficientMemoryScalar);
  EXPECT_EQ(CLBlastSaxpyBatched(1, nullptr, four, nullptr, 1, four, nullptr, 1, 0, ON_QUEUE),
            CLBlastInvalidBatchCount);
  EXPECT_EQ(CLBlastSscal(1, 2, four, 0, 1, nullptr, nullptr), CLBlastInvalidCommandQueue);
  EXPECT_EQ(event, nullptr);
  clFinish(queue);
  EXPECT_EQ(read(four), (Reals{1, 2, 3, 4}));
}

}  // namespace
