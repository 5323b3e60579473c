/-! # tu93: the world -/

/-- A set of cells: 11 rows of 11 binary digits, in reading order. -/
abbrev CellSet := Nat

def CellSet.has (set : CellSet) (c : Cell) : Bool :=
  Nat.ble c.row 10 && Nat.ble c.col 10 && Nat.beq (set >>> (120 - 11 * c.row - c.col) % 2) 1

structure Board where
  /-- The first pixel of cell 0, 0. -/
  (top left : Nat)
  cells : CellSet
  /-- The cells with a bridge to the right. -/
  across : CellSet
  /-- The cells with a bridge downwards. -/
  down : CellSet
  deriving DecidableEq

def Board.linked (b : Board) (c : Cell) : Dir → Bool
  | .right => b.across.has c
  | .down => b.down.has c
  | .left => Nat.ble 1 c.col && b.across.has (c.next .left)
  | .up => Nat.ble 1 c.row && b.down.has (c.next .up)

structure Player where
  cell : Cell
  facing : Dir
  deriving DecidableEq

/-- A lookalike is a blue block that is not the player. It never moves. -/
inductive Kind | lookalike | chaser | sentry | patrol
  deriving DecidableEq

structure Guard where
  kind : Kind
  cell : Cell
  facing : Dir
  alert : Bool
  deriving DecidableEq

structure World where
  board : Board
  /-- `none` if the recording never shows it. -/
  goal : Option Cell
  /-- `none` once dead. -/
  player : Option Player
  /-- Covered ones too, in the order of `Guard.rank`. -/
  guards : List Guard
  /-- Key presses: those left, and those that the level began with. -/
  (left budget : Nat)
  deriving DecidableEq

/-! # tu93: drawing -/

/-- Pieces are drawn in the order goal, guards, player. The game's own order varies, so a look names the
pieces that show although a later one shares their cell; a guard by its place in the list, from 0. -/
inductive OnTop | goal | guard (place : Nat)

abbrev Look := List OnTop

/-- The 3x3 block that lies `dy, dx` pixels from a cell's. -/
def Board.block (b : Board) (dy dx : Nat) (c : Cell) : Area :=
  .box (b.top + 6 * c.row + dy) (b.left + 6 * c.col + dx) 3 3

def Board.blocks (b : Board) (dy dx : Nat) (set : CellSet) : Area :=
  .union (List.range 11) fun row => .union (List.range 11) fun col =>
    bif set.has ⟨row, col⟩ then b.block dy dx ⟨row, col⟩ else 0

def Board.draw (b : Board) : Grid :=
  Grid.filled .black
    |>.paint .white (b.blocks 0 0 b.cells)
    |>.paint .lightGrey (b.blocks 0 3 b.across ||| b.blocks 3 0 b.down)

/-- A piece fills its cell, but for a mark in the middle of the side that it faces. -/
def Board.drawPiece (b : Board) (g : Grid) (body mark : Color) (c : Cell) (facing : Dir) : Grid :=
  let spot := Cell.next ⟨b.top + 6 * c.row + 1, b.left + 6 * c.col + 1⟩ facing
  (g.paint body (b.block 0 0 c)).paint mark (.pixel spot.row spot.col)

def Board.drawGuard (b : Board) (g : Grid) : Guard → Grid
  | ⟨.lookalike, c, facing, _⟩ => b.drawPiece g .blue .darkGrey c facing
  | ⟨.chaser, c, facing, alert⟩ => b.drawPiece g .maroon (bif alert then .yellow else .purple) c facing
  | ⟨.sentry, c, facing, alert⟩ => b.drawPiece g .red (bif alert then .yellow else .purple) c facing
  | ⟨.patrol, c, facing, _⟩ => b.drawPiece g .orange .purple c facing

def Board.drawGoal (b : Board) (g : Grid) : Option Cell → Grid
  | some c => g.paint .green (b.block 0 0 c)
  | none => g

