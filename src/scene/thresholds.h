/* Every number that matching and learning are tuned by. Sizes and distances are in pixels, and a share of n
 * is one part in n. Those of the parser are in src/world/thresholds.h, and those of bands in
 * src/sheet/bands.h. */
#ifndef ARC_SCENE_THRESHOLDS_H
#define ARC_SCENE_THRESHOLDS_H

/* Looking for moves. */
enum {
    ARC_USUAL_STEP = 6,      /* a longer move is far, and needs better evidence */
    ARC_SPECK = 4,           /* anything smaller fits too many places */
    ARC_MOST_FAR_PLACES = 4, /* a speck with more places to go to is followed only a usual step */
    ARC_SMALL_PIECE = 16,    /* up to this size, a turn may change few of its pixels */
    ARC_SHORTEST_LINE = 12,  /* the size from which a sparse thing is a drawing, and a part is distinctive */
    ARC_UPRIGHT_CORNER_SHARE = 6, /* of a thing's corners, which must be among the changed pixels */
    ARC_TURNED_CORNER_SHARE = 3,  /* the same for a thing that has turned */
    ARC_KEPT_SHARE = 5,           /* of its pixels, which a piece keeps if it changes as it moves */
    ARC_STIRRED_SHARE = 16,       /* of a region of ground, which must change for it to be a suspect */
    ARC_LINES_SHARE = 3,          /* of its box, which a thing of thin lines fills at most */
    ARC_DRAWING_AIR_SHARE = 3,    /* of its box, which a drawing leaves as air at least */
    ARC_FAR_COVER_SHARE = 3,      /* of what shows of a far mover, which may be covered besides */
    ARC_MOST_PARTS = 24           /* that are tried of one thing */
};

/* Choosing among them. A move costs the square of its length. */
enum {
    ARC_COST_UNIT = 16,      /* costs are multiplied by this, so that habits can divide them */
    ARC_LONG_MOVE_COST = 40, /* past this, a move costs only its length more */
    ARC_TURN_COST = 8,
    ARC_SHARED_PIXELS_SHARE = 3, /* of its pixels, which a move may share with those chosen before it */
    ARC_MOST_HABIT = 15,         /* repeats of a move that are counted in its favour */
    ARC_SWAP_PASSES = 4,         /* in which twins may exchange their ends */
    ARC_LONGEST_HOP = 8          /* that a piece is followed from one frame of an animation to the next */
};

/* Parsing what moves do not explain. */
enum {
    ARC_WINDOW_RINGS = 3 /* of things round the doubtful pixels, each touching the one within it */
};

/* Joining things that move alike. */
enum {
    ARC_LEAST_SQUARE = 3,       /* the side from which a square looks like a whole piece */
    ARC_CORNERS_SHARE = 5,      /* of its box, which a rounded square may leave as air */
    ARC_LARGEST_DOT = 2,        /* that is a stroke of any drawing that has its colour */
    ARC_WIDEST_GAP = 2,         /* between the strokes of one drawing */
    ARC_INNER_DETAIL_SHARE = 3, /* of a piece's size, up to which a thing within its box is a detail of it */
    ARC_OUTER_DETAIL_SHARE = 20 /* the same for a thing that sticks out */
};

/* Keeping ids where no move is found. */
enum {
    ARC_FARTHEST_LIKENESS = 24, /* that a thing may go while it changes its shape */
    ARC_SIMILAR_RATIO = 2,      /* between its sizes before and after; one more for a proven mover */
    ARC_SHORT_ABSENCE = 4,      /* steps, after which a thing that comes back must be where it left */
    ARC_UPHEAVAL_SHARE = 3      /* of the screen; when more changes, nothing covered is remembered */
};

