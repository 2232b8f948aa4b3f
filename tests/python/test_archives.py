""".npz, .safetensors, gzip and the standard streams, against NumPy's and SciPy's own files."""

import gzip
import io
import json
import struct
import subprocess
import sys
import zipfile

import ml_dtypes
import numpy as np
import pytest
import scipy.io
import scipy.sparse
import warploom as wl

ARRAYS = {
    "matrix": np.asfortranarray(np.arange(6.0).reshape(2, 3)),
    "layer/größe": np.array([True, False, True]),
    "one": np.array(7, np.int16),
    "none": np.zeros((0, 3), np.complex64),
}
DENSE = np.array([[4.0, 0, 0, 1], [0, 0, 0, 0], [0, 2, 5, 0], [3, 0, 0, 6], [0, 0, 7, 0], [0] * 4])


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", wl.__path__[0] + "/..")
    monkeypatch.chdir(tmp_path)


def write(name, data):
    with open(name, "wb") as file:
        file.write(data)
    return name


def read(name):
    with open(name, "rb") as file:
        return file.read()


def npy_bytes(x):
    np.save(stream := io.BytesIO(), x)
    return stream.getvalue()


def assert_holds(arrays, expected):
    assert sorted(arrays) == sorted(expected)
    for name, x in expected.items():
        np.testing.assert_array_equal(np.asarray(arrays[name]), x, strict=True)


@pytest.mark.parametrize("writer", ["savez", "savez_compressed"])
def test_npz_both_ways(writer):
    getattr(np, writer)("theirs", **ARRAYS)
    with wl.load("theirs.npz") as arrays:
        assert arrays.files == sorted(ARRAYS)
        assert_holds(arrays, ARRAYS)
    assert wl.load("theirs.npz:one", dtype="f32").dtype is wl.float32
    getattr(wl, writer)("ours", np.zeros(9999), **arrays)
    with np.load("ours.npz") as arrays:
        assert_holds(arrays, ARRAYS | {"arr_0": np.zeros(9999)})
    assert (len(read("ours.npz")) < 9999) == (writer == "savez_compressed")


def safetensors_bytes(header, data=b""):
    text = json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text + data


def entry(dtype, shape, first, last):
    return {"dtype": dtype, "shape": shape, "data_offsets": [first, last]}


