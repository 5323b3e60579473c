"""Has the Python package use the library beside the command under test. In CI, a skipped test fails the run."""

import os
from pathlib import Path

import pytest
from clitools import ARCREAD

os.environ["ARCREAD_LIBRARY"] = str(Path(ARCREAD).with_name("libarcread.so"))


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter.stats.get("skipped"):
        reporter.write_line("\nNo test may be skipped in CI.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
