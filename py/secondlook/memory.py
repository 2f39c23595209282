"""Running out of memory, which each native library reports in its own way, if at all."""

import errno
import mmap
import re

_MB = 1 << 20
_PLAINLY = (
    r"(?i)bad_alloc|bad allocation|(?:cannot|failed to) allocate memory|insufficient memory"
    r"|can't start new thread|pthread_create failed|PyObject pointer is null"
)
# These have other causes too, such as a disk that programs may not run from.
_PERHAPS = (
    r"failed to map segment|cannot map zero-fill|import numpy failed|without (?:setting an )?exception"
    r"|Unknown C\+\+ exception"
)


def require(megabytes: int) -> None:
    """Call it before loading a library that ends the process when it cannot get that much."""
    if not _has_room(megabytes):
        raise MemoryError


def ran_out(error: BaseException) -> bool:
    """Whether that is why it was raised."""
    if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM):
        return True
    # Python's other errors, and ours, may quote the input.
    is_native = type(error).__module__.partition(".")[0] in ("onnxruntime", "pyo3_runtime", "cv2")
    if is_native or type(error) in (RuntimeError, ImportError, SystemError):
        said = str(error)
        if re.search(_PLAINLY, said) or (re.search(_PERHAPS, said) and not _has_room(256)):
            return True
    return error.__cause__ is not None and ran_out(error.__cause__)


def _has_room(megabytes: int) -> bool:
    try:
        # No page of it is touched, so it costs nothing.
        mmap.mmap(-1, megabytes * _MB, access=mmap.ACCESS_COPY).close()
    except (OSError, MemoryError):
        return False
    return True
