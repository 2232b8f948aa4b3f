"""The compiled extension. Its functions take their arguments by position."""

import enum
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ._array import Array as Array
from ._sources import Source

version: str
batch: Any
blas: Any
sparse: Any
Distribution: Any

class DType(enum.Enum):
    bool = 0
    int8 = 1
    int16 = 2
    int32 = 3
    int64 = 4
    uint8 = 5
    uint16 = 6
    uint32 = 7
    uint64 = 8
    float16 = 9
    bfloat16 = 10
    float32 = 11
    float64 = 12
    complex64 = 13
    complex128 = 14
    float8_e4m3fn = 15
    float8_e5m2 = 16
    @property
    def dtype(self) -> np.dtype[Any]: ...
    @property
    def kind(self) -> str: ...
    @property
    def itemsize(self) -> int: ...

class DTypeKind(enum.Enum):
    boolean = 0
    signed_integer = 1
    unsigned_integer = 2
    real_floating = 3
    complex_floating = 4

class DTypeInfo:
    size: int
    kind: DTypeKind
    compute: DType
    npy_code: str
    fraction_bits: int
    has_infinity: bool

class DeviceInfo:
    backend: str
    model: str
    vendor: str
    architecture: str
    driver_version: str
    compiler_version: str
    is_gpu: bool
    has_f64: bool
    compute_units: int
    memory_bytes: int

class DeviceCounters:
    launches: int
    compilations: int
    allocations: int
    bytes_in_use: int
    peak_bytes_in_use: int

