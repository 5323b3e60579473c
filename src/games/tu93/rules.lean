/-! # tu93: the rules

They speak of recorded states alone: none of them calls `step`. -/

/-- The player, as it stood, crossing a bridge. -/
structure Crossing where
  was : Player
  way : Dir
  target : Cell

def crossing (t : Transition World) : Option Crossing :=
  match t.action, t.before.world.player with
  | .key way, some p => bif t.before.world.board.linked p.cell way then some ⟨p, way, p.cell.next way⟩ else none
  | _, _ => none

def isKey (t : Transition World) : Bool := t.action matches .key _

/-- The guard is not trampled, and then comes onto the player's new cell. -/
def Guard.catches (g : Guard) (c : Crossing) : Bool :=
  g.sees 1 c.target && match g.kind with
    | .sentry | .patrol => true
    | .chaser => g.alert
    | .lookalike => false

def caught (t : Transition World) : Bool :=
  (crossing t).any fun c => t.before.world.guards.any (·.catches c)

def arrives (t : Transition World) : Bool :=
  (crossing t).any (fun c => t.before.world.goal = some c.target) && !caught t

/-- When the player crosses a bridge, each guard of this kind that is not trampled and that `picks` chooses
is found afterwards as `becomes` says. -/
def guardRule (name : String) (kind : Kind) (picks : Transition World → Crossing → Guard → Bool)
    (becomes : Crossing → Guard → Guard) : Rule World :=
  let chosen (t : Transition World) (c : Crossing) :=
    t.before.world.guards.filter fun g => g.kind = kind && picks t c g && g.cell ≠ c.target
  { name
    condition := fun t => t.within && (crossing t).any fun c => !(chosen t c).isEmpty
    effect := fun t => (crossing t).all fun c => (chosen t c).all fun g => becomes c g ∈ t.after.world.guards }

def trampled (t : Transition World) : Nat :=
  (crossing t).elim 0 fun c => t.before.world.guards.countP (·.cell = c.target)

def gameRules : List (Rule World) := [
  { name := "player_moves"
    condition := fun t => t.within && (crossing t).isSome && !caught t
    effect := fun t => t.after.world.player = (crossing t).map fun c => ⟨c.target, c.way⟩ },
  { name := "no_bridge_no_move"
    condition := fun t => t.within && (crossing t).isNone
    effect := fun t =>
      t.after.world.player = t.before.world.player ∧ t.after.world.guards = t.before.world.guards },
  { name := "guard_kills"
    condition := fun t => t.played && caught t
    effect := fun t => t.after.world.player = none },
  { name := "player_tramples"
    condition := fun t => t.within && trampled t != 0
    effect := fun t => t.after.world.guards.length + trampled t = t.before.world.guards.length },
  { name := "nothing_appears"
    condition := fun t => t.within && trampled t == 0
    effect := fun t => t.after.world.guards.map (·.kind) = t.before.world.guards.map (·.kind) },
  guardRule "lookalike_stays" .lookalike (fun _ _ _ => true) (fun _ g => g),
  guardRule "sentry_holds" .sentry (fun _ c g => !g.sees 1 c.target) (fun _ g => g),
  guardRule "sentry_lunges" .sentry (fun _ c g => g.sees 1 c.target)
    (fun c g => { g with cell := c.target, alert := true }),
  guardRule "patrol_walks" .patrol (fun t _ g => t.before.world.board.linked g.ahead g.facing)
    (fun _ g => { g with cell := g.ahead }),
  guardRule "patrol_turns" .patrol (fun t _ g => !t.before.world.board.linked g.ahead g.facing)
    (fun _ g => { g with cell := g.ahead, facing := g.facing.reverse }),
  guardRule "chaser_sleeps" .chaser (fun t c g => !g.alert && (!g.sees 2 c.target || caught t)) (fun _ g => g),
  guardRule "chaser_wakes" .chaser (fun t c g => !g.alert && g.sees 2 c.target && !caught t)
    (fun _ g => { g with alert := true }),
  guardRule "chaser_steps" .chaser (fun _ _ g => g.alert)
    (fun c g => { g with cell := g.ahead, facing := bif g.sees 2 c.was.cell then g.facing else c.was.facing }),
  { name := "reach_target"
    condition := fun t => t.played
    effect := fun t => t.clears = arrives t },
  { name := "game_over_iff"
    condition := fun t => t.played && isKey t
    effect := fun t => (t.after.status matches .lost) = (caught t || t.before.world.left == 1 && !arrives t) },
  { name := "hud_drains"
    condition := fun t => t.within && isKey t
    effect := fun t => t.after.world.left + 1 = t.before.world.left },
  { name := "hud_refills"
    condition := fun t => t.action.isReset || t.after.level != t.before.level
    effect := fun t => t.after.world.left = t.after.world.budget },
  { name := "board_static"
    condition := fun t => t.within
    effect := fun ⟨⟨_, _, w⟩, _, ⟨_, _, next⟩⟩ =>
      next.board = w.board ∧ next.goal = w.goal ∧ next.budget = w.budget }]
