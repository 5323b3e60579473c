/* With `used` of a budget of `whole` gone, the band has lost ceil(64 * used / whole) pixels. */
#include "games/dc22/budget.h"

#include "games/dc22/state.h"

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static int divide_up(int a, int b) {
    return (a + b - 1) / b;
}

/* What is left while the band shows `hud`. */
static dc22_range left_at(dc22_range whole, int hud) {
    int high = hud == DC22_FULL_HUD ? whole.high : (whole.high * (hud + 1) - 1) / DC22_FULL_HUD;
    return (dc22_range){divide_up(whole.low * hud, DC22_FULL_HUD), high};
}

static void work_out_left(dc22_budget *budget, int hud) {
    dc22_range first = left_at(budget->whole, budget->first_hud);
    dc22_range now = left_at(budget->whole, hud);
    budget->left.low = larger(first.low - budget->spent, now.low);
    budget->left.high = budget->whole.high == DC22_UNBOUNDED
                            ? DC22_UNBOUNDED
                            : larger(smaller(first.high - budget->spent, now.high), budget->left.low);
}

dc22_budget dc22_budget_from(int hud) {
    dc22_budget budget = {.whole = {1, DC22_UNBOUNDED}};
    dc22_budget_recount(&budget, hud);
    return budget;
}

void dc22_budget_recount(dc22_budget *budget, int hud) {
    budget->first_hud = hud;
    budget->spent = 0;
    work_out_left(budget, hud);
}

void dc22_budget_spend(dc22_budget *budget, int cost) {
    budget->spent = smaller(budget->spent + cost, DC22_UNBOUNDED);
    budget->left.low = larger(budget->left.low - cost, 0);
    if (budget->left.high != DC22_UNBOUNDED) {
        budget->left.high = larger(budget->left.high - cost, 0);
    }
}

bool dc22_budget_see(dc22_budget *budget, int hud) {
    /* In pixels, what was spent is more than `above` and at most `most`. Only a full band is exact. */
    int lost = budget->first_hud - hud;
    int above = lost - 1;
    int most = lost + (budget->first_hud < DC22_FULL_HUD);
    int spent = budget->spent * DC22_FULL_HUD;
    if (lost < 0 || (lost > 0 && spent == 0) || (most == 0 && spent > 0)) {
        return false;
    }
    dc22_range whole = budget->whole;
    if (above > 0) {
        whole.high = smaller(whole.high, (spent - 1) / above);
    }
    if (most > 0 && hud > 0) { /* an empty band may have been overspent */
        whole.low = larger(whole.low, divide_up(spent, most));
    }
    if (whole.low > whole.high) {
        return false;
    }
    budget->whole = whole;
    work_out_left(budget, hud);
    return true;
}

void dc22_budget_recall(dc22_budget *budget, const dc22_budget *other, int hud) {
    dc22_range whole = {larger(budget->whole.low, other->whole.low),
                        smaller(budget->whole.high, other->whole.high)};
    if (whole.low <= whole.high) {
        budget->whole = whole;
        work_out_left(budget, hud);
    }
}

int dc22_budget_guess_hud(const dc22_budget *budget, int last_hud) {
    int whole = smaller(larger(budget->whole.low, DC22_FULL_HUD), budget->whole.high);
    int spent = budget->spent * DC22_FULL_HUD;
    int lost = budget->first_hud == DC22_FULL_HUD ? divide_up(spent, whole) : spent / whole;
    return larger(smaller(budget->first_hud - lost, last_hud), 0);
}
