/-! # Games -/

inductive Action
  | key (way : Dir)
  | click (x y : Nat)
  /-- RESET, which began the level again. -/
  | reset
  /-- RESET, which began the whole game again. -/
  | restart
  /-- An action that the game does not offer. -/
  | other (id : Nat)
  deriving DecidableEq

inductive Outcome | continues | cleared | lost
  deriving DecidableEq

/-- A `World` is all that there is to a level at one moment, covered things too. A `Look` settles what a world
leaves open about its picture, and has no bearing on play. -/
structure Game (World Look : Type) where
  draw : World → Look → Grid
  step : World → Action → World
  outcome : World → Outcome

section
variable {World Look : Type}

/-- The level goes on until the last of these actions, which clears it. -/
def Game.Wins (game : Game World Look) : World → List Action → Prop
  | w, [] => game.outcome w = .cleared
  | w, a :: rest => game.outcome w = .continues ∧ game.Wins (game.step w a) rest

def Winnable (game : Game World Look) (w : World) : Prop := ∃ plan, game.Wins w plan

theorem winnable_at_once {game : Game World Look} {w : World} (h : game.outcome w = .cleared) : Winnable game w :=
  ⟨[], h⟩

/-- What stays true under every action, and is never true of a cleared level, rules out a win. -/
theorem not_winnable_of_invariant {game : Game World Look} (P : World → Prop)
    (kept : ∀ w a, P w → P (game.step w a)) (short : ∀ w, P w → game.outcome w ≠ .cleared)
    {w : World} (h : P w) : ¬ Winnable game w := by
  intro ⟨plan, wins⟩
  induction plan generalizing w with
  | nil => exact short w h wins
  | cons a rest ih => exact ih (kept w a h) wins.2

variable [DecidableEq World]

/-- Checks a plan given with the world after each action but the last, so that no step waits on another. -/
def Game.leads (game : Game World Look) (last : Action) : World → List (Action × World) → Bool
  | w, [] => game.outcome w = .continues ∧ game.outcome (game.step w last) = .cleared
  | w, (a, next) :: rest => (game.outcome w = .continues ∧ game.step w a = next) && game.leads last next rest

theorem winnable_by {game : Game World Look} {w : World} (path : List (Action × World)) (last : Action)
    (h : game.leads last w path = true) : Winnable game w := by
  induction path generalizing w with
  | nil => exact ⟨[last], by simpa [Game.leads, Game.Wins] using h⟩
  | cons move rest ih =>
    simp only [Game.leads, Bool.and_eq_true, decide_eq_true_eq] at h
    obtain ⟨plan, wins⟩ := ih h.2
    exact ⟨move.1 :: plan, h.1.1, h.1.2 ▸ wins⟩

end

/-! # Records -/

/-- What the recording says of the game: NOT_FINISHED, WIN or GAME_OVER. -/
inductive Status | playing | won | lost
  deriving DecidableEq

structure Moment (World : Type) where
  level : Nat
  status : Status
  world : World
  deriving DecidableEq

/-- One step of a recording: its action, what that led to, and its last grid. Only a step after the game has
ended can lack a grid. -/
structure Step (World Look : Type) where
  index : Nat
  action : Action
  moment : Moment World
  look : Look
  grid : Option Grid

structure Transition (World : Type) where
  before : Moment World
  action : Action
  after : Moment World

/-- Wherever its condition holds, a rule promises its effect. -/
structure Rule (World : Type) where
  name : String
  condition : Transition World → Bool
  effect : Transition World → Bool

/-- The first world of each level whose start was recorded. -/
abbrev Starts (World : Type) := List (Nat × World)

section
variable {World Look : Type}

def Action.isReset : Action → Bool
  | .reset | .restart => true
  | _ => false

/-- The action was played in a level that was going on. -/
def Transition.played (t : Transition World) : Bool := t.before.status matches .playing && !t.action.isReset

/-- It was played, and the screen after it shows the same level. -/
def Transition.within (t : Transition World) : Bool := t.played && Nat.beq t.after.level t.before.level

/-- The record has the level cleared. -/
def Transition.clears (t : Transition World) : Bool :=
  t.after.level == t.before.level + 1 || t.after.status matches .won

/-- The transitions from the moment `m` through some steps. -/
def transitions (m : Moment World) : List (Step World Look) → List (Transition World)
  | [] => []
  | s :: rest => ⟨m, s.action, s.moment⟩ :: transitions s.moment rest

def lastMoment (m : Moment World) : List (Step World Look) → Moment World
  | [] => m
  | s :: rest => lastMoment s.moment rest

def Starts.begin (starts : Starts World) (level : Nat) : Option (Moment World) :=
  (starts.lookup level).map fun w => ⟨level, .playing, w⟩

variable [DecidableEq World]

