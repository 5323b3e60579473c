/-- Every step but the first. -/
def later : List (Step World Look) := parts.flatten

def rules : List (Rule World) := gameRules ++ commonRules starts

#eval report game rules starts first later

/-! # The kernel's checks, part by part -/
