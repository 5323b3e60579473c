/-! # dc22: the rules

They speak of recorded states alone: none of them calls `step`. -/

/-- The open cell that a key leads to. -/
def entered (t : Transition World) : Option Cell :=
  match t.action with
  | .key way => (some (t.before.world.me.next way)).filter t.before.world.isOpen
  | _ => none

def isKey (t : Transition World) : Bool := t.within && t.action matches .key _

/-- The effect of the card that was clicked. -/
def clicked (t : Transition World) : Option Effect :=
  match t.action with
  | .click x y => bif t.played then t.before.world.effectAt ⟨y, x⟩ else none
  | _ => none

/-- The record shows a fall: by its cost, or by the hole that it left. -/
def fell (t : Transition World) : Bool :=
  t.after.world.fallen || t.after.world.left + fallCost == t.before.world.left

/-- The same effect, unless a fall undid it. -/
def worked (t : Transition World) : Option Effect :=
  (clicked t).filter fun _ => t.after.world.fallen || !fell t

def touched (t : Transition World) : List Icon :=
  (entered t).elim [] fun c => t.before.world.items.icons.filter (·.touches c)

/-- A rule about the map before and after a card that `picks` chooses. -/
def cardRule (name : String) (picks : World → Effect → Bool) (effect : Board → Effect → Map → Map → Bool) :
    Rule World where
  name
  condition t := (worked t).any (picks t.before.world)
  effect t := (worked t).all fun e => effect t.before.world.board e t.before.world.map t.after.world.map

def walkingRules : List (Rule World) := [
  { name := "player_moves"
    condition := fun t => isKey t && (entered t).isSome
    effect := fun t => some t.after.world.me = entered t },
  { name := "closed_cell_blocks"
    condition := fun t => isKey t && (entered t).isNone
    effect := fun t => t.after.world.me = t.before.world.me },
  { name := "move_keeps_map"
    condition := isKey
    effect := fun t => t.after.world.map = t.before.world.map },
  { name := "pickup"
    condition := fun t => isKey t && !(touched t).isEmpty
    effect := fun t => (touched t).all fun icon =>
      icon ∉ t.after.world.items.icons && icon.card.any (· ∈ t.after.world.items.cards) },
  { name := "reach_goal"
    condition := fun t => t.played
    effect := fun t => t.clears = (entered t).any (t.before.world.board.goal = some ·) }]

def cardRules : List (Rule World) := [
  cardRule "phase_flip" (fun _ e => e matches .flipBlue | .flipPurple) fun _ e m next =>
    next = if e = .flipBlue then { m with blue := m.blue.flip } else { m with purple := m.purple.flip },
  cardRule "red_hubs_turn" (fun _ e => e matches .turnRed) fun _ _ m next =>
    next = { m with redHubs := m.redHubs.map Hub.turn },
  cardRule "pink_hubs_turn" (fun w e => e matches .turnPink && (w.map.pinkHubs ≠ [] || w.map.crane.hub.isSome))
    fun _ _ m next => next.pinkHubs = m.pinkHubs.map Hub.turn ∧ next.crane.hub = m.crane.hub.map Hub.turn,
  cardRule "pads_swap" (fun w e => e matches .turnPink && w.map.pads ≠ []) fun b _ m next =>
    next.pads = m.pads.map (Pad.swap b.cycling m),
  cardRule "bars_shift" (fun _ e => e matches .shiftBars) fun _ _ m next =>
    next = { m with bars := m.bars.map Bar.shift },
  cardRule "bands_notch" (fun _ e => e matches .notchBands) fun _ _ m next =>
    next = { m with bands := m.bands.map Band.step },
  cardRule "icon_cycles_pad" (fun _ e => e matches .cyclePad) fun b _ m next =>
    next = { m with pads := m.pads.map (Pad.cycle b.cycling), past := m.pastAfterCycle b.cycling },
  cardRule "claw_moves" (fun | w, .move way => w.map.crane.canMove w.board way | _, _ => false)
    (fun | _, .move way, m, next => next = { m with crane := m.crane.move way } | _, _, _, _ => false),
  cardRule "claw_bumps" (fun | w, .move way => !w.map.crane.canMove w.board way | _, _ => false)
    fun _ _ m next => next = m,
  cardRule "grip_closes" (fun w e => e matches .grip && w.map.crane.atLoad) fun _ _ _ next => next.crane.holds,
  cardRule "grip_misses" (fun w e => e matches .grip && !w.map.crane.atLoad) fun _ _ m next => next = m]

def teleports (t : Transition World) : Option Pad :=
  bif worked t matches some .turnPink then partner t.before.world.map.pads t.before.world.me else none

def clickRules : List (Rule World) := [
  { name := "click_nothing"
    condition := fun t => t.action matches .click .. && t.played && (clicked t).isNone
    effect := fun t => t.after.world = { t.before.world with left := t.after.world.left } },
  { name := "teleport"
    condition := fun t => (teleports t).isSome
    effect := fun t => some t.after.world.me = (teleports t).map (·.cell) },
  { name := "click_keeps_player"
    condition := fun t => (clicked t).isSome && (teleports t).isNone
    effect := fun t => t.after.world.me = t.before.world.me },
  { name := "falls_iff_no_ground"
    condition := fun t => (clicked t).isSome
    effect := fun t => fell t = (clicked t).any fun e => !(t.before.world.press e).hasFooting },
  { name := "fall_undoes"
    condition := fun t => (clicked t).isSome && (worked t).isNone
    effect := fun t => t.after.world = { t.before.world with left := t.after.world.left } }]

def costOf (t : Transition World) : Nat :=
  match t.action, clicked t with
  | _, some effect => bif fell t then fallCost else t.before.world.cost effect
  | .click x y, none => t.before.world.missCost ⟨y, x⟩
  | _, none => 1

def levelRules : List (Rule World) := [
  { name := "budget_drains"
    condition := fun t => t.within && !t.clears
    effect := fun t => t.after.world.left = t.before.world.left - costOf t },
  { name := "budget_refills"
    condition := fun t => t.action.isReset || t.after.level != t.before.level
    effect := fun t => t.after.world.left = t.after.world.budget },
  { name := "game_over_iff"
    condition := fun t => t.within
    effect := fun t => (t.after.status matches .lost) = (t.after.world.left == 0) },
  { name := "board_static"
    condition := fun t => t.within
    effect := fun t => t.after.world.board = t.before.world.board ∧ t.after.world.budget = t.before.world.budget }]

def gameRules : List (Rule World) := walkingRules ++ cardRules ++ clickRules ++ levelRules
