"""Convolutions and recursive filters, as in scipy.signal."""

from ._table.signal import *
from ._table.signal import __all__  # noqa: F401
