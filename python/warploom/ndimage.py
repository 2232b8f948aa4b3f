"""Filters, interpolation and labelling of images of any rank, as in scipy.ndimage.

`output` is a dtype. To fill an array, assign the result to it.
"""

from ._table.ndimage import *
from ._table.ndimage import __all__  # noqa: F401