@pytest.mark.parametrize(
    ("name", "code"),
    [("bfloat16", "BF16"), ("float8_e4m3fn", "F8_E4M3"), ("float8_e5m2", "F8_E5M2")],
)
def test_safetensors_keeps_every_bit_of_a_narrow_float(name, code):
    size = np.dtype(getattr(ml_dtypes, name)).itemsize
    bits = np.arange(256**size).astype(f"u{size}").tobytes()
    header = {"w": entry(code, [16, 256**size // 16], 0, len(bits))}
    x = wl.load(write("a.safetensors", safetensors_bytes(header | {"__metadata__": {}}, bits)))["w"]
    assert x.dtype == name
    np.testing.assert_array_equal(x.ravel(), np.frombuffer(bits, name).astype("f"))
    wl.save("b.safetensors", {"w": x})
    written = read("b.safetensors")
    (length,) = struct.unpack_from("<Q", written)
    assert (length % 8, json.loads(written[8 : 8 + length]), written[8 + length :]) == (
        0,
        header,
        bits,
    )


def test_safetensors_round_trip():
    wl.save("a.safetensors", ARRAYS)
    assert_holds(wl.load("a.safetensors"), ARRAYS)
    with pytest.raises(TypeError, match="cannot hold 'z', of c128"):
        wl.save("a.safetensors", {"z": [1j]})
    with pytest.raises(OSError, match="no array is named 'two'; it has 'layer/größe', 'matrix'"):
        wl.load("a.safetensors:two")


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"", "empty"),
        (struct.pack("<Q", 2**63) + b"{}", "claims a header of 9223372036854775808"),
        (struct.pack("<Q", 10**6) + b"[" * 10**6, "nested too deeply"),
        (safetensors_bytes([]), "no JSON object"),
        (safetensors_bytes({"a": 1}), "no valid 'dtype' for 'a'"),
        (safetensors_bytes({"a": entry("U8", [-1], 0, 0)}), "no valid 'shape'"),
        (safetensors_bytes({"a": entry("U8", [2**40], 0, 2**40)}), "cut short"),
        (safetensors_bytes({"a": entry("U8", [2**62, 4], 0, 0)}), "but gives it 0 bytes"),
        (safetensors_bytes(dict.fromkeys("ab", entry("U8", [1], 0, 1)), b"x"), "overlap"),
        (safetensors_bytes({"a": entry("F4", [2], 0, 1)}, b"x"), "'F4' is not supported"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_broken_safetensors(data, text):
    with pytest.raises(OSError, match=text):
        wl.load(write("a.safetensors", data))


def test_broken_npz(tmp_path):
    np.savez("objects", fine=[1], bad=np.array([{}]))
    with pytest.raises(OSError, match="objects.npz:bad: .*pickled"):
        wl.load("objects.npz")
    assert wl.load("objects.npz:fine").tolist() == [1]
    whole = npy_bytes(np.arange(99.0))
    with zipfile.ZipFile("a.npz", "w") as archive:
        archive.writestr("../outside.npy", whole)
    assert wl.load("a.npz").files == ["../outside"]
    assert not (tmp_path.parent / "outside.npy").exists()
    good = read("a.npz")
    for data, text in [(good[:-30], "cut short"), (good[:400] + b"!" + good[401:], "CRC")]:
        with pytest.raises(OSError, match=text):
            wl.load(write("b.npz", data))
    with zipfile.ZipFile("c.npz", "w") as archive:
        archive.writestr("x.npy", whole.replace(b"(99,), }" + b" " * 12, b"(99999999999999,), }"))
    with pytest.raises(OSError, match="takes 799999999999992 bytes"):
        wl.load("c.npz")


def test_expansion_is_limited():
    member = gzip.compress(bytes(2**24))
    with pytest.raises(OSError, match="limit of 268435456 bytes.*expansion_limit"):
        wl.load(write("bomb.csv.gz", member * 99))
    np.savez_compressed("a", np.zeros(1000), np.zeros(1000))
    with pytest.raises(OSError, match="limit of 10000 bytes"):
        wl.load("a.npz", expansion_limit=10_000)
    assert len(wl.load("a.npz", expansion_limit=20_000)) == 2
    # The directory claims less than there is, and then far more.
    good = read("a.npz")
    at = good.index(b"PK\1\2") + 24
    for size, text in [(200, "damaged"), (2**32 - 2, "limit of")]:
        with pytest.raises(OSError, match=text):
            wl.load(write("b.npz", good[:at] + struct.pack("<I", size) + good[at + 4 :]))


@pytest.mark.parametrize("extension", ["npy", "mtx", "csv", "npz:arr_0", "safetensors:arr_0"])
def test_gzip_on_any_input(extension):
    name, colon, member = f"a.{extension}".partition(":")
    wl.save(name, DENSE)
    plain = read(name)
    packed = gzip.compress(plain[:20]) + gzip.compress(plain[20:])
    for target in (f"{name}.GZ", "unnamed.gz")[: 1 if member else 2]:
        np.testing.assert_array_equal(wl.load(write(target, packed) + colon + member), DENSE)
    for data, text in [(packed[:-3], "cut short"), (packed[:-8] + bytes(8), "damaged")]:
        with pytest.raises(OSError, match=text):
            wl.load(write(f"{name}.gz", data))


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "bsr", "dia"])
def test_scipys_sparse_files(form):
    a = scipy.sparse.coo_array(DENSE)
    scipy.sparse.save_npz("a.npz", a.tobsr((3, 2)) if form == "bsr" else a.asformat(form))
    np.testing.assert_array_equal(wl.sparse.load("a.npz").to_dense(), DENSE)
    np.testing.assert_array_equal(wl.load("a.npz"), DENSE)


def test_sparse_files_both_ways():
    repeats = scipy.sparse.coo_matrix(([1, 2j, 4], ([1, 0, 1], [2, 0, 2])), (2, 10**9))
    scipy.sparse.save_npz("a.npz", repeats)
    a = wl.sparse.load("a.npz")
    for name, load in [
        ("b.npz", scipy.sparse.load_npz),
        ("b.mtx", lambda name: scipy.io.mmread(name, spmatrix=False)),
    ]:
        wl.sparse.save(name, a)
        back = load(name).tocoo()
        assert (back.shape, back.col.tolist(), back.data.tolist()) == (a.shape, [0, 2], [2j, 5])


@pytest.mark.parametrize(
    ("change", "text"),
    [
        ({"indices": [0, 2]}, "index 2 is outside"),
        ({"indptr": [0, 3, 2]}, "does not rise"),
        ({"shape": [2**62, 2]}, "length of 'indptr'"),
        ({"shape": [2, 2**62]}, "GiB"),
        ({"data": [1.0]}, "differ in length"),
    ],
)
def test_broken_sparse_files(change, text):
    parts = {
        "format": b"csr",
        "shape": [2, 2],
        "indptr": [0, 1, 2],
        "indices": [0, 1],
        "data": [1, 2],
    }
    np.savez("a", **parts | change)
    with pytest.raises(OSError, match=text):
        wl.load("a.npz")


def run(*arguments, given=b""):
    done = subprocess.run(
        [sys.executable, *arguments], input=given, capture_output=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_standard_streams_in_python():
    script = "import warploom as wl; wl.save('-', wl.load('/dev/stdin')['one'] + 1, format='csv')"
    wl.save("a.safetensors", ARRAYS)
    assert run("-c", script, given=read("a.safetensors")) == b"8\n"


def test_commands_in_a_pipeline():
    def warploom(*arguments, given=b""):
        return run("-m", "warploom", *arguments, given=given)

    doubled = warploom("eval", "x + y", "x=-", "y=-", "-o", "-", given=b"a,b\n1,2\n3,5\n")
    assert doubled == npy_bytes(np.array([[2.0, 4], [6, 10]]))
    a = scipy.sparse.csr_array(np.diag([2.0, 4]))
    scipy.sparse.save_npz("a.npz", a)
    scipy.io.mmwrite("a.mtx", a)
    np.savez("b", rhs=[2.0, 8], other=[1, 1])
    for arguments, given in [
        (["a.npz", "-", "--preconditioner", "ic0"], npy_bytes([2.0, 8])),
        (["-", "b.npz:rhs"], gzip.compress(read("a.mtx"))),
    ]:
        solution = warploom("solve", *arguments, "-o", "-", given=given)
        np.testing.assert_allclose(np.load(io.BytesIO(solution)), [1, 2])
    assert warploom("eval", "sum(rhs * other)", "--table", "-", given=read("b.npz")) == b"10\n"
