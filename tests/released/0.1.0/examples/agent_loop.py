"""An agent's loop, with a recording standing in for the game: track each frame, and look one step ahead."""

import gzip
import json
import sys

import arcread

if len(sys.argv) != 2:
    sys.exit("usage: agent_loop.py RECORDING.jsonl.gz")

tracker = arcread.Tracker()
with gzip.open(sys.argv[1]) as lines:
    for line in lines:
        frame = json.loads(line)["data"]  # a live agent has the toolkit's frame object here
        reading = tracker.feed(frame)
        if reading.status != "exact" or reading.state is None or reading.game_state != "NOT_FINISHED":
            continue
        for action in arcread.actions(reading.state):
            outcome = arcread.step(reading.state, action).outcome
            if outcome in ("cleared", "lost"):
                print(f"step {reading.index}: after {action}, level {reading.level} is {outcome}")
