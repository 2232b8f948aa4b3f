import numpy as np
import pytest
import warploom as wl


def test_a_recorded_wave_is_the_wave(device):
    def advance(u, old):
        old[1:-1] = 1.6 * u[1:-1] - old[1:-1] + 0.2 * (u[2:] + u[:-2])

    start = np.random.default_rng(1).normal(size=40).astype(np.float32)
    u, old, v, former = (wl.asarray(start, device=device) for _ in range(4))
    loop = wl.record(lambda: (advance(u, old), advance(old, u)), device=device)
    loop.run(69)
    for _ in range(70):
        advance(v, former)
        advance(former, v)
    assert loop.device == device
    assert u.tolist() == v.tolist() != start.tolist()


def test_numpys_data_is_frozen(device):
    x, host = wl.zeros(2, dtype=wl.float32, device=device), np.array([1, 2], np.float32)
    loop = wl.record(lambda: x.__iadd__(host), device=device)
    host[:] = 100
    loop.run()
    assert x.tolist() == [2, 4]


def test_another_librarys_array_is_updated_by_replays_or_refused(device):
    host = np.ones(2, np.float32)

    def step():
        wl.blas.scal(2, host)

    if device.name == "cpu":
        wl.record(step, device=device).run(2)
        assert host.tolist() == [8, 8]
    else:
        with pytest.raises(ValueError, match="uses an array on cpu"):
            wl.record(step, device=device)
        assert host.tolist() == [1, 1]


def test_another_librarys_array_on_a_gpu_is_not_frozen_by_a_step_on_the_cpu(cupy):
    x, c = wl.zeros(2, device="cpu"), cupy.ones(2)
    with pytest.raises(ValueError, match="uses an array on cuda"):
        wl.record(lambda: x.__iadd__(c), device="cpu")


def test_a_write_to_a_part_is_refused_by_name():
    z = wl.asarray([1 + 2j])
    with pytest.raises(ValueError, match=r"imag: .* assign whole elements"):
        wl.record(lambda: wl.imag(z).__setitem__(0, 9))
    assert z.tolist() == [1 + 2j]


@pytest.mark.parametrize(
    "read", [float, bool, str, np.asarray, lambda x: x[x > 0], lambda x: x.__dlpack__()]
)
def test_reading_a_value_is_refused(device, read):
    x = wl.ones((), dtype=wl.float32, device=device)
    with pytest.raises(ValueError, match="cannot be replayed"):
        wl.record(lambda: read(x), device=device)
    assert x.item() == 1


def test_the_steps_own_error_comes_through():
    with pytest.raises(ZeroDivisionError):
        wl.record(lambda: 1 / 0)
    with pytest.raises(TypeError, match="must be a function"):
        wl.record(3)
    wl.record(lambda: None).run(2)


def test_a_temporary_product_is_stored_straight_into_its_target():
    x, c = wl.asarray([[1.0, -2.0], [3.0, 4.0]]), wl.asarray(np.zeros((2, 2)))
    before = x.device.counters()
    c[...] = wl.relu(x @ x)
    after = x.device.counters()
    assert (after.launches, after.allocations) == (before.launches + 1, before.allocations)
    assert c.tolist() == [[0, 0], [15, 10]]

    named = x @ x
    c[...] = named
    launches = x.device.counters().launches
    assert named.tolist() == c.tolist()
    assert x.device.counters().launches == launches  # it was stored, and is not computed again


RING = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 0]], bool)
FILTERS = {
    "footprint": (lambda x, given: wl.ndimage.median_filter(x, footprint=given), RING),
    "structure": (lambda x, given: wl.ndimage.label(x > 0, given).label, RING | True),
    "matrix": (lambda x, given: wl.ndimage.affine_transform(x, given, order=1), [0.9, 1.2]),
    "a": (lambda x, given: wl.signal.lfilter(np.arange(20.0), given, x), [1, -0.5]),
    "sos": (lambda x, given: wl.signal.sosfilt(given, x), [[1, 2, 1, 1, -1, 0.5]]),
}


def assert_replays(work, device):
    first, second = np.random.default_rng(2).normal(size=(2, 6, 20)).astype(np.float32)
    x, results = wl.asarray(first, device=device), []
    loop = wl.record(lambda: results.append(work(x)), device=device)
    device.release_memory()
    x[...] = second
    loop.run()
    assert results[0].tolist() == work(x).tolist()


@pytest.mark.parametrize("parameter", FILTERS)
def test_a_filter_takes_its_settings_from_the_hosts_data(parameter, device):
    if not device.info.is_gpu and device.name != "cpu" and parameter != "footprint":
        pytest.skip("too many kernels")
    call, given = FILTERS[parameter]
    assert_replays(lambda x: call(x, given), device)


@pytest.mark.parametrize("parameter", FILTERS)
def test_settings_that_could_change_are_refused(parameter):
    call, given = FILTERS[parameter]
    x, older = wl.ones((6, 20)), wl.asarray(given)

    def overwritten():
        own = wl.asarray(given)
        own[...] = older
        return own

    for make in (lambda: older, lambda: wl.copy(older), overwritten):
        with pytest.raises(ValueError, match=f"would not follow changes of '{parameter}'"):
            wl.record(lambda make=make: call(x, make()), device="cpu")


def test_transforms_of_several_axes_are_replayed(device):
    assert_replays(lambda x: wl.fft.irfft2(wl.fft.rfft2(x) * 2), device)
    if device.info.is_gpu or device.name == "cpu":
        assert_replays(lambda x: wl.signal.convolve(wl.fft.dctn(x), x, method="fft"), device)
