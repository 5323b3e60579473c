"""Checking a recording against rules."""

import functools
import json
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _c
from ._c import lib
from ._errors import UsageError, warn
from ._rules import TRUTHS, Rule, gather
from ._track import Tracker, Transition, follow
from ._values import Action, Cell, as_action

_RULE_SETS = ("exact", "published")
_NO_RULE_SET = len(_RULE_SETS)


@dataclass(frozen=True)
class Failure:
    """A counterexample: a rule that is FALSE on a transition."""

    rule: str
    source: str
    index: int
    expected: str
    seen: str
    cells: frozenset[Cell]
    transition: Transition = field(repr=False, compare=False)


@dataclass(frozen=True)
class Verdicts:
    """Every rule's verdict on one step, as a line of `arcread check --json` has them."""

    source: str
    index: int
    action: Action | None
    verdicts: dict[str, Literal["TRUE", "FALSE", "NA"]]
    reasons: dict[str, str]
    failures: tuple[Failure, ...]


@dataclass(frozen=True)
class Report:
    """`ok` if no rule is FALSE and every screen could be read. It prints as `arcread check` does."""

    ok: bool
    failures: tuple[Failure, ...]
    steps: tuple[Verdicts, ...] = field(repr=False)
    text: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.text


def _fit(text: str) -> bytes:
    """One line that fits a finding, cut between characters."""
    line = " ".join(text.split()).encode(errors="replace")[: _c.FINDING_TEXT_SIZE - 1]
    return line.decode(errors="ignore").encode()


class _Checker:
    """The library's checker for one run.

    The caller's rules are judged before the library asks for them, so that no exception has to pass through C.
    """

    def __init__(self, rule_set: int, rules: list[Rule]) -> None:
        self._handle = _c.new_checker(rule_set)
        self._rules = rules
        self._answers: dict[str, tuple[int, bytes, bytes]] = {}
        self._callbacks = [_c.RuleFunction(functools.partial(_answer, self._answers, rule.name)) for rule in rules]
        for rule, callback in zip(rules, self._callbacks, strict=True):
            _c.call(lib.arcread_checker_add_rule, self._handle, _c.string(rule.name), callback, None)

    def check(self, tracker: Tracker) -> Verdicts:
        for rule in self._rules:
            assert tracker.transition
            truth, reason = rule.judge(tracker.transition)
            expected, seen = (rule.sentence, tracker.describe()) if truth == "FALSE" else ("", reason)
            self._answers[rule.name] = TRUTHS.index(truth), _fit(expected), _fit(seen)
        _c.call(lib.arcread_checker_check, self._handle, tracker._pointer)
        line = json.loads(_c.text(lib.arcread_checker_to_json, self._handle))
        failures = tuple(_failure_of(failure, line, tracker) for failure in line["failures"])
        action = as_action(line["action"]) if "action" in line else None
        return Verdicts(line["source"], line["index"], action, line["verdicts"], line["reasons"], failures)

    def failures(self) -> str:
        return _c.text(lib.arcread_checker_failures, self._handle)

    def summary(self) -> str:
        return _c.text(lib.arcread_checker_summary, self._handle)


def _answer(answers: dict[str, tuple[int, bytes, bytes]], name: str, _user: int, _step: int, finding: Any) -> int:
    truth, finding.contents.expected, finding.contents.seen = answers[name]
    return truth


def _failure_of(failure: Any, line: Any, tracker: Tracker) -> Failure:
    assert tracker.transition
    cells = frozenset(map(Cell._make, failure["cells"]))
    place = line["source"], line["index"]
    return Failure(failure["rule"], *place, failure["expected"], failure["seen"], cells, tracker.transition)


def _sort_rules(rules: object) -> tuple[int, list[Rule]]:
    found = list(gather(rules))
    sets = [name for name in found if isinstance(name, str)]
    if not found:
        raise UsageError("there are no rules to check")
    if len(sets) > 1 or (sets and sets[0] not in _RULE_SETS):
        raise UsageError(f'rules takes one built-in set, "exact" or "published", not {", ".join(map(repr, sets))}')
    return _RULE_SETS.index(sets[0]) if sets else _NO_RULE_SET, [rule for rule in found if isinstance(rule, Rule)]


def check(recording: object, rules: object = "exact", *, infer_actions: bool = False) -> Report:
    """Gives each rule's verdict on each step of a recording. It takes what `readings` does.

    `rules` is "exact" or "published"; a module or class with `scope_` and `assert_`; a pair of such
    functions; a lone assertion; a dictionary of any of those by name; or a list of them.
    """
    rule_set, own_rules = _sort_rules(rules)
    tracker = Tracker(infer_actions=infer_actions)
    checker: _Checker | None = None
    steps: list[Verdicts] = []
    text: list[str] = []
    readable = True
    for reading in follow(recording, tracker):
        readable = readable and reading.status not in ("partial", "unknown")
        if checker and reading._info.begins_run:
            text.append(checker.summary())
            checker = None
        if tracker._pointer:
            checker = checker or _Checker(rule_set, own_rules)
            steps.append(checker.check(tracker))
            text.append(checker.failures())
    if checker:
        text.append(checker.summary())
    if not steps:
        warn("nothing to check: a transition needs two steps")
    elif not infer_actions and all(step.action is None for step in steps):
        warn("the actions are unknown, so only rules that need none are checked; infer_actions=True recovers them")
    failures = tuple(failure for step in steps for failure in step.failures)
    return Report(readable and not failures, failures, tuple(steps), "".join(text))
