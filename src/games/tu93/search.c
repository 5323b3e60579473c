/* A level as a graph. A node is the list of pieces, each packed into 16 bits, and padded where some have
 * been trampled. */
#include "games/tu93/world.h"

enum {
    NO_PIECE = UINT16_MAX
};

_Static_assert(TU93_MAX_PIECES * sizeof(uint16_t) <= ARC_MAX_NODE_BYTES, "the pieces fit in a node");

static void pack_node(const tu93_pieces *pieces, int places, unsigned char *node) {
    for (int i = 0; i < places; i++) {
        const uint16_t packed = i < pieces->count ? tu93_pack(pieces->at[i]) : NO_PIECE;
        memcpy(node + i * sizeof packed, &packed, sizeof packed);
    }
}

static void unpack_node(const unsigned char *node, int places, tu93_pieces *pieces) {
    pieces->count = 0;
    for (int i = 0; i < places; i++) {
        uint16_t packed;
        memcpy(&packed, node + i * sizeof packed, sizeof packed);
        if (packed != NO_PIECE) {
            pieces->at[pieces->count++] = tu93_unpack(packed);
        }
    }
}

static void note(arc_problem *problem, const char *sentence) {
    arc_put(&problem->note, problem->note.size ? " " : "");
    arc_put(&problem->note, sentence);
}

/* Why there is nothing to search for, or NULL. */
static const char *obstacle(const arcread_state *state, bool *undecided) {
    const tu93_pieces *pieces = &tu93_hidden(state)->pieces;
    if (tu93_standing(pieces) == ARCREAD_LOST) {
        return "The player is dead.";
    }
    *undecided = true;
    if (tu93_standing(pieces) == ARCREAD_CLEARED) {
        return "The player is on the goal already.";
    }
    if (!tu93_find(pieces, TU93_GOAL)) {
        return "The goal is not to be seen.";
    }
    *undecided = tu93_hidden(state)->player_unsure;
    return tu93_shown(state)->hud == 0 ? "The budget is spent." : NULL;
}

static void note_assumptions(const tu93_world *world, arc_problem *problem) {
    if (world->assumed || tu93_doubts_any(&world->doubts)) {
        note(problem, "Assumes that nothing is covered.");
    }
    if (world->player_unsure || (world->assumed && tu93_find(&world->pieces, TU93_LOOKALIKE))) {
        const tu93_piece *player = tu93_find(&world->pieces, TU93_PLAYER);
        note(problem, "Assumes that the player is the blue block at ");
        arc_printf(&problem->note, "[%d,%d].", player->row, player->col);
    }
    if (!arc_budget_is_bounded(&world->budget)) {
        note(problem, world->assumed ? "Assumes that the budget is enough, since one screen does not give it."
                                     : "Assumes that the budget is enough, since the band has not shown it.");
    }
}

/* The cells that the player can reach, if the goal's is not among them. */
static void find_cut(const tu93_board *board, const tu93_pieces *pieces, arc_problem *problem) {
    const tu93_piece *goal = tu93_find(pieces, TU93_GOAL);
    int distance[TU93_SIDE][TU93_SIDE];
    tu93_distances(board, tu93_cell(*tu93_find(pieces, TU93_PLAYER)), distance);
    for (int row = 0; row < TU93_SIDE && distance[goal->row][goal->col] < 0; row++) {
        for (int col = 0; col < TU93_SIDE; col++) {
            if (distance[row][col] >= 0) {
                problem->cut[problem->cut_size++] = (arcread_cell){row, col};
            }
        }
    }
}

void tu93_pose(const arcread_state *state, arc_problem *problem) {
    const tu93_world *world = tu93_hidden(state);
    const arc_range left = world->budget.left;
    const bool bounded = arc_budget_is_bounded(&world->budget);
    problem->node_size = (size_t)world->pieces.count * sizeof(uint16_t);
    pack_node(&world->pieces, world->pieces.count, problem->start);
    problem->budget = bounded ? left.low : ARC_NO_BUDGET;
    problem->budget_at_most = bounded ? left.high : ARC_NO_BUDGET;
    const char *hopeless = obstacle(state, &problem->undecided);
    if (hopeless) {
        problem->hopeless = true;
        note(problem, hopeless);
        return;
    }
    note_assumptions(world, problem);
    find_cut(&tu93_shown(state)->board, &world->pieces, problem);
}

/* A key that meets no bridge changes nothing but the budget, so it is never worth pressing. */
size_t tu93_expand(const arcread_state *state, const void *node, arc_edge edges[ARC_MAX_ACTIONS]) {
    const tu93_board *board = &tu93_shown(state)->board;
    const int places = tu93_hidden(state)->pieces.count;
    size_t count = 0;
    for (arcread_facing way = ARCREAD_FACING_UP; way <= ARCREAD_FACING_RIGHT; way++) {
        tu93_pieces pieces;
        tu93_move move;
        unpack_node(node, places, &pieces);
        if (!tu93_plan_move(board, &pieces, way, &move)) {
            continue;
        }
        tu93_play(board, &pieces, move);
        const arcread_outcome outcome = tu93_standing(&pieces);
        if (outcome != ARCREAD_LOST) {
            arc_edge *edge = &edges[count++];
            edge->action = arc_key((int)way);
            edge->cost = 1;
            edge->clears = outcome == ARCREAD_CLEARED;
            pack_node(&pieces, places, edge->node);
        }
    }
    return count;
}
