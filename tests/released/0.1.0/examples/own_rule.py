"""Checks a guess about tu93 against a recording, and shows the first step that refutes it."""

import sys

import arcread
from arcread import Action, Context, tu93


class SentriesStandStill:
    @staticmethod
    def scope_(prev: tu93.State, action: Action, nxt: tu93.State, ctx: Context) -> str | None:
        if ctx["mark"] != "walk":
            return "no ordinary step"
        return None if prev.sentries else "no sentry"

    @staticmethod
    def assert_(prev: tu93.State, action: Action, nxt: tu93.State, ctx: Context) -> str:
        """Every sentry stays in its cell."""
        stayed = {sentry.cell for sentry in prev.sentries} == {sentry.cell for sentry in nxt.sentries}
        return "TRUE" if stayed else "FALSE"


if len(sys.argv) != 2:
    sys.exit("usage: own_rule.py RECORDING")

report = arcread.check(sys.argv[1], rules=SentriesStandStill)
if report.failures:
    first = report.failures[0]
    print(f"{first.rule} is FALSE at step {first.index} ({first.transition.action}): {first.seen}")
else:
    print("The guess holds in this recording.")
