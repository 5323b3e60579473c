"""Reads screens of the ARC-AGI-3 games tu93 and dc22 into world states, and checks rules on them."""

from . import dc22, tu93
from ._accuracy import Accuracy, accuracy
from ._c import VERSION as _VERSION
from ._check import check
from ._errors import Error, FileError, FormatError, InputWarning, LimitError, UsageError
from ._input import read, readings
from ._model import Plan, Unknown, actions, draw, solve, step
from ._reading import Doubt, Reading
from ._report import Failure, Report, Verdicts
from ._rules import Finding
from ._runs import describe, levels, transitions
from ._state import State
from ._tracker import Tracker
from ._transition import Context, Transition
from ._values import Action, Box, Cell, Pixel

__version__ = _VERSION

__all__ = [
    "Accuracy",
    "Action",
    "Box",
    "Cell",
    "Context",
    "Doubt",
    "Error",
    "Failure",
    "FileError",
    "Finding",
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
    "Unknown",
    "UsageError",
    "Verdicts",
    "accuracy",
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
