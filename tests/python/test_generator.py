"""`random.default_rng`: its distributions, its state and its errors."""

import collections
import copy
import itertools
import pickle

import numpy as np
import pytest
import scipy.stats as st
import warploom as wl

N = 100_000
CONTINUOUS = [
    ("random", (), st.uniform()),
    ("uniform", (-2, 3), st.uniform(-2, 5)),
    ("standard_normal", (), st.norm()),
    ("normal", (1, 3), st.norm(1, 3)),
    ("standard_exponential", (), st.expon()),
    ("exponential", (2,), st.expon(0, 2)),
    *[("standard_gamma", (a,), st.gamma(a)) for a in (0.1, 0.999, 1, 2.5, 40, 1e4, 1e8)],
    ("gamma", (2, 3), st.gamma(2, 0, 3)),
    ("beta", (0.3, 2), st.beta(0.3, 2)),
    ("beta", (0.5, 0.5), st.beta(0.5, 0.5)),
    ("chisquare", (3,), st.chi2(3)),
    ("f", (3, 7), st.f(3, 7)),
    ("standard_t", (2.5,), st.t(2.5)),
    ("standard_cauchy", (), st.cauchy()),
    ("laplace", (1, 2), st.laplace(1, 2)),
    ("logistic", (1, 2), st.logistic(1, 2)),
    ("gumbel", (1, 2), st.gumbel_r(1, 2)),
    ("lognormal", (1, 0.5), st.lognorm(0.5, 0, np.e)),
    ("weibull", (1.5,), st.weibull_min(1.5)),
]


@pytest.fixture
def rng():
    return wl.random.default_rng(2024)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(("name", "parameters", "law"), CONTINUOUS)
def test_continuous_draws_follow_their_law(rng, name, parameters, law, dtype):
    x = getattr(rng, name)(*parameters, size=N, dtype=dtype)
    assert (x.shape, x.dtype) == ((N,), dtype)
    u = law.cdf(np.asarray(x, float))
    assert st.kstest(u, "uniform").pvalue > 1e-4
    for lag in (1, 2, 3):  # the parts of one block are independent
        cells = np.histogram2d(u[::4], u[lag::4], 8, [[0, 1]] * 2)[0]
        assert st.chisquare(cells.ravel()).pvalue > 1e-5


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_gamma_rejects_the_right_trials(rng, dtype):
    """Few trials are rejected, so it takes many draws to see it, and most of all in the tails."""
    edges = st.norm.cdf(np.linspace(-4, 4, 33))
    x = np.asarray(rng.standard_gamma(1, 20 * N, dtype))
    counts = np.histogram(x, [0, *st.expon.ppf(edges), np.inf])[0]
    assert st.chisquare(counts, np.diff([0, *edges, 1]) * x.size).pvalue > 1e-4


@pytest.mark.parametrize(
    ("name", "parameters", "law"),
    [
        ("integers", (-3, 9), st.randint(-3, 9)),
        ("poisson", (3.5,), st.poisson(3.5)),
        ("binomial", (20, 0.3), st.binom(20, 0.3)),
        ("negative_binomial", (4, 0.6), st.nbinom(4, 0.6)),
        ("geometric", (0.3,), st.geom(0.3)),
    ],
)
def test_counts_follow_their_law(rng, name, parameters, law):
    x = np.asarray(getattr(rng, name)(*parameters, size=N))
    assert x.dtype == np.int64
    k = np.arange(-5, 60)
    assert np.abs((x[:, None] <= k).mean(0) - law.cdf(k)).max() < 2.2 / np.sqrt(N)


def test_extreme_parameters(rng):
    assert rng.gamma([0, np.inf]).tolist() == [0, np.inf]
    assert rng.poisson(0).item() == rng.binomial(0, 0.5).item() == rng.normal(0, 0).item() == 0
    assert abs(rng.beta(1e-4, 3e-4, N).mean() - 0.25) < 0.01
    assert abs(rng.dirichlet([1e-4, 3e-4], N)[:, 0].mean() - 0.25) < 0.01
    assert abs((rng.gamma(1e-3, size=N) > 1e-100).mean() - st.gamma(1e-3).sf(1e-100)) < 0.01
    assert rng.uniform(size=N, dtype="float16").max() < 1
    top = rng.integers(2**64 - 2, 2**64 - 1, 99, "uint64", endpoint=True)
    assert set(top.tolist()) == {2**64 - 2, 2**64 - 1}
    assert set(rng.integers(2, size=99, dtype=bool).tolist()) == {False, True}
    assert abs(rng.integers(3 * 2**60, size=N).mean() / 2**60 - 1.5) < 0.02


def test_vectors(rng):
    cov = np.array([[2.0, 1, 1], [1, 1, 1], [1, 1, 1]])  # of rank 2
    x = np.asarray(rng.multivariate_normal([1, 2, 3], cov, N))
    np.testing.assert_allclose(np.cov(x.T), cov, atol=0.03)
    np.testing.assert_allclose(x.mean(0), [1, 2, 3], atol=0.02)
    shares = np.asarray(rng.dirichlet([0.5, 2, 3], N))
    assert st.kstest(shares[:, 0], st.beta(0.5, 5).cdf).pvalue > 1e-4
    assert rng.normal([[0], [1]], [1, 2, 3]).shape == (2, 3)


