// CVODE integrates Robertson's stiff kinetics in 10,000 cells as one block-diagonal system. Cells
// are then integrated one at a time with CVODE's own dense solver, and the results compared.
#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_dense.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <span>
#include <sundials/sundials_context.hpp>
#include <warploom/sundials.hpp>
#include <warploom/warploom.hpp>

namespace wl = warploom;

namespace {

constexpr double k2 = 3e7, k3 = 1e4, end_time = 40;

/// The first rate constant of each cell.
using Rates = std::span<const double>;

int change(double /*time*/, N_Vector y, N_Vector dy, void* rates) {
  const double* in = N_VGetArrayPointer(y);
  double* out = N_VGetArrayPointer(dy);
  for (const double k1 : *static_cast<Rates*>(rates)) {
    out[0] = k3 * in[1] * in[2] - k1 * in[0];
    out[2] = k2 * in[1] * in[1];
    out[1] = -out[0] - out[2];
    in += 3;
    out += 3;
  }
  return 0;
}

/// Computes the blocks on their own device. No exception may pass through CVODE.
int jacobian(double /*time*/, N_Vector y, N_Vector /*dy*/, SUNMatrix matrix, void* rates,
             N_Vector /*scratch*/, N_Vector /*scratch*/, N_Vector /*scratch*/) try {
  const wl::Array values = wl::sundials::blocks_of(matrix).values();
  const std::int64_t cells = values.shape()[0];
  const auto on_device = [&](const double* host, std::int64_t width) {
    return wl::asarray(host, cells * width, wl::DType::f64, {cells, width}, values.device());
  };
  const wl::Array k1 = on_device(static_cast<Rates*>(rates)->data(), 1)[{wl::ellipsis, 0}];
  const wl::Array state = on_device(N_VGetArrayPointer(y), 3);
  const wl::Array b = state[{wl::ellipsis, 1}], c = state[{wl::ellipsis, 2}];
  wl::assign(values, wl::stack({-k1, k3 * c, k3 * b,                // row 0
                                k1, -k3 * c - 2 * k2 * b, -k3 * b,  // row 1
                                2 * k2 * b, wl::zeros_like(b)},     // row 2, from column 1
                               1));
  return 0;
} catch (const wl::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return -1;
}

/// Integrates from (1, 0, 0) in every cell into `y`. Without a Jacobian, CVODE takes differences.
bool integrate(Rates rates, N_Vector y, SUNLinearSolver solver, SUNMatrix matrix,
               CVLsJacFn jacobian_function) {
  for (sunindextype i = 0; i < N_VGetLength(y); ++i) NV_Ith_S(y, i) = i % 3 == 0 ? 1 : 0;
  void* cvode = CVodeCreate(CV_BDF, y->sunctx);
  double time = 0;
  const bool is_done = CVodeInit(cvode, change, time, y) == CV_SUCCESS &&
                       CVodeSetUserData(cvode, &rates) == CV_SUCCESS &&
                       CVodeSStolerances(cvode, 1e-8, 1e-14) == CV_SUCCESS &&
                       CVodeSetMaxNumSteps(cvode, 5000) == CV_SUCCESS &&
                       CVodeSetLinearSolver(cvode, solver, matrix) == CV_SUCCESS &&
                       CVodeSetJacFn(cvode, jacobian_function) == CV_SUCCESS &&
                       CVode(cvode, end_time, y, &time, CV_NORMAL) == CV_SUCCESS;
  CVodeFree(&cvode);
  return is_done;
}

/// The largest relative difference from CVODE's dense solver, in every `step`th cell.
double difference_from_dense(Rates rates, N_Vector all, std::size_t step) {
  N_Vector y = N_VNew_Serial(3, all->sunctx);
  SUNMatrix matrix = SUNDenseMatrix(3, 3, all->sunctx);
  SUNLinearSolver solver = SUNLinSol_Dense(y, matrix, all->sunctx);
  double largest = 0;
  for (std::size_t cell = 0; cell < rates.size(); cell += step) {
    if (!integrate(rates.subspan(cell, 1), y, solver, matrix, nullptr)) largest = INFINITY;
    for (std::size_t i = 0; i < 3; ++i) {
      largest = std::max(largest, std::abs(NV_Ith_S(all, 3 * cell + i) / NV_Ith_S(y, i) - 1));
    }
  }
  SUNLinSolFree(solver);
  SUNMatDestroy(matrix);
  N_VDestroy(y);
  return largest;
}

}  // namespace

int main() try {
  constexpr int cells = 10000;
  const wl::Device best = wl::Device::best();
  const wl::Device device =
      wl::default_floating_dtype(best) == wl::DType::f64 ? best : wl::Device::cpu();
  const sundials::Context context;
  // Cell 0 has Robertson's own rate.
  const auto rates = wl::linspace(0.04, 0.08, cells, wl::DType::f64, device).to_vector<double>();

  // The Jacobian has no entry at (2, 0). The one at (2, 2) is zero, but CVODE adds to it.
  const auto blocks = wl::batch::Matrix::csr(wl::asarray<int>({0, 3, 6, 8}, device),
                                             wl::asarray<int>({0, 1, 2, 0, 1, 2, 1, 2}, device),
                                             wl::zeros({cells, 8}, wl::DType::f64, device));
  SUNMatrix matrix = wl::sundials::block_diagonal_matrix(blocks, context);
  SUNLinearSolver solver = wl::sundials::block_diagonal_solver(matrix);
  N_Vector y = N_VNew_Serial(3 * cells, context);

  const bool is_done = integrate(rates, y, solver, matrix, jacobian);
  if (!is_done) std::fprintf(stderr, "%s\n", wl::sundials::last_error().c_str());
  const double difference = difference_from_dense(rates, y, 11);
  std::printf("cell 0 at t = %g, on %s: %.6f %.5e %.6f\n", end_time, device.name().c_str(),
              NV_Ith_S(y, 0), NV_Ith_S(y, 1), NV_Ith_S(y, 2));
  std::printf("largest relative difference from CVODE's dense solver: %.1e\n", difference);

  N_VDestroy(y);
  SUNLinSolFree(solver);
  SUNMatDestroy(matrix);
  return is_done && difference < 1e-6 ? 0 : 1;
} catch (const wl::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