/-- The rules of every game. -/
def commonRules (starts : Starts World) : List (Rule World) := [
  { name := "reset_to_start"
    condition := fun t => t.action.isReset
    effect := fun t => starts.begin (if t.action = .reset then t.before.level else 0) = some t.after },
  { name := "ended_stays"
    condition := fun t => !t.played && !t.action.isReset
    effect := fun t => t.after = t.before }]

/-- What an action does to a whole game. The whole game restarts only after a win or from the start of a
level. Clearing a level leads to the next or, if the recording shows no next level, wins. -/
def Game.advance (game : Game World Look) (starts : Starts World) (m : Moment World) :
    Action → Option (Moment World)
  | .reset => starts.begin m.level
  | .restart => if m.status = .won ∨ starts.begin m.level = some m then starts.begin 0 else none
  | action =>
    if m.status ≠ .playing then some m else
    let next := game.step m.world action
    match game.outcome next with
    | .continues => some ⟨m.level, .playing, next⟩
    | .lost => some ⟨m.level, .lost, next⟩
    | .cleared => some ((starts.begin (m.level + 1)).getD ⟨m.level, .won, next⟩)

/-- The moments that some actions lead through, each computed from the one computed before. -/
def Game.replay (game : Game World Look) (starts : Starts World) (m : Moment World) :
    List Action → List (Moment World)
  | [] => []
  | action :: rest =>
    match game.advance starts m action with
    | some next => next :: game.replay starts next rest
    | none => []

/-! # Checking a record in parts

The kernel keeps all that it computes until a theorem is done, so a record is checked a part at a time. -/

def Game.draws (game : Game World Look) (s : Step World Look) : Bool :=
  match s.grid with
  | some grid => Nat.beq (game.draw s.moment.world s.look) grid
  | none => true

def Rule.holds (rule : Rule World) (t : Transition World) : Bool :=
  match rule.condition t with
  | true => rule.effect t
  | false => true

def obeys (rules : List (Rule World)) (t : Transition World) : Bool := rules.all (·.holds t)

def Game.explains (game : Game World Look) (starts : Starts World) (t : Transition World) : Bool :=
  game.advance starts t.before t.action = some t.after

def EveryStep (test : Step World Look → Bool) : List (List (Step World Look)) → Prop
  | [] => True
  | part :: rest => part.all test = true ∧ EveryStep test rest

def EveryTransition (test : Transition World → Bool) (m : Moment World) : List (List (Step World Look)) → Prop
  | [] => True
  | part :: rest => (transitions m part).all test = true ∧ EveryTransition test (lastMoment m part) rest

omit [DecidableEq World] in
theorem EveryStep.all {test : Step World Look → Bool} {parts} (h : EveryStep test parts) :
    parts.flatten.all test = true := by
  induction parts with
  | nil => rfl
  | cons part rest ih => rw [List.flatten_cons, List.all_append, h.1, ih h.2]; rfl

omit [DecidableEq World] in
theorem transitions_append (m : Moment World) (a b : List (Step World Look)) :
    transitions m (a ++ b) = transitions m a ++ transitions (lastMoment m a) b := by
  induction a generalizing m <;> simp [transitions, lastMoment, *]

omit [DecidableEq World] in
theorem EveryTransition.all {test} {m : Moment World} {parts : List (List (Step World Look))}
    (h : EveryTransition test m parts) : (transitions m parts.flatten).all test = true := by
  induction parts generalizing m with
  | nil => rfl
  | cons part rest ih => rw [List.flatten_cons, transitions_append, List.all_append, h.1, ih h.2]; rfl

omit [DecidableEq World] in
theorem readings_by {game : Game World Look} {first parts} (h : EveryStep game.draws ([first] :: parts)) :
    ∀ s ∈ first :: parts.flatten, ∀ grid, s.grid = some grid → game.draw s.moment.world s.look = grid := by
  intro s mem grid has
  simpa [Game.draws, has] using List.all_eq_true.mp h.all s mem

omit [DecidableEq World] in
theorem consistent_by {rules} {m : Moment World} {parts : List (List (Step World Look))}
    (h : EveryTransition (obeys rules) m parts) :
    ∀ t ∈ transitions m parts.flatten, ∀ rule ∈ rules, rule.condition t = true → rule.effect t = true := by
  intro t mem rule named met
  simpa [Rule.holds, met] using List.all_eq_true.mp (List.all_eq_true.mp h.all t mem) rule named

theorem replay_eq {game : Game World Look} {starts m} {steps : List (Step World Look)}
    (h : (transitions m steps).all (game.explains starts) = true) :
    game.replay starts m (steps.map (·.action)) = steps.map (·.moment) := by
  induction steps generalizing m with
  | nil => rfl
  | cons s rest ih =>
    simp only [transitions, List.all_cons, Bool.and_eq_true, Game.explains, decide_eq_true_eq] at h
    simp only [List.map_cons, Game.replay, h.1, ih h.2]

