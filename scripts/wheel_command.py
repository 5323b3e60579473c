#!python
"""The wheel's `arcread` command. It starts the program, which lies beside the package and its libraries."""

import importlib.util
import os
import sys

package = importlib.util.find_spec("arcread")
if not package or not package.origin:
    sys.exit("arcread: its Python package is not on this interpreter's path")
os.execv(os.path.join(os.path.dirname(package.origin), "..", "arcread.scripts", "arcread"), sys.argv)
