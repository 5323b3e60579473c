"""Sheets: what is known beforehand of a game's pieces."""

import functools
import os
from ctypes import byref

from . import _c
from ._c import lib

Sheet = str | os.PathLike[str] | None  # a built-in sheet's name, a file, "none", or None for all the built-in ones


def load(sheet: Sheet) -> _c.Handle:
    """Built-in sheets are loaded once, when first needed. A file is read each time, since it may have been edited."""
    if sheet is None or (isinstance(sheet, str) and not os.path.exists(sheet)):
        return _built_in(sheet)
    return _load(sheet if isinstance(sheet, str) or os.sep in os.fspath(sheet) else os.path.join(os.curdir, sheet))


def _load(choice: Sheet) -> _c.Handle:
    sheets: _c.Handle = _c.SheetsHandle()
    _c.call(lib.arcread_sheets_load, None if choice is None else _c.string(choice), byref(sheets))
    return sheets


_built_in = functools.cache(_load)
