/-!
A proof of one recording, written by `arcread lean`. Check it with `lean FILE`; it needs no library.

The file has three parts: a model of the game, the recording (search for "# The recording"), and the theorems
`readings`, `consistent`, `faithful` and `L0_winnable`, `L1_winnable`, ... at the end.
-/
