/-! # dc22: what holds of every board -/

/-- Walking leaves the map alone, and so which cells are open. -/
theorem walking_keeps_map (w : World) (way : Dir) :
    let next := game.step w (.key way)
    next.board = w.board ∧ next.map = w.map ∧ ∀ c, next.isOpen c = w.isOpen c := by
  simp only [game, step, World.walk]
  cases w.isOpen (w.me.next way) <;> exact ⟨rfl, rfl, fun _ => rfl⟩

/-- A click leaves the board alone. It leaves the map and the player alone too, or its card acts. -/
theorem click_cases (w : World) (p : Pixel) :
    (w.click p).board = w.board ∧
    ((w.click p).map = w.map ∧ (w.click p).me = w.me ∨
      ∃ e, w.effectAt p = some e ∧ (w.click p).map = w.map.work w.board e ∧ (w.click p).me = w.landing e) := by
  unfold World.click
  cases w.effectAt p with
  | none => exact ⟨rfl, .inl ⟨rfl, rfl⟩⟩
  | some e =>
    simp only
    cases (w.press e).hasFooting
    · cases Nat.ble w.left fallCost
      · exact ⟨rfl, .inl ⟨rfl, rfl⟩⟩
      · exact ⟨rfl, .inr ⟨e, rfl, rfl, rfl⟩⟩
    · exact ⟨rfl, .inr ⟨e, rfl, rfl, rfl⟩⟩

/-- A click moves the player only by teleport: it was on the magenta hat, and the player has gone from one pad
to another of the same pair. This holds whether or not the player survives. -/
theorem click_moves_only_by_teleport (w : World) (x y : Nat) (moved : (game.step w (.click x y)).me ≠ w.me) :
    w.effectAt ⟨y, x⟩ = some .turnPink ∧ ∃ source ∈ w.map.pads, ∃ target ∈ w.map.pads,
      source.cell = w.me ∧ target.cell = (game.step w (.click x y)).me ∧ target.pair = source.pair := by
  simp only [game, step] at moved ⊢
  rcases (click_cases w ⟨y, x⟩).2 with ⟨_, stays⟩ | ⟨e, card, _, lands⟩
  · exact absurd stays moved
  rw [lands] at moved ⊢
  cases e <;> try exact absurd rfl moved
  cases found : partner w.map.pads w.me with
  | none => simp [World.landing, found] at moved
  | some target =>
    obtain ⟨source, under, other⟩ := Option.bind_eq_some_iff.mp found
    have paired := List.find?_some other
    refine ⟨card, source, List.mem_of_find?_eq_some under, target, List.mem_of_find?_eq_some other,
      by simpa using List.find?_some under, by simp [World.landing, found], ?_⟩
    simp_all

/-- The ground and the obstacles that belong to a card. -/
def Map.own (m : Map) : Effect → Area
  | .flipBlue => boxes m.blue.solid
  | .flipPurple => boxes m.purple.solid
  | .turnRed => .union m.redHubs Hub.area
  | .turnPink => Area.union m.pinkHubs Hub.area ||| m.crane.hub.elim 0 Hub.withFlanges
  | .shiftBars => .union m.bars Bar.area
  | .notchBands => .union m.bands Band.area
  | .cyclePad => 0
  | .move _ | .grip => m.crane.load ||| m.crane.jaws false

theorem Area.has_or (a b : Area) (p : Pixel) : (a ||| b).has p = (a.has p || b.has p) := by
  simp only [Area.has, Nat.testBit_or, Bool.and_or_distrib_left]

theorem work_keeps_pixel (b : Board) (m : Map) (e : Effect) (p : Pixel)
    (before : (m.own e).has p = false) (after : ((m.work b e).own e).has p = false) :
    (ground b (m.work b e)).has p = (ground b m).has p ∧
    (obstacles b (m.work b e)).has p = (obstacles b m).has p := by
  cases e <;>
    simp only [Map.work, Map.own, Crane.load, Crane.jaws, Area.has_or, Bool.or_eq_false_iff] at before after <;>
    simp only [ground, obstacles, Map.work, Crane.load, Crane.jaws, Area.has_or, before, after, and_self]

/-- A card changes only its own cells: a click opens or shuts no cell that the card's things touch neither
before nor after it, and a click on no card opens or shuts none at all. -/
theorem card_changes_only_own_cells (w : World) (x y : Nat) (c : Cell) :
    let next := game.step w (.click x y)
    (∀ e ∈ w.effectAt ⟨y, x⟩, ∀ p ∈ c.pixels, (w.map.own e).has p = false ∧ (next.map.own e).has p = false) →
    next.isOpen c = w.isOpen c := by
  simp only [game, step]
  intro apart
  show isOpen (w.click ⟨y, x⟩).board (w.click ⟨y, x⟩).map c = isOpen w.board w.map c
  obtain ⟨board, ⟨same, _⟩ | ⟨e, card, works, _⟩⟩ := click_cases w ⟨y, x⟩
  · rw [board, same]
  rw [works] at apart
  have kept p mem := work_keeps_pixel w.board w.map e p (apart e card p mem).1 (apart e card p mem).2
  simp only [Cell.pixels, List.forall_mem_cons] at kept
  simp only [board, works, isOpen, Cell.pixels, List.any_cons, List.any_nil, kept]
