"""Makes the C library give large blocks back to the system as soon as they are freed."""

import ctypes
import sys
from contextlib import suppress

_M_MMAP_THRESHOLD = -3
_LARGE = 1024 * 1024


def return_freed_memory() -> None:
    """glibc otherwise keeps blocks of up to 32 MB for reuse, once it has freed one of that size."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):  # another C library
            ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE)
