"""A batch of Kalman filters, one for each guess of a track's noise, and their log-likelihoods.

Everything up to the check stays on the device, and no step waits for it.
"""

import math

import numpy as np
import scipy.stats
import warploom as wl

FILTERS, STEPS, TRUE_NOISE = 256, 60, 0.3

# The state is a position and a velocity in the plane. The position is measured, with variance 1.
move = wl.eye(4) + wl.eye(4, k=2)
measure = wl.eye(2, 4)
rng = wl.random.default_rng(2)
truth, track = rng.standard_normal(4), []
for _ in range(STEPS):
    truth = move @ truth + rng.normal(0, TRUE_NOISE, 4)
    track.append(measure @ truth + rng.standard_normal(2))

noise = wl.logspace(-2, 1, FILTERS)
mean = wl.zeros((FILTERS, 4, 1))
covariance = wl.broadcast_to(wl.eye(4), (FILTERS, 4, 4))
log_likelihood = wl.zeros(FILTERS)
for position in track:
    mean = move @ mean
    covariance = move @ covariance @ move.T + noise[:, None, None] ** 2 * wl.eye(4)
    root = wl.linalg.cholesky(measure @ covariance @ measure.T + wl.eye(2), check=False)
    surprise = position[:, None] - measure @ mean
    whitened = wl.linalg.solve_triangular(root, surprise, lower=True, check=False)
    gain = wl.linalg.solve_triangular(root, measure @ covariance, lower=True, check=False).mT
    mean = mean + gain @ whitened
    covariance = covariance - gain @ gain.mT
    log_likelihood -= (whitened**2).sum((1, 2)) / 2 + wl.log(wl.diagonal(root)).sum(1)
log_likelihood -= STEPS * math.log(2 * math.pi)

print(f"the likeliest noise is {noise[log_likelihood.argmax()]:.2f}, and the true one {TRUE_NOISE}")

# With no filter: all the measurements are one normal vector, linear in the start and the noises.
powers = [np.linalg.matrix_power(np.asarray(move), k)[:2] for k in range(STEPS + 1)]
of_start = np.vstack(powers[1:])
of_noises = np.block(
    [[powers[t - s] if s <= t else np.zeros((2, 4)) for s in range(STEPS)] for t in range(STEPS)]
)
for index in range(0, FILTERS, 51):
    joint = of_start @ of_start.T + float(noise[index]) ** 2 * of_noises @ of_noises.T
    law = scipy.stats.multivariate_normal(cov=joint + np.eye(2 * STEPS))
    np.testing.assert_allclose(log_likelihood[index], law.logpdf(wl.concatenate(track)), 1e-7)
