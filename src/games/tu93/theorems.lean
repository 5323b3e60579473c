/-! # tu93: what holds of every board -/

/-- An action leaves the pieces alone, or the player crosses a bridge. -/
theorem step_cases (w : World) (a : Action) :
    (∃ left, step w a = { w with left }) ∨
    ∃ p way left, w.player = some p ∧ w.board.linked p.cell way = true ∧
      step w a = { w.move p way with left } := by
  cases a with
  | key way =>
    simp only [step, World.press]
    split
    next p alive =>
      cases linked : w.board.linked p.cell way
      · exact .inl ⟨_, rfl⟩
      · exact .inr ⟨p, way, _, alive, linked, rfl⟩
    next => exact .inl ⟨_, rfl⟩
  | _ => exact .inl ⟨w.left, rfl⟩

/-- No bridge leaves `cells`, the player is among them, and the goal is not. -/
def World.isCut (w : World) (cells : List Cell) : Prop :=
  (∀ c ∈ cells, ∀ way ∈ [Dir.up, .down, .left, .right], w.board.linked c way = true → c.next way ∈ cells) ∧
  (∀ p ∈ w.player, p.cell ∈ cells) ∧ (∀ goal ∈ w.goal, goal ∉ cells)

instance (w : World) (cells : List Cell) : Decidable (w.isCut cells) := by
  unfold World.isCut; infer_instance

/-- A cut makes a level unwinnable, whatever its guards and its budget. -/
theorem unwinnable_of_cut {w : World} (cells : List Cell) (cut : w.isCut cells) : ¬ Winnable game w := by
  refine not_winnable_of_invariant (·.isCut cells) ?_ ?_ cut
  · intro w a ⟨closed, inside, outside⟩
    show (step w a).isCut cells
    rcases step_cases w a with ⟨_, same⟩ | ⟨p, way, _, alive, linked, moved⟩
    · rw [same]; exact ⟨closed, inside, outside⟩
    · have stays := closed p.cell (inside p alive) way (by cases way <;> simp) linked
      simp only [moved, World.move, Bool.cond_eq_ite]
      split <;> exact ⟨closed, by simp [stays], outside⟩
  · intro w ⟨_, inside, outside⟩
    show outcome w ≠ .cleared
    unfold outcome
    split
    next => simp
    next p alive =>
      have away : w.goal ≠ some p.cell := fun there => outside p.cell there (inside p alive)
      simp only [away, ↓reduceIte]
      split <;> simp

theorem insert_perm (g : Guard) (guards : List Guard) : (g.insert guards).Perm (g :: guards) := by
  induction guards with
  | nil => exact .refl _
  | cons h rest ih =>
    simp only [Guard.insert, Bool.cond_eq_ite]
    split
    · exact .refl _
    · exact (ih.cons h).trans (.swap ..)

theorem sorted_perm (guards : List Guard) : (sorted guards).Perm guards := by
  induction guards with
  | nil => exact .refl _
  | cons g rest ih => exact (insert_perm ..).trans (ih.cons g)

/-- `g` is of the kind of `old`, and on its cell or the one that it faced. -/
def Guard.ComesFrom (g old : Guard) : Prop := g.kind = old.kind ∧ (g.cell = old.cell ∨ g.cell = old.ahead)

theorem answer_comesFrom (b : Board) (was : Player) (target : Cell) (g : Guard) :
    (g.answer b was target).ComesFrom g := by
  simp only [Guard.answer, Bool.cond_eq_ite]
  repeat' split
  all_goals simp [Guard.ComesFrom]

theorem wake_comesFrom {g old : Guard} (target : Cell) (h : g.ComesFrom old) : (g.wake target).ComesFrom old := by
  unfold Guard.wake
  generalize (_ && _) = wakes
  cases wakes <;> exact h

/-- Guards never appear from nowhere: those after an action are, one for one, some of those before it, each
of the same kind and at most one cell further on. -/
theorem guards_never_appear (w : World) (a : Action) :
    ∃ (survivors : List Guard) (fate : Guard → Guard), survivors.Sublist w.guards ∧
      (game.step w a).guards.Perm (survivors.map fate) ∧ ∀ g, (fate g).ComesFrom g := by
  simp only [game]
  rcases step_cases w a with ⟨_, same⟩ | ⟨p, way, _, _, _, moved⟩
  · exact ⟨w.guards, id, .refl _, by simp [same], fun _ => ⟨rfl, .inl rfl⟩⟩
  · simp only [moved, World.move, Bool.cond_eq_ite, List.map_map]
    split
    · exact ⟨_, _, List.filter_sublist, sorted_perm _, answer_comesFrom _ _ _⟩
    · exact ⟨_, _, List.filter_sublist, sorted_perm _, fun _ => wake_comesFrom _ (answer_comesFrom ..)⟩
