/-! # The theorems -/

/-- Each state draws exactly its recorded grid. -/
theorem readings : ∀ s ∈ first :: later, ∀ grid, s.grid = some grid → game.draw s.moment.world s.look = grid :=
  readings_by ⟨by decide +kernel, drawn⟩

/-- In every recorded transition, each rule whose condition holds has its effect. -/
theorem consistent : ∀ t ∈ transitions first.moment later, ∀ rule ∈ rules,
    rule.condition t = true → rule.effect t = true :=
  consistent_by obeyed

/-- The run, recomputed from its actions and each level's first world alone, goes through the recorded levels,
statuses and worlds, and ends as the record does. -/
theorem faithful :
    let run := game.replay starts first.moment (later.map (·.action))
    run = later.map (·.moment) ∧ ending first.moment run = recordedEnding :=
  faithful_by explained (by decide +kernel)