def test_a_bad_element_on_a_device_is_marked(rng):
    bad = wl.asarray([-1.0, 1.0])
    for x in (rng.normal(0, bad), rng.gamma(bad), rng.beta(bad, 1), rng.exponential(bad)):
        assert wl.isnan(x).tolist() == [True, False]
    assert rng.poisson(bad)[0] == -1


def assert_frequencies(draws, chances):
    seen = collections.Counter(tuple(draw.tolist()) for draw in draws)
    assert set(seen) <= set(chances)
    expected = np.array(list(chances.values())) * seen.total()
    assert st.chisquare([seen[key] for key in chances], expected).pvalue > 1e-4


def test_orders_and_choices(rng):
    orders = dict.fromkeys(itertools.permutations(range(3)), 1 / 6)
    assert_frequencies((rng.permutation(3) for _ in range(600)), orders)
    p = [0.5, 0, 0.3, 0.2]
    pairs = {(i, j): p[i] * p[j] / (1 - p[i]) for i, j in itertools.permutations((0, 2, 3), 2)}
    assert_frequencies((rng.choice(4, 2, False, p) for _ in range(600)), pairs)
    for given in (p, wl.asarray(p)):
        assert_frequencies(
            np.asarray(rng.choice(4, (9999, 1), p=given)), {(i,): p[i] for i in (0, 2, 3)}
        )
    few = np.asarray(rng.choice(10**6, 10**4, replace=False))
    assert np.unique(few).size == 10**4
    assert st.kstest(few[:5000] / 10**6, "uniform").pvalue > 1e-4
    assert rng.choice(10**15, 3, replace=False).shape == (3,)

    x = wl.arange(20).reshape(2, 10)
    assert rng.choice(x, (4, 3), axis=1).shape == (2, 4, 3)
    rng.shuffle(x, axis=1)
    assert sorted(x[0].tolist()) == list(range(10)) != x[0].tolist()
    assert (x[1] - x[0] == 10).all()


def test_every_device_gives_the_same_bits(compiling_device):
    def draws(device):
        rng = wl.random.default_rng(1, device=device)
        return [
            rng.uniform(1, 3, 999),
            rng.normal(1, 3, 999),
            rng.choice(3, 999, p=[0.1, 0.2, 0.7]),
        ]

    for ours, cpus in zip(draws(compiling_device), draws("cpu"), strict=True):
        assert ours.device == compiling_device
        assert ours.tolist() == cpus.tolist()


def test_state(rng):
    first = rng.random(4).tolist()
    twins = [copy.deepcopy(rng), pickle.loads(pickle.dumps(rng))]
    second = rng.random(4).tolist()
    assert first != second
    assert [twin.random(4).tolist() for twin in twins] == [second] * 2
    assert wl.random.default_rng(rng) is rng
    seeds = (None, None, 2**70, [1, 2], np.random.SeedSequence(1), 1)
    others = [*map(wl.random.default_rng, seeds), *rng.spawn(2)]
    assert len({other.random().item() for other in others}) == len(others)


def test_a_seed_keeps_its_numbers():
    rng = wl.random.default_rng(0)
    drawn = [
        rng.random(),
        rng.normal(),
        rng.gamma(0.5),
        rng.normal(dtype="f32"),
        rng.integers(10**6),
    ]
    assert [x.item() for x in drawn] == [
        0.5133486999506247,
        -1.6746341690671245,
        1.1111492492804123,
        1.168379545211792,
        465303,
    ]


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda r: r.normal(0, [1, -2]), ValueError, "normal: scale must be at least 0, not -2"),
        (lambda r: r.normal([0, 1], size=3), ValueError, r"loc has the shape \(2,\)"),
        (lambda r: r.normal(1j), TypeError, "loc must be real"),
        (lambda r: r.uniform(2, 1), ValueError, "high - low must be at least 0"),
        (lambda r: r.binomial(3, 1.5), ValueError, "p must be from 0 to 1, not 1.5"),
        (lambda r: r.random(2.5), TypeError, "must be an integer, not float"),
        (lambda r: r.integers(0), ValueError, "is empty"),
        (lambda r: r.choice(3, 4, False), ValueError, "4 cannot be taken from 3 without"),
        (lambda r: r.choice(2, 2, False, [1, 0]), ValueError, "from the 1 with p above 0"),
        (lambda r: r.choice(2, p=[0.5, 0.6]), ValueError, "its sum 1.1"),
        (lambda r: r.multivariate_normal([0, 0], [[1, 2], [2, 1]]), ValueError, "semidefinite"),
        (lambda r: wl.random.default_rng(-1), ValueError, "a seed is None, an integer from 0"),
    ],
)
def test_errors(rng, call, error, text):
    with pytest.raises(error, match=text):
        call(rng)


def test_each_replay_of_another_librarys_graph_draws_afresh(torch):
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    rng = wl.random.default_rng(3, device=wl.Device.from_cuda_stream(stream.cuda_stream))
    x = wl.asarray(np.zeros(8), device=rng.device)
    with torch.cuda.graph(graph, stream=stream):
        x[...] = rng.random(8)
    on_host = wl.random.default_rng(3)
    for _ in range(3):
        graph.replay()
        torch.cuda.synchronize()
        assert x.tolist() == on_host.random(8).tolist()