def Board.drawPlayer (b : Board) (g : Grid) : Option Player → Grid
  | some ⟨c, facing⟩ => b.drawPiece g .blue .darkGrey c facing
  | none => g

/-- The band shows the share of the budget that is left, to the nearest pixel. -/
def hud (left budget : Nat) : Nat := (128 * left + budget) / (2 * budget)

def draw : World → Look → Grid
  | ⟨b, goal, player, guards, left, budget⟩, look =>
    let pieces := guards.foldl b.drawGuard (b.drawGoal b.draw goal)
    let settled := look.foldl (init := pieces) fun
      | g, .goal => b.drawGoal g goal
      | g, .guard place => guards[place]?.elim g (b.drawGuard g)
    (b.drawPlayer settled player).band (hud left budget) .magenta .white

/-! # tu93: a key press -/

def Dir.reverse : Dir → Dir
  | .up => .down
  | .down => .up
  | .left => .right
  | .right => .left

/-- Whether `c` is exactly `n` cells straight ahead of the guard. -/
def Guard.sees (g : Guard) (n : Nat) (c : Cell) : Bool :=
  match g.facing with
  | .up => Nat.beq (c.row + n) g.cell.row && Nat.beq c.col g.cell.col
  | .down => Nat.beq c.row (g.cell.row + n) && Nat.beq c.col g.cell.col
  | .left => Nat.beq c.row g.cell.row && Nat.beq (c.col + n) g.cell.col
  | .right => Nat.beq c.row g.cell.row && Nat.beq c.col (g.cell.col + n)

def Guard.ahead (g : Guard) : Cell := g.cell.next g.facing

/-- What a guard does when the player, who stood as `was`, has moved to `target`. A chaser turns the way of the
player's previous move, unless it had the player two cells ahead, as it has on waking. -/
def Guard.answer (b : Board) (was : Player) (target : Cell) (g : Guard) : Guard :=
  match g.kind with
  | .lookalike => g
  | .sentry => bif g.sees 1 target then { g with cell := g.ahead, alert := true } else g
  | .patrol =>
    { g with cell := g.ahead, facing := bif b.linked g.ahead g.facing then g.facing else g.facing.reverse }
  | .chaser =>
    bif g.alert then { g with cell := g.ahead, facing := bif g.sees 2 was.cell then g.facing else was.facing }
    else g

def Guard.wake (target : Cell) (g : Guard) : Guard :=
  bif g.kind matches .chaser && g.sees 2 target then { g with alert := true } else g

def Guard.rank (g : Guard) : Nat :=
  (((g.kind.ctorIdx * 16 + g.cell.row) * 16 + g.cell.col) * 4 + g.facing.ctorIdx) * 2 + g.alert.toNat

def Guard.insert (g : Guard) : List Guard → List Guard
  | [] => [g]
  | h :: rest => bif Nat.ble g.rank h.rank then g :: h :: rest else h :: g.insert rest

def sorted (guards : List Guard) : List Guard := guards.foldr Guard.insert []

/-- The player crosses a bridge and tramples every guard there; the others answer. -/
def World.move (w : World) (was : Player) (way : Dir) : World :=
  let target := was.cell.next way
  let answered := (w.guards.filter (·.cell ≠ target)).map (Guard.answer w.board was target)
  bif answered.any (·.cell = target) then { w with player := none, guards := sorted answered }
  else { w with player := some ⟨target, way⟩, guards := sorted (answered.map (Guard.wake target)) }

def World.press (w : World) (way : Dir) : World :=
  match w.player with
  | some p => bif w.board.linked p.cell way then w.move p way else w
  | none => w

def step (w : World) : Action → World
  | .key way => { w.press way with left := w.left - 1 }
  | _ => w

def outcome (w : World) : Outcome :=
  match w.player with
  | none => .lost
  | some p => if w.goal = some p.cell then .cleared else if w.left = 0 then .lost else .continues

def game : Game World Look := { draw, step, outcome }
