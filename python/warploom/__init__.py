"""Arrays that fuse, matrix products, batched solvers and statistics on CUDA, OpenCL and the CPU.

This module is a namespace of the Python array API standard.

>>> import warploom as wl
>>> x = wl.asarray([[1.0, 2.0], [3.0, 4.0]])
>>> print(wl.relu(x @ x - 10))
[[ 0.  0.]
 [ 5. 12.]]
"""

import hashlib as _hashlib  # noqa: F401 - so that Python's libcrypto is loaded, and not a wheel's
import sys as _sys
from math import e as e
from math import inf as inf
from math import nan as nan
from math import pi as pi

from . import _core, _help
from . import batch as batch
from . import blas as blas
from . import fft as fft
from . import linalg as linalg
from . import ndimage as ndimage
from . import random as random
from . import signal as signal
from . import sparse as sparse
from . import special as special
from . import stats as stats
from ._array import *
from ._convert import *
from ._core import Device as Device
from ._core import DType as DType
from ._dlpack import *
from ._dtypes import *
from ._files import *
from ._products import *
from ._runtime import *
from ._table.dtypes import *
from ._table.functions import *

# isort: split
from ._numpy_names import *  # type: ignore[assignment]  # `diff`, `eye`, `round` take more

__version__ = _core.version
__array_api_version__ = "2024.12"

newaxis = None
ndarray = Array

_help.install(_sys.modules[__name__])
