"""Checks the limit on locked memory: dora locks its shared memory, and panics if it may not."""

import ctypes
import mmap
import resource

NEEDED_BYTES = 512 << 20
"""The pools for two cameras at 720p, with room to spare."""
_ON_FAULT = 1


def can_share_memory() -> bool:
    """Raises this process's limit as far as it may. A trial is the only test that also covers root."""
    _, most = resource.getrlimit(resource.RLIMIT_MEMLOCK)
    resource.setrlimit(resource.RLIMIT_MEMLOCK, (most, most))
    with mmap.mmap(-1, NEEDED_BYTES, mmap.MAP_PRIVATE) as trial:
        address = ctypes.c_void_p(ctypes.addressof(ctypes.c_char.from_buffer(trial)))
        return bool(ctypes.CDLL(None).mlock2(address, ctypes.c_size_t(NEEDED_BYTES), _ON_FAULT) == 0)
