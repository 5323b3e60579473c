"""The standard palette, for making pictures of grids."""

import numpy as np
from clitools import ROOT

_LINES = (ROOT / "palettes" / "standard.txt").read_text().splitlines()
RGB = np.array([list(bytes.fromhex(line.split()[1])) for line in _LINES if line[:1].isdigit()], np.uint8)
