"""Exceptions and warnings."""

import inspect
import warnings


class Error(Exception):
    """Any failure of arcread. The message names the file, the place and the cause."""


class FileError(Error, OSError):
    """A file or a helper program could not be used."""


class FormatError(Error, ValueError):
    """The input is damaged, or of no supported kind."""


class LimitError(Error, ValueError):
    """The input is past a stated limit."""


class UsageError(Error, ValueError):
    """An argument makes no sense."""


class InputWarning(UserWarning):
    """Something about the input that is worth saying and is no error."""


def warn(message: str) -> None:
    """Warns at the first caller outside this package."""
    frame, depth = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, depth = frame.f_back, depth + 1
    warnings.warn(message, InputWarning, stacklevel=depth)


def add_note(error: BaseException, note: str) -> None:
    """Says where the caller's function failed. Python 3.10 has no notes, so there the message grows."""
    if hasattr(error, "add_note"):
        error.add_note(note)
    else:
        error.args = (f"{error} ({note})",)
