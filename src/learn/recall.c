#include "learn/recall.h"

static int board_count(const arc_recall *recall) {
    return (int)(recall->boards.size / sizeof(arc_board));
}

static int index_of(const arc_recall *recall, uint64_t key) {
    for (int n = 0; n < board_count(recall); n++) {
        if (recall->keys[n] == key) {
            return n;
        }
    }
    return -1;
}

void arc_remember_board(arc_recall *recall, const arc_board *board, uint64_t key) {
    int n = index_of(recall, key);
    recall->shown[key % ARC_LINK_SLOTS] = key;
    if (n < 0 && board_count(recall) < ARC_MOST_BOARDS) {
        recall->keys[board_count(recall)] = key;
        arc_put_bytes(&recall->boards, board, sizeof *board);
        return;
    }
    if (n < 0) {
        n = recall->hand;
        recall->hand = (n + 1) % ARC_MOST_BOARDS;
    }
    recall->keys[n] = key;
    ((arc_board *)(void *)recall->boards.data)[n] = *board;
}

bool arc_has_shown(const arc_recall *recall, uint64_t key) {
    return recall->shown[key % ARC_LINK_SLOTS] == key || index_of(recall, key) >= 0;
}

const arc_board *arc_recall_board(const arc_recall *recall, uint64_t key) {
    int n = index_of(recall, key);
    return n < 0 ? NULL : (const arc_board *)(const void *)recall->boards.data + n;
}

static uint64_t link_key(uint64_t from, arcread_action action) {
    int place = action.id == ARCREAD_ACTION_CLICK ? action.y * ARCREAD_SIDE + action.x : 0;
    return arc_mix(arc_mix(from, (uint64_t)action.id), (uint64_t)place);
}

void arc_remember_link(arc_recall *recall, uint64_t from, arcread_action action, uint64_t to,
                       arcread_outcome outcome) {
    uint64_t key = link_key(from, action);
    arc_link *link = &recall->links[key % ARC_LINK_SLOTS];
    bool varies =
        link->from == key && !link->guessed && (link->varies || link->to != to || link->outcome != outcome);
    if (varies && outcome == ARCREAD_LOST) { /* a spent budget is no reason to shun the step */
        link->varies = true;
        return;
    }
    *link = (arc_link){key, to, outcome, false, varies};
    key = link_key(to, arc_opposite(action));
    link = &recall->links[key % ARC_LINK_SLOTS];
    if (from != to && outcome == ARCREAD_CONTINUES && (!link->from || link->guessed)) {
        *link = (arc_link){key, from, outcome, true, false};
    }
}

const arc_link *arc_recall_link(const arc_recall *recall, uint64_t from, arcread_action action) {
    uint64_t key = link_key(from, action);
    const arc_link *link = &recall->links[key % ARC_LINK_SLOTS];
    return link->from == key ? link : NULL;
}

void arc_extend_past(const arc_board *before, uint64_t from, arcread_action action, uint64_t to,
                     arc_board *after) {
    const size_t rest = sizeof before->past - sizeof before->past[0];
    after->stirs = before->stirs;
    if (from != to) {
        memcpy(after->stirs.changed + 1, before->stirs.changed, (ARC_STIRS - 1) * sizeof(arc_mask));
        arc_screens_differ(&before->screen, &after->screen, &after->bands, after->stirs.changed);
        after->stirs.count++;
    }
    if (from == to) {
        memcpy(after->past, before->past, sizeof after->past);
    } else if (action.id == ARCREAD_ACTION_UNDO) {
        int undone = 0;
        while (undone < ARC_MOST_UNDONE - 1 && before->past[undone] != to) {
            undone++;
        }
        undone = before->past[undone] == to ? undone : 0;
        memset(after->past, 0, sizeof after->past);
        memcpy(after->past, before->past + undone + 1, rest - (size_t)undone * sizeof from);
    } else {
        memcpy(after->past + 1, before->past, rest);
        after->past[0] = from;
    }
}
