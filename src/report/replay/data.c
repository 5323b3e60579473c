#include "report/replay/data.h"

#include <arcread/learn.h>
#include <stdlib.h>

#include "core/action.h"
#include "engine/model.h"
#include "engine/reading.h"
#include "platform/files.h"
#include "report/replay/objects.h"
#include "report/replay/verdict_lines.h"
#include "report/replay/verdicts.h"
#include "report/screen_of.h"
#include "track/infer.h"
#include "track/walk.h"
#include "json/out.h"

enum {
    PIXELS = ARCREAD_SIDE * ARCREAD_SIDE
};

typedef struct replay {
    arc_page_writer writer;
    arcread_checker *checkers[ARC_PAGE_RULE_SETS];
    arcread_scene_tracker *scenes;
    const arcread_scene *scene;  /* of this step, if it has a grid */
    arcread_scene *scene_before; /* the last one before it */
    arc_page_objects objects;
    arc_places steps;
    arc_verdict_lines lines;
    arcread_referee *referee; /* where a sheet's rules give those lines */
    arcread_buffer refereed;
    int runs, level;
    arcread_grid screen, frame; /* the last step's screen, and the latest grid since */
    arcread_buffer frames;      /* the numbers of this step's patches so far */

    /* This step, with its file's bare name for a source. `t` is NULL for the first of a run. */
    arcread_reading reading;
    arcread_transition transition;
    const arcread_transition *t;
} replay;

static const char *game_of(const replay *r) {
    return r->t && r->t->game ? r->t->game : arcread_state_game(&r->reading.state);
}

/* Why the screen may not be relied on, or "". A screen of another game is no trouble. */
static const char *trouble_of(const replay *r) {
    const arcread_reading_info *info = &r->reading.info;
    bool unread = info->status == ARCREAD_UNKNOWN && (game_of(r) || !r->reading.has_grid);
    if (unread || info->status == ARCREAD_PARTIAL || info->status == ARCREAD_MOVING) {
        return arc_status_names[info->status];
    }
    return info->doubt ? "doubtful" : "";
}

static void put_cells(arcread_buffer *out, const arcread_state *state) {
    arc_put(out, ",\"cells\":[");
    for (int n = 0; n < 2; n++) {
        arc_json_item(out);
        arc_json_box(out, arc_state_cell_box(state, (arcread_cell){n, n}));
    }
    arc_put(out, "]");
}

static void put_about(replay *r, int source) {
    const arcread_reading_info *info = &r->reading.info;
    const arcread_transition *t = r->t;
    arcread_buffer *draft = &r->writer.draft;
    arcread_game_state state = t ? t->state_next : info->game_state;
    bool ends = (state == ARCREAD_WIN || state == ARCREAD_GAME_OVER) && (!t || t->state_prev != state);
    if (!t || state != ARCREAD_WIN) { /* a win counts one more level, but lays none out */
        r->level = t ? t->level_next : info->level < 0 ? 0 : info->level;
    }
    arc_printf(draft, "{\"run\":%d,\"source\":%d,\"level\":%d", r->runs - 1, source, r->level);
    const char *game = game_of(r) ? game_of(r) : r->scene ? r->scene->game : NULL;
    arc_page_put_string(draft, "game", game ? game : "");
    arc_page_put_string(draft, "trouble", trouble_of(r));
    arc_page_put_string(draft, "ending", ends ? arc_game_state_names[state] : "");
    const arcread_state *shown = t && t->next ? t->next : &r->reading.state;
    if (shown->game) {
        put_cells(draft, shown);
    }
    arc_put(draft, "}");
    arc_printf(r->writer.out, ",\"about\":%d", arc_page_pool(&r->writer, draft));
}

/* An inferred click is circled only if no other action fits. */
static void put_action(const replay *r) {
    const arcread_transition *t = r->t;
    arcread_action fitting[ARC_MAX_CANDIDATES] = {r->reading.info.action};
    bool certain = !t || arc_actions_that_fit(t, fitting) == 1;
    if (certain && fitting[0].id == ARCREAD_ACTION_CLICK && arc_action_is_known(fitting[0])) {
        arc_put(r->writer.out, ",\"click\":");
        arc_json_pair(r->writer.out, fitting[0].y, fitting[0].x);
    }
}

static void put_grid_patch(arcread_buffer *out, const arcread_grid *before, const arcread_grid *after) {
    arc_page_put_patch(out, (const uint8_t *)before, (const uint8_t *)after, PIXELS);
}

static void add_frame(replay *r, const arcread_reading *reading) {
    arcread_grid grid;
    if (arc_reading_screen(reading, &grid)) {
        put_grid_patch(&r->writer.draft, &r->frame, &grid);
        arc_page_add_draft(&r->writer, &r->frames);
        r->frame = grid;
    }
}