/* Scrolls. They are told by the pixels on either side of an edge between colours. */
enum {
    ARC_LEAST_SCROLLED = 160,  /* changed pixels */
    ARC_LEAST_SPREAD = 32,     /* the longer side of the box around them */
    ARC_LEAST_EDGES = 192,     /* with fewer, it is a few pieces that move alike */
    ARC_DISTURBED_SHARE = 8,   /* of all edges, which a scroll changes at least */
    ARC_FEW_MISSES_SHARE = 7,  /* of the edges; what the view follows may spoil so many */
    ARC_SAMPLED_ROWS = 8,      /* shifts are ranked on the busiest row of each of so many stripes */
    ARC_HOPELESS_MISSES = 12,  /* after which a shift that has had no hits is not ranked any further */
    ARC_SCROLL_GAIN = 3,       /* standing still must miss so many times as often as the shift */
    ARC_CLOSE_SCROLL_GAIN = 2, /* the same for a shift with few misses */
    ARC_MISS_PENALTY = 3,      /* hits that one miss cancels */
    ARC_SHORT_SLANT = 8, /* a longer scroll along both axes is looked for only if half the edges changed */
    ARC_LONGEST_SCROLL = 48, /* along each axis */
    ARC_FOLLOWED_RADIUS = 14 /* from the middle of the screen, within which the view follows a piece */
};

/* Steering. A thing's score rises when it moves as a key says, and falls when it moves otherwise. */
enum {
    ARC_OBEYS = 2,
    ARC_MAY_OBEY = 1, /* it goes as that key took it before, though not the way that the key points */
    ARC_DISOBEYS = -3,
    ARC_IDLES = -2,   /* it moves unasked, or stands still while another obeys */
    ARC_SUPPOSED = 2, /* the score of a thing that is only taken to be steered, by its looks */
    ARC_HIGHEST_SCORE = 8,
    ARC_WAYWARD_MOVE = 3, /* a move that is not the key's way takes this many that are to make up for */
    ARC_MOST_WAYWARDNESS = 12
};

/* Points for being like the thing that was steered, on a new screen or after a change of selection. */
enum {
    ARC_SAME_PLACE = 8000,
    ARC_NAMED_AS_STEERED = 6000,
    ARC_SAME_KIND = 4000,
    ARC_SAME_COLORS = 800,
    ARC_SAME_MAIN_COLOR = 200,
    ARC_SAME_SIZE = 100,
    ARC_PIXELS_A_POINT = 4 /* of distance, which cost one */
};

/* Learning. */
enum {
    ARC_LARGEST_LEARNT = 600, /* the size of a picture; the smallest is ARC_SPECK */
    ARC_PLAIN_MOVES = 3,      /* before a picture is learnt that has one colour, or one of the ground's */
    ARC_FLOOR_SHARE = 3, /* of its moves, which must uncover a colour for a piece to be said to stand on it */
    ARC_LONGEST_SAVED = 48,       /* a longer picture is likely to have been cut off, and is not looked for */
    ARC_KEPT_SCREENS = 128,       /* by a live tracker, for the sheet that it may be asked to save */
    ARC_ALL_KEPT_SCREENS = 16384, /* by one that is learning a sheet */
    ARC_MOST_LEARNT = 256         /* pictures, each of which slows the parser */
};

/* Counters. */
enum {
    ARC_LARGEST_MARK = 5,
    ARC_WIDEST_COUNTER_GAP = 4, /* between two marks */
    ARC_FEWEST_MARKS = 3,
    ARC_LONGEST_BEAT = 5, /* steps for each mark of a budget; slower losses are equally far apart by chance */
    ARC_PROVING_TICKS = 3, /* changes, for any counter but a row of separate marks at the screen's rim */
    ARC_BUDGET_BEATS = 2   /* equal waits between its losses, after which it runs down by itself */
};

/* Transients. */
enum {
    ARC_TRANSIENTS_TRIED = 32 /* a shower of sparks is not listed to its end */
};

/* Clicks. */
enum {
    ARC_THINNEST_PART = 2, /* of a piece, that is offered by itself */
    ARC_GROUND_CLICKS = 8  /* regions of ground that are offered, the largest first */
};

#endif
