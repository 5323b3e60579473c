/-! # The recording

Each step is named by its index in the recording, and takes two lines:

    def step7 : Step World Look := ⟨7, action, ⟨level, status, world⟩, look,
      some 0x...⟩

The first has the action and the state that it led to; `structure World` above gives the order of a world's
fields. Parts of a world that recur are defined once, just before their first use. The first step's action led
from nothing that was recorded, so it is not used.

The second has the recorded grid: 64 groups of 64 hex digits with `_` between them, one group for each row from
the top and one digit for each pixel from the left.

Change a pixel or a state, or an action to one with another result, and Lean names the step and rejects the file.
-/

-- Every numeral from here on is a plain natural number, which spares a search for each.
local macro_rules | `($n:num) => `(nat_lit $n)
