#pragma once

#include <complex>
#include <vector>

#include "fft/transform.hpp"
#include "runtime/queue.hpp"

namespace warploom::fft::cpu {

/// Hooks work on slabs: all the lines at a few outer positions. They pay while one stays in cache.
bool takes_hooks(const Batch& batch);

void run(runtime::Queue& queue, const Batch& batch);

/// Makes the table, and tries whether there is memory for the workspace.
void rehearse(runtime::Queue& queue, const Batch& batch);

/// The DFT of a sequence of smooth length, for a table.
std::vector<std::complex<double>> spectrum_of(std::vector<std::complex<double>> signal);

}  // namespace warploom::fft::cpu
