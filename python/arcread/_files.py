"""Writing files."""

import contextlib
import os
from pathlib import Path

from ._errors import FileError


def write_whole(path: "str | os.PathLike[str]", data: bytes) -> Path:
    """A failure leaves no half-written file, and keeps an older one."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".arcread-{os.urandom(8).hex()}")
    try:
        if target.exists() and not target.is_file():  # a device or a pipe cannot be replaced
            target.write_bytes(data)
        else:
            draft.write_bytes(data)
            draft.replace(target)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise FileError(f"{os.fspath(path)}: {error.strerror}") from None
    return Path(path)
