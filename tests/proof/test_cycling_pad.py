"""The Lean model follows dc22's cycling pad, whose phase depends on its past."""

from pathlib import Path

from leantools import THEOREMS, assert_proves, proof_of

# From the middle of the published last level. At its last step the pad swaps phase while it has pair 3.
RECORDING = Path(__file__).with_name("cycling-pad.jsonl.gz")


def test_a_swap_that_rests_on_an_unrecorded_past_is_proved(tmp_path):
    counts = assert_proves(proof_of(RECORDING), tmp_path, THEOREMS).counts()
    assert (counts["pads_swap"], counts["icon_cycles_pad"]) == (3, 2)
