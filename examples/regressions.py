"""Many regressions, each with an F-test; a false-discovery correction; and the power of the test.

Everything up to the check stays on the device.
"""

import numpy as np
import scipy.stats
import warploom as wl

STUDIES, SAMPLES, PREDICTORS, LEVEL = 2000, 40, 3, 0.05
FREEDOM = SAMPLES - PREDICTORS - 1

# Every tenth study has an effect.
rng = wl.random.default_rng(1)
x = rng.standard_normal((STUDIES, SAMPLES, PREDICTORS))
effect = wl.where(wl.arange(STUDIES) % 10 == 0, 0.35, 0.0)
signal = effect[:, None] * x.sum(-1)
y = 2 + signal + rng.standard_normal((STUDIES, SAMPLES))

# Centring stands for the intercept.
centred_x, centred_y = x - x.mean(1, keepdims=True), y - y.mean(1, keepdims=True)
slopes = wl.linalg.lstsq(centred_x, centred_y[..., None], check=False)[0]
fitted = (centred_x @ slopes)[..., 0]
f = ((fitted**2).sum(1) / PREDICTORS) / (((centred_y - fitted) ** 2).sum(1) / FREEDOM)
null = wl.stats.FisherF(PREDICTORS, FREEDOM)
p = null.sf(f)

# Benjamini and Hochberg's correction.
order = p.argsort()
scaled = p[order] * STUDIES / wl.arange(1, STUDIES + 1)
adjusted = wl.empty_like(p)
adjusted[order] = wl.flip(wl.cumulative_min(wl.flip(scaled)))

# The chance that each study's test, before the correction, finds its effect.
non_centrality = SAMPLES * signal.var(1)
power = wl.stats.NonCentralF(PREDICTORS, FREEDOM, non_centrality[::10]).sf(float(null.isf(LEVEL)))

is_found = adjusted < LEVEL
print(f"{is_found.sum()} discoveries, {(is_found & (effect == 0)).sum()} of them false")
print(f"the mean power is {power.mean():.3f}, and {(p[::10] < LEVEL).mean():.3f} were found")

# The same by NumPy and SciPy.
designs = np.concatenate([np.ones((STUDIES, SAMPLES, 1)), np.asarray(x)], axis=2)
responses = np.asarray(y)
errors = np.array([np.linalg.lstsq(a, b)[1][0] for a, b in zip(designs, responses, strict=True)])
ratios = (SAMPLES * responses.var(1) / errors - 1) * FREEDOM / PREDICTORS
expected = scipy.stats.f.sf(ratios, PREDICTORS, FREEDOM)
np.testing.assert_allclose(p, expected, 1e-9)
np.testing.assert_allclose(adjusted, scipy.stats.false_discovery_control(expected), 1e-9)
critical = scipy.stats.f.isf(LEVEL, PREDICTORS, FREEDOM)
shifts = SAMPLES * np.asarray(signal)[::10].var(1)
np.testing.assert_allclose(power, scipy.stats.ncf.sf(critical, PREDICTORS, FREEDOM, shifts), 1e-9)