static void put_screen(replay *r) {
    arcread_buffer *out = r->writer.out;
    if (r->frames.size) {
        arc_printf(out, ",\"frames\":[%s]", arcread_buffer_data(&r->frames));
    }
    out->failed |= r->frames.failed;
    arcread_buffer_clear(&r->frames);
    arcread_grid grid;
    if (arc_reading_screen(&r->reading, &grid)) {
        arc_put(out, ",\"grid\":");
        put_grid_patch(out, &r->screen, &grid);
        r->screen = grid;
    }
    r->frame = r->screen;
    if (r->reading.info.unexplained && r->reading.state.game) {
        arc_put(out, ",\"unexplained\":");
        arc_json_bits(out, r->reading.unexplained.row, ARCREAD_SIDE);
    }
}

/* What the game's model says of the step: that it was a fall, or that it should have led to another screen.
 */
static void put_forecast(const replay *r) {
    const arcread_transition *t = r->t;
    if (!t || !t->expected || !t->next || (t->mark != ARCREAD_MARK_WALK && t->mark != ARCREAD_MARK_RESET)) {
        return;
    }
    const arc_game_model *model = t->next->game->model;
    arcread_grid grid;
    if (model->agrees(t->expected, t->next)) {
        arc_put(r->writer.out, t->mark == ARCREAD_MARK_WALK && model->fell && model->fell(t->expected)
                                   ? ",\"fell\":true"
                                   : "");
    } else if (t->outcome != ARCREAD_OUTCOME_UNKNOWN &&
               arcread_state_draw(t->expected, &grid, NULL) == ARCREAD_OK) {
        arc_put(r->writer.out, ",\"expected\":");
        put_grid_patch(r->writer.out, &r->screen, &grid);
    }
}

/* Writes and empties the writer's text, line by line. */
static void put_lines(arc_page_writer *writer, const char *key) {
    arcread_buffer *text = &writer->text;
    arc_printf(writer->out, ",\"%s\":[", key);
    for (size_t first = 0, end = 0; end < text->size; end++) {
        if (text->data[end] == '\n') {
            text->data[end] = '\0';
            arc_json_string(&writer->draft, text->data + first);
            arc_page_add_draft(writer, writer->out);
            first = end + 1;
        }
    }
    arc_put(writer->out, "]");
    arcread_buffer_clear(text);
}

static arcread_code put_words(replay *r, arcread_error *error) {
    if (r->t) {
        ARC_TRY(arcread_describe_scene_step(r->t, r->scene_before, r->scene, ARCREAD_DESCRIBE_NO_MAP,
                                            &r->writer.text, error));
        put_lines(&r->writer, "news");
    }
    ARC_TRY(arcread_describe_scene(&r->reading, r->scene, ARCREAD_DESCRIBE_NO_MAP, &r->writer.text, error));
    put_lines(&r->writer, "screen");
    if (r->scene || !r->t) {
        arcread_scene_free(r->scene_before);
        r->scene_before = r->scene ? arcread_scene_copy(r->scene) : NULL;
    }
    return r->scene && !r->scene_before ? arc_out_of_memory(error) : ARCREAD_OK;
}

/* The words may name the file, and a page is passed around, so they must not see its folder. */
static void hold_step(replay *r, const arcread_reading *reading, const arcread_transition *transition) {
    arcread_reading_copy(&r->reading, reading);
    arc_reading_set_source(&r->reading, arc_base_name(reading->source));
    r->t = transition ? &r->transition : NULL;
    if (transition) {
        r->transition = *transition;
        r->transition.reading = &r->reading;
    }
}

static arcread_code consult_referee(replay *r, const arcread_reading *reading, arcread_error *error) {
    bool judged = false;
    ARC_TRY(arcread_referee_feed(r->referee, reading, &judged, error));
    if (judged) {
        ARC_TRY(arcread_checker_to_json(arcread_referee_checker(r->referee), &r->refereed, error));
        arc_put_char(&r->refereed, '\n');
    }
    return arc_buffer_status(&r->refereed, error);
}