/-- The level and the status at the end of a run that begins at `m`. -/
def ending (m : Moment World) (later : List (Moment World)) : Nat × Status :=
  ((later.getLastD m).level, (later.getLastD m).status)

theorem faithful_by {game : Game World Look} {starts m} {parts : List (List (Step World Look))} {last}
    (h : EveryTransition (game.explains starts) m parts)
    (ends : ending m (parts.flatten.map (·.moment)) = last) :
    let run := game.replay starts m (parts.flatten.map (·.action))
    run = parts.flatten.map (·.moment) ∧ ending m run = last := by
  simp only [replay_eq h.all, ends, and_self]

/-- The record plays on from `m`, with no reset and no loss, until the level is cleared. -/
def clearsFrom (m : Moment World) : List (Step World Look) → Bool
  | [] => false
  | s :: rest =>
    let t : Transition World := ⟨m, s.action, s.moment⟩
    t.played && (t.clears || clearsFrom s.moment rest)

theorem played_cases {game : Game World Look} {starts} {t : Transition World}
    (h : game.explains starts t = true) (played : t.played = true) :
    let next := game.step t.before.world t.action
    if t.clears then game.outcome next = .cleared
    else t.after.world = next ∧ (t.after.status = .playing → game.outcome next = .continues) := by
  obtain ⟨⟨level, status, w⟩, action, after⟩ := t
  cases status <;> cases action <;> simp [Transition.played, Action.isReset] at played
  all_goals
    simp only [Game.explains, Game.advance, Starts.begin, ne_eq, not_true, ite_false, decide_eq_true_eq] at h
    split at h <;> cases h <;> cases starts.lookup (level + 1) <;> simp [Transition.clears, *]

theorem winnable_of_clears {game : Game World Look} {starts m} {steps : List (Step World Look)}
    (h : (transitions m steps).all (game.explains starts) = true) (clears : clearsFrom m steps = true)
    (going : m.status = .playing → game.outcome m.world = .continues) : Winnable game m.world := by
  induction steps generalizing m with
  | nil => cases clears
  | cons s rest ih =>
    simp only [transitions, List.all_cons, clearsFrom, Bool.and_eq_true, Bool.or_eq_true] at h clears
    have playing : m.status = .playing := by
      have := clears.1
      cases status : m.status <;> simp_all [Transition.played]
    have next := played_cases h.1 clears.1
    simp only at next
    split at next
    · exact ⟨[s.action], going playing, next⟩
    next notYet =>
      obtain ⟨plan, wins⟩ := ih h.2 (clears.2.resolve_left notYet) (next.1 ▸ next.2)
      exact ⟨s.action :: plan, going playing, next.1 ▸ wins⟩

/-- After `skip` steps the record is at the world `w`, and from there it clears the level. -/
def Game.clearedAt (game : Game World Look) (w : World) : Nat → Moment World → List (Step World Look) → Bool
  | 0, m, steps => (m.world = w ∧ game.outcome w = .continues) && clearsFrom m steps
  | skip + 1, _, s :: rest => game.clearedAt w skip s.moment rest
  | _, _, [] => false

theorem winnable_as_recorded {game : Game World Look} {starts m w} {steps : List (Step World Look)}
    (h : (transitions m steps).all (game.explains starts) = true) (skip : Nat)
    (cleared : game.clearedAt w skip m steps = true) : Winnable game w := by
  fun_induction Game.clearedAt game w skip m steps with
  | case1 m steps =>
    simp only [Bool.and_eq_true, decide_eq_true_eq] at cleared
    obtain ⟨⟨rfl, going⟩, clears⟩ := cleared
    exact winnable_of_clears h clears fun _ => going
  | case2 _ _ _ _ ih => exact ih (Bool.and_eq_true_iff.mp h).2 cleared
  | case3 => cases cleared

/-- Prints how many transitions met each rule's condition, and names the steps that a theorem will fail on.
No proof rests on this. -/
def report (game : Game World Look) (rules : List (Rule World)) (starts : Starts World)
    (first : Step World Look) (later : List (Step World Look)) : IO Unit := do
  let all := transitions first.moment later
  IO.println s!"Of {all.length} transitions, these met each rule's condition:"
  for rule in rules do
    IO.println s!"  {rule.name} {all.countP rule.condition}"
  for s in first :: later do
    unless game.draws s do IO.println s!"step {s.index}: the state does not draw the grid"
  for (s, t) in later.zip all do
    unless game.explains starts t do IO.println s!"step {s.index}: the action does not lead to the state"
    for rule in rules do
      unless rule.holds t do IO.println s!"step {s.index}: {rule.name} does not hold"

end
