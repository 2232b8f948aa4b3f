"""Sharing memory with NumPy."""

import ctypes
import gc
import weakref

import numpy as np
import pytest
import warploom as wl


class Unversioned:
    """An array from before DLPack 1.0."""

    def __init__(self, array):
        self.array = array

    def __dlpack__(self, stream=None):
        return self.array.__dlpack__()

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()


@pytest.mark.parametrize("dtype", [dtype.name for dtype in wl.DType if hasattr(np, dtype.name)])
def test_both_ways_without_a_copy(dtype):
    base = np.zeros((4, 6), dtype)
    view = base[::-1, 1::2].T
    x = wl.from_dlpack(view)
    x[0, 1] = True
    back = np.from_dlpack(x[:, 1:])
    assert base[2, 1] == 1
    assert back.__array_interface__ == view[:, 1:].__array_interface__


def test_older_protocol():
    base = np.arange(3.0)
    assert np.shares_memory(np.from_dlpack(Unversioned(wl.from_dlpack(Unversioned(base)))), base)


def test_lending_evaluates_what_reads_the_memory():
    x = wl.asarray([1.0, 2.0])
    pending = x + 1
    np.from_dlpack(x)[0] = 100
    assert (x.tolist(), pending.tolist()) == ([100, 2], [2, 3])


def test_borrowed_memory_lives_exactly_as_long_as_it_is_needed():
    base = np.arange(3.0)
    watch = weakref.ref(base)
    pending = wl.from_dlpack(base) * 2
    del base
    assert watch() is not None
    assert pending.tolist() == [0, 2, 4]
    del pending
    wl.Device.cpu().synchronize()
    assert watch() is None


def test_lent_memory_is_freed_whether_or_not_it_is_taken():
    gc.collect()
    before = wl.Device.cpu().counters().bytes_in_use
    taken = np.from_dlpack(wl.arange(1000))
    wl.arange(1000).__dlpack__(max_version=(1, 0))
    wl.arange(1000).__dlpack__()
    assert wl.Device.cpu().counters().bytes_in_use == before + 8000
    assert taken[999] == 999
    del taken
    assert wl.Device.cpu().counters().bytes_in_use == before


@pytest.mark.parametrize(
    ("version", "name", "deleter_at"),
    [(None, b"dltensor", 56), ((1, 0), b"dltensor_versioned", 16)],
)
def test_a_consumer_that_fails_may_end_the_loan_without_renaming(version, name, deleter_at):
    """As PyTorch does for a device that it lacks."""
    gc.collect()
    before = wl.Device.cpu().counters().bytes_in_use
    capsule = wl.arange(1000).__dlpack__(max_version=version)
    pointer_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    tensor = pointer_in(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, name)
    deleter = ctypes.c_void_p.from_address(tensor + deleter_at).value
    ctypes.CFUNCTYPE(None, ctypes.c_void_p)(deleter)(tensor)
    assert wl.Device.cpu().counters().bytes_in_use == before
    later = wl.arange(1000).__dlpack__(max_version=version)
    del capsule
    assert wl.Device.cpu().counters().bytes_in_use == before + 8000
    del later
    assert wl.Device.cpu().counters().bytes_in_use == before


def test_read_only_memory_is_never_written():
    base = np.ones(2)
    base.flags.writeable = False
    wl.from_dlpack(base)[0] = 5
    assert base[0] == 1
    with pytest.raises(BufferError, match="read-only"):
        wl.from_dlpack(base, copy=False)
    with pytest.raises(ValueError, match="read-only"):
        wl.blas.scal(2, base)


def test_copies_between_devices(compiling_device):
    base = np.arange(3.0)
    x = wl.from_dlpack(base, device=compiling_device)
    base[0] = 9
    assert x.device == compiling_device
    assert np.from_dlpack(x, device="cpu").tolist() == [0, 1, 2]
    with pytest.raises(BufferError, match="copy"):
        x.__dlpack__(dl_device=(1, 0), copy=False)


def test_device_memory_comes_back_shared(compiling_device):
    x = wl.asarray([1, 2, 3], device=compiling_device)
    wl.from_dlpack(Unversioned(x[1:]))[...] = 7
    assert x.tolist() == [1, 7, 7]
