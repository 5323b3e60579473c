"""Reads screens of the ARC-AGI-3 games tu93 and dc22 into world states, and checks rules on them."""

from . import dc22, tu93
from ._c import VERSION as _VERSION
from ._check import Failure, Report, Verdicts, check
from ._errors import Error, FileError, FormatError, InputWarning, LimitError, UsageError
from ._input import read, readings
from ._model import Plan, actions, draw, solve, step
from ._reading import Doubt, Reading
from ._state import State
from ._track import Context, Tracker, Transition, describe, levels, transitions
from ._values import Action, Box, Cell, Pixel

__version__ = _VERSION

__all__ = [
    "Action",
    "Box",
    "Cell",
    "Context",
    "Doubt",
    "Error",
    "Failure",
    "FileError",
    "FormatError",
    "InputWarning",
    "LimitError",
    "Pixel",
    "Plan",
    "Reading",
    "Report",
    "State",
    "Tracker",
    "Transition",
    "UsageError",
    "Verdicts",
    "actions",
    "check",
    "dc22",
    "describe",
    "draw",
    "levels",
    "read",
    "readings",
    "solve",
    "step",
    "transitions",
    "tu93",
]
