"""The caller's own rules, in the published form: `scope_` and `assert_`."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from ._errors import UsageError
from ._track import Transition

TRUTHS = ("NA", "TRUE", "FALSE")


class Rule(NamedTuple):
    name: str
    scope: Callable[..., object] | None
    assertion: Callable[..., object]

    @property
    def sentence(self) -> str:
        """The first line of the assertion's docstring."""
        return (inspect.getdoc(self.assertion) or "the assertion holds").partition("\n")[0]

    def judge(self, transition: Transition) -> tuple[str, str]:
        """The truth and, for NA, the reason."""
        action = transition.action
        if transition.ctx["mark"] == "unreadable":
            return "NA", "a screen was not read exactly"
        if action is None or (action.kind == "click" and action.x is None):
            return "NA", "the action is not known"
        reason = self.scope(*transition) if self.scope else None
        if reason:
            if not isinstance(reason, str):
                raise TypeError(f"rule {self.name}: scope_ gives None if it applies, or else why not; got {reason!r}")
            return "NA", reason
        answer = self.assertion(*transition)
        if isinstance(answer, str) and answer in TRUTHS:
            return answer, ""
        if answer in (True, False):
            return "TRUE" if answer else "FALSE", ""
        raise TypeError(f'rule {self.name}: assert_ gives "TRUE", "FALSE", "NA" or a bool; got {answer!r}')


def _name_of(value: object) -> str:
    name: str = getattr(value, "__name__", type(value).__name__)
    return name.rpartition(".")[2].removeprefix("assert_") or "rule"


def gather(rules: Any, name: str | None = None) -> Iterator[Rule | str]:
    """The rules, and the names of built-in sets, in anything that `check` takes as `rules`."""
    if isinstance(rules, str):
        yield rules
    elif inspect.isroutine(rules):
        yield Rule(name or _name_of(rules), None, rules)
    elif isinstance(rules, Mapping):
        for key, rule in rules.items():
            yield from gather(rule, key)
    elif isinstance(rules, tuple | list):
        functions = len(rules) == 2 and all(map(inspect.isroutine, rules))
        if functions and (isinstance(rules, tuple) or _name_of(rules[0]).startswith("scope_")):
            yield Rule(name or _name_of(rules[1]), *rules)
        else:
            for rule in rules:
                yield from gather(rule)
    else:
        suffixes = [key.removeprefix("assert_") for key in dir(rules) if key.startswith("assert_")]
        if not suffixes:
            raise UsageError(f"{rules!r} is no rule: it has no assert_ function")
        for suffix in suffixes:
            scope, assertion = getattr(rules, "scope_" + suffix, None), getattr(rules, "assert_" + suffix)
            yield Rule(suffix or name or _name_of(rules), scope, assertion)