class Device:
    def __init__(self, name: str = "auto") -> None: ...
    @staticmethod
    def best() -> Device: ...
    @staticmethod
    def cpu() -> Device: ...
    @staticmethod
    def from_cuda_stream(stream: int, index: int | None = None) -> Device: ...
    @property
    def index(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def info(self) -> DeviceInfo: ...
    @property
    def native_queue(self) -> int: ...
    def counters(self) -> DeviceCounters: ...
    def synchronize(self) -> None: ...
    def release_memory(self) -> None: ...

class Generator:
    def random(self, shape: Sequence[int], dtype: DType, /) -> Array: ...
    def standard_normal(self, shape: Sequence[int], dtype: DType, /) -> Array: ...
    def standard_exponential(self, shape: Sequence[int], dtype: DType, /) -> Array: ...
    def standard_gamma(self, a: Array | float, shape: Sequence[int], dtype: DType, /) -> Array: ...
    def integers(
        self, low: complex, high: complex, shape: Sequence[int], dtype: DType, /
    ) -> Array: ...
    def bits(self, shape: Sequence[int], dtype: DType, /) -> Array: ...
    def permutation(self, n: int, /) -> Array: ...
    def draws(self) -> int: ...

class Recording:
    def run(self, times: int = 1) -> None: ...
    @property
    def device(self) -> Device: ...

class ArrayBase:
    _source: Source | None
    @property
    def shape(self) -> tuple[int, ...]: ...
    @property
    def ndim(self) -> int: ...
    @property
    def size(self) -> int: ...
    @property
    def dtype(self) -> DType: ...
    @property
    def device(self) -> Device: ...

class ArgumentKind(enum.Enum):
    none = 0
    array = 1
    output = 2
    boolean = 3
    integer = 4
    real = 5
    number = 6
    text = 7
    dtype = 8
    device = 9
    list = 10

class Passing(enum.Enum):
    by_position = 0
    either_way = 1
    variadic = 2
    by_name = 3

class ResultKind(enum.Enum):
    array = 0
    none = 1
    tuple = 2
    list = 3
    named_tuple = 4
    array_or_tuple = 5

class ArgumentType:
    kind: ArgumentKind
    choices: list[str]
    items: list[ArgumentType]

class FunctionParameter:
    name: str
    passing: Passing
    types: list[ArgumentType]
    default: object  # ... if there is none

class FunctionSignature:
    name: str
    documentation: str
    parameters: list[FunctionParameter]
    result: ResultKind
    result_name: str
    result_fields: list[str]
    is_elementwise: bool
    returns_views: bool
    def call(self, adapt: object, arguments: tuple[object, ...], /) -> Any: ...

def assign(x: Array, values: Array | complex, /) -> None: ...
def assign_last_use(x: Array, values: Array | complex, /) -> None: ...
def astype(x: Array, dtype: DType, /) -> Array: ...
def bits(
    seed: int, stream: int, offset: int, shape: Sequence[int], dtype: DType, device: Device, /
) -> Array: ...
def borrow_by_table(table: object, tensor: object, preferred: Device | None, /) -> Array | None: ...
def borrow(capsule: object, device: Device, /) -> tuple[Array, bool]: ...
def call(name: str, /, *operands: object) -> Array: ...
def common_dtype(
    dtypes: Sequence[DType], numbers: Sequence[complex], device: Device, /
) -> DType: ...
def complex_part(z: Array, imaginary: bool, /) -> Array: ...
def copy(x: Array, /) -> Array: ...
def default_floating_dtype(device: Device, /) -> DType: ...
def default_rng(seed: int, device: Device, draws: int, /) -> Generator: ...
def devices() -> list[Device]: ...
def distributions() -> dict[str, list[str]]: ...
def dtype_info(dtype: DType, /) -> DTypeInfo: ...
def eval(arrays: Sequence[Array], fast_math: bool, /) -> None: ...
def explain_matmul(a: Array, b: Array, precision: str, dtype: DType | None, /) -> str: ...
def from_host(buffer: object, dtype: DType, shape: Sequence[int], device: Device, /) -> Array: ...
def function_signatures() -> list[FunctionSignature]: ...
def functions() -> dict[str, int]: ...
def generated_source(x: Array, fast_math: bool, /) -> str: ...
def integers(
    seed: int,
    stream: int,
    offset: int,
    low: complex,
    high: complex,
    shape: Sequence[int],
    dtype: DType,
    device: Device,
    /,
) -> Array: ...
def device_code(device: Device, /) -> tuple[int, int]: ...
def device_of_cuda_memory(address: int, /) -> Device: ...
def wait_for_cuda_stream(device: Device, stream: int, /) -> None: ...
def export_to_cuda(x: Array, /) -> tuple[int, list[int]]: ...
def import_from_cuda(
    producer: object,
    address: int,
    shape: Sequence[int],
    strides: Sequence[int],
    dtype: DType,
    device: Device,
    stream: int | None,
    /,
) -> Array: ...
def lend_unversioned(x: Array, stream: int, copied: bool, may_copy: bool, /) -> object: ...
def record(step: Callable[[], object], device: Device, /) -> Recording: ...
def lend_versioned(x: Array, stream: int, copied: bool, may_copy: bool, /) -> object: ...
def load(
    path: str,
    dtype: DType | None,
    device: Device,
    header: bool | None,
    separator: str | None,
    decimal: str | None,
    comment: str | None,
    row_labels: bool | None,
    encoding: str | None,
    skip_lines: int,
    keep_empty: bool | None,
    expansion_limit: int | None,
    /,
) -> tuple[dict[str, Array], list[str]]: ...
def masked_assign(x: Array, mask: Array, values: Array | complex, /) -> None: ...
def scatter(x: Array, indices: Sequence[Array], values: Array | complex, axis: int, /) -> None: ...
def masked_select(x: Array, mask: Array, /) -> Array: ...
def matmul(a: Array, b: Array, /) -> Array: ...
def matrix_transpose(x: Array, /) -> Array: ...
def normal(
    seed: int, stream: int, offset: int, shape: Sequence[int], dtype: DType, device: Device, /
) -> Array: ...
def parse_dtype(name: str, /) -> DType: ...
def save(path: str, x: Array, format: str | None, compress: bool, /) -> None: ...
def save_arrays(
    path: str, arrays: dict[str, Array], format: str | None, compress: bool, /
) -> None: ...
def set_array_type(array_type: type, adapt_operands: object, /) -> None: ...
def strides(x: Array, /) -> list[int]: ...
def to_device(x: Array, device: Device, /) -> Array: ...
def to_host(x: Array, buffer: object, dtype: DType, /) -> None: ...
def tune(
    device: Device,
    shapes: Sequence[Sequence[int]],
    dtypes: Sequence[DType],
    precision: str,
    budget_seconds: float,
    candidates: int,
    force: bool,
    progress: Callable[[tuple[Any, ...]], None],
    /,
) -> tuple[list[tuple[Any, ...]], str]: ...
def unavailable_reason(cuda: bool, /) -> str: ...
def uniform(
    seed: int, stream: int, offset: int, shape: Sequence[int], dtype: DType, device: Device, /
) -> Array: ...
def update(name: str, x: Array, y: Array | complex, /) -> None: ...
def call_plainly(name: str, left: object, right: object, /) -> Array | None: ...
def plain_view(x: ArrayBase, key: object, /) -> Array | None: ...
def item(x: Array, /) -> Any: ...
def view_at(x: Array, key: tuple[object, ...], /) -> Array: ...