static arcread_code put_step(void *user, const arcread_reading *reading, const arcread_transition *transition,
                             arcread_error *error) {
    replay *r = user;
    arcread_buffer *out = r->writer.out;
    r->runs += reading->info.begins_run || !r->runs;
    ARC_TRY(arcread_scene_tracker_feed(r->scenes, reading, ARCREAD_RECALL_RUN, &r->scene, error));
    if (reading->info.step_continues) {
        add_frame(r, reading);
        return ARCREAD_OK;
    }
    arc_place place = {
        .index = reading->info.index, .action = reading->info.action, .value = (int)r->steps.count};
    ARC_TRY(arc_places_add(&r->steps, reading->source, &place, error));
    ARC_TRY(r->referee ? consult_referee(r, reading, error) : ARCREAD_OK);
    hold_step(r, reading, transition);
    arc_json_item(out);
    arc_printf(out, "\n{\"index\":%lld", (long long)place.index);
    put_about(r, place.source);
    put_action(r);
    put_screen(r);
    put_forecast(r);
    arc_page_put_objects(&r->writer, &r->objects, &r->reading.state, r->scene_before, r->scene,
                         r->reading.info.action);
    ARC_TRY(put_words(r, error));
    ARC_TRY(arc_page_put_verdicts(&r->writer, r->checkers, game_of(r), r->t, error));
    arc_put(out, "}");
    ARC_TRY(arc_buffer_status(&r->writer.pool, error));
    return arc_buffer_status(out, error);
}

static const char *verdicts_name(const arcread_replay_options *options) {
    return options->verdicts_path ? options->verdicts_path : "the verdicts";
}

static arcread_code read_verdicts(replay *r, const arcread_replay_options *options, arcread_error *error) {
    const char *text = r->referee ? arcread_buffer_data(&r->refereed) : options->verdict_lines;
    arc_stream *stream = NULL;
    if (!text && !options->verdicts_path) {
        return ARCREAD_OK;
    }
    ARC_TRY(text ? arc_stream_open_memory(text, strlen(text), verdicts_name(options), &stream, error)
                 : arc_stream_open(options->verdicts_path, &stream, error));
    arcread_code code = arc_read_verdict_lines(stream, &r->writer, &r->lines, error);
    arc_stream_close(stream);
    return code;
}

static arcread_code put_palette(arcread_buffer *out, arcread_error *error) {
    arcread_palette palette;
    ARC_TRY(arcread_palette_builtin(0, &palette, error));
    for (int color = 0; color < ARCREAD_COLORS; color++) {
        arc_json_item(out);
        arc_printf(out, "\"#%06x\"", (unsigned)palette.rgb[color]);
    }
    return ARCREAD_OK;
}

static arcread_code put_replay(replay *r, arcread_source *source, const arcread_replay_options *options,
                               arcread_error *error) {
    arcread_buffer *out = r->writer.out;
    ARC_TRY(options->rules ? arcread_referee_new(options->rules, &r->referee, error)
                           : read_verdicts(r, options, error));
    arc_put(out, "{\"palette\":[");
    ARC_TRY(put_palette(out, error));
    arc_put(out, "],\"steps\":[");
    ARC_TRY(arc_walk_source(source, options->infer_actions, put_step, r, error));
    if (!r->steps.count) {
        return arc_fail(error, ARCREAD_ERROR_FORMAT, "there are no steps to replay");
    }
    ARC_TRY(r->refereed.size ? read_verdicts(r, options, error) : ARCREAD_OK);
    arc_put(out, "],\"sources\":");
    arc_put_short_sources(&r->steps, out);
    if (r->lines.places.count) {
        arc_put(out, ",\"own\":");
        ARC_TRY(arc_put_matches(&r->steps, &r->lines.places, verdicts_name(options), out, error));
        arc_put(out, ",\"sentences\":");
        arc_put_verdict_sentences(&r->lines, out);
    }
    arc_put(out, ",\"pool\":[\n");
    arc_put_bytes(out, r->writer.pool.data, r->writer.pool.size);
    arc_put(out, "]}");
    return arc_buffer_status(out, error);
}

arcread_code arc_replay_data(arcread_source *source, const arcread_replay_options *options,
                             arcread_buffer *out, arcread_error *error) {
    replay *r = calloc(1, sizeof *r);
    if (!r) {
        return arc_out_of_memory(error);
    }
    r->writer.out = out;
    r->scenes = arcread_scene_tracker_new(options->sheets);
    bool ready = r->scenes != NULL;
    for (int set = 0; set < ARC_PAGE_RULE_SETS; set++) {
        r->checkers[set] = arcread_checker_new((arcread_rule_set)set);
        ready &= r->checkers[set] != NULL;
    }
    arcread_code code = ready ? put_replay(r, source, options, error) : arc_out_of_memory(error);
    for (int set = 0; set < ARC_PAGE_RULE_SETS; set++) {
        arcread_checker_free(r->checkers[set]);
    }
    arcread_scene_free(r->scene_before);
    arcread_scene_tracker_free(r->scenes);
    arc_page_writer_release(&r->writer);
    arc_places_release(&r->steps);
    arc_verdict_lines_release(&r->lines);
    arcread_referee_free(r->referee);
    arc_buffer_release(&r->refereed);
    arc_buffer_release(&r->frames);
    free(r);
    return code;
}
