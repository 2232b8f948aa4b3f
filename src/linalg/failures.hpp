#pragma once

#include "linalg/methods.hpp"

// What is done with a status, on its device.

namespace warploom::linalg {

/// `failure` where `has_failed`, and else `done`.
Array status_where(Array has_failed, Status failure);

/// x (count, ...), pending, with NaN in the members that failed.
Array unless_failed(Array x, const Array& status);

/// The same for matrices (count, rows, columns), at once and in place. It touches no other member.
Array with_failures_filled(Array x, const Array& status);

}  // namespace warploom::linalg
