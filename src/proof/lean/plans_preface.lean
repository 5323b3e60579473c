/-!
Proofs of what `arcread solve` found. Check them with `lean FILE`; it needs no library.

A model of the game comes first. At the end, each level has its first world, `L0_start` and so on, and a
theorem `L0_winnable` or `L0_unwinnable`. They are about those worlds: no pixels are checked here.
-/
