set_option autoImplicit false
set_option maxRecDepth 100000
set_option maxHeartbeats 0
-- Check one theorem at a time, so that memory does not grow with the number of processors.
set_option Elab.async false
-- Skip work that no proof here needs.
set_option linter.unusedVariables false
set_option genSizeOfSpec false
set_option compiler.extract_closed false

/-! # Pixels -/

/-- A screen as one number of 4,096 hex digits. Each digit is a pixel's colour, in reading order; the
literals below have `_` between rows. So pixel `y, x` is digit `x` of group `y`, both counted from 0. -/
abbrev Grid := Nat

/-- A set of pixels: a grid with 1 at those pixels and 0 elsewhere. `|||` is union, `&&&` intersection. -/
abbrev Area := Nat

abbrev Color := Nat

namespace Color
def white : Color := 0
def paleGrey : Color := 1
def lightGrey : Color := 2
def grey : Color := 3
def darkGrey : Color := 4
def black : Color := 5
def magenta : Color := 6
def pink : Color := 7
def red : Color := 8
def blue : Color := 9
def lightBlue : Color := 10
def yellow : Color := 11
def orange : Color := 12
def maroon : Color := 13
def green : Color := 14
def purple : Color := 15
end Color

/-- `count` ones, `gap` bits apart. -/
def ones (gap count : Nat) : Nat := (1 <<< (gap * count) - 1) / (1 <<< gap - 1)

namespace Area

/-- The rows from `top` up to `bottom`, and the columns from `left` up to `right`, cut off at the edges. -/
def between (top bottom left right : Nat) : Area :=
  (ones 256 ((64 - top) - (64 - bottom)) * ones 4 ((64 - left) - (64 - right)))
    <<< (256 * (64 - bottom) + 4 * (64 - right))

def box (y x height width : Nat) : Area := between y (y + height) x (x + width)

def screen : Area := box 0 0 64 64

def pixel (y x : Nat) : Area := box y x 1 1

def minus (a b : Area) : Area := a ^^^ (a &&& b)

def meets (a b : Area) : Bool := !Nat.beq (a &&& b) 0

def union {α : Type} (things : List α) (area : α → Area) : Area :=
  things.foldr (fun thing rest => area thing ||| rest) 0

end Area

def Grid.paint (g : Grid) (color : Color) (area : Area) : Grid := g - (g &&& 15 * area) + color * area

def Grid.filled (color : Color) : Grid := color * Area.screen

/-- The budget band on the last row: `length` pixels of one colour, then another. -/
def Grid.band (g : Grid) (length : Nat) (first rest : Color) : Grid :=
  (g.paint rest (.box 63 0 1 64)).paint first (.box 63 0 1 length)

/-! # Cells -/

inductive Dir | up | down | left | right
  deriving DecidableEq

structure Cell where
  row : Nat
  col : Nat
  deriving DecidableEq

/-- The neighbouring cell; at the top or the left edge, the cell itself. -/
def Cell.next (c : Cell) : Dir → Cell
  | .up => ⟨c.row - 1, c.col⟩
  | .down => ⟨c.row + 1, c.col⟩
  | .left => ⟨c.row, c.col - 1⟩
  | .right => ⟨c.row, c.col + 1⟩
