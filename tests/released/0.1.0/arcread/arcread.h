/* The public headers of release 0.1.0 in one, without their comments. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

const char *arcread_version(void);
typedef enum arcread_code {
    ARCREAD_OK,
    ARCREAD_END,
    ARCREAD_ERROR_IO,
    ARCREAD_ERROR_FORMAT,
    ARCREAD_ERROR_LIMIT,
    ARCREAD_ERROR_MEMORY,
    ARCREAD_ERROR_USAGE
} arcread_code;
enum {
    ARCREAD_SIDE = 64,
    ARCREAD_COLORS = 16,
    ARCREAD_MESSAGE_SIZE = 1024
};
typedef struct arcread_error {
    arcread_code code;
    char message[ARCREAD_MESSAGE_SIZE];
} arcread_error;
typedef struct arcread_grid {
    uint8_t pixels[ARCREAD_SIDE][ARCREAD_SIDE];
} arcread_grid;
typedef struct arcread_cell {
    int row, col;
} arcread_cell;
typedef struct arcread_box {
    int y, x, height, width;
} arcread_box;
enum {
    ARCREAD_ACTION_UNKNOWN = -1,
    ARCREAD_ACTION_RESET,
    ARCREAD_ACTION_UP,
    ARCREAD_ACTION_DOWN,
    ARCREAD_ACTION_LEFT,
    ARCREAD_ACTION_RIGHT,
    ARCREAD_ACTION_INTERACT,
    ARCREAD_ACTION_CLICK,
    ARCREAD_ACTION_UNDO
};
typedef struct arcread_action {
    int id;
    int x, y;
} arcread_action;
typedef enum arcread_game_state {
    ARCREAD_GAME_STATE_UNKNOWN,
    ARCREAD_NOT_PLAYED,
    ARCREAD_NOT_FINISHED,
    ARCREAD_WIN,
    ARCREAD_GAME_OVER
} arcread_game_state;
typedef struct arcread_buffer arcread_buffer;
arcread_buffer *arcread_buffer_new(void);
void arcread_buffer_free(arcread_buffer *buffer);
void arcread_buffer_clear(arcread_buffer *buffer);
arcread_code arcread_buffer_append(arcread_buffer *buffer, const void *bytes, size_t size,
                                   arcread_error *error);
size_t arcread_buffer_size(const arcread_buffer *buffer);
const char *arcread_buffer_data(arcread_buffer *buffer);
const char *arcread_game_name(size_t n);
enum {
    ARCREAD_PALETTE_NAME_SIZE = 64,
    ARCREAD_RGB_UNKNOWN = -1
};
typedef struct arcread_palette {
    char name[ARCREAD_PALETTE_NAME_SIZE];
    int32_t rgb[ARCREAD_COLORS];
} arcread_palette;
struct arcread_picture;
arcread_code arcread_palette_builtin(size_t n, arcread_palette *palette, arcread_error *error);
arcread_code arcread_palette_load(const char *name_or_path, arcread_palette *palette, arcread_error *error);
arcread_code arcread_palette_to_text(const arcread_palette *palette, arcread_buffer *out,
                                     arcread_error *error);
arcread_code arcread_palette_learn(const struct arcread_picture *picture, const arcread_box *box,
                                   const arcread_grid *grid, const char *name, arcread_palette *palette,
                                   arcread_error *error);
typedef struct arcread_state arcread_state;
typedef enum arcread_facing {
    ARCREAD_FACING_NONE,
    ARCREAD_FACING_UP,
    ARCREAD_FACING_DOWN,
    ARCREAD_FACING_LEFT,
    ARCREAD_FACING_RIGHT
} arcread_facing;
typedef struct arcread_object {
    const char *type;
    const char *kind;
    arcread_cell cell;
    arcread_box box;
    arcread_facing facing;
    int color;
    int value;
    bool ground;
} arcread_object;
typedef enum arcread_outcome {
    ARCREAD_OUTCOME_UNKNOWN,
    ARCREAD_CONTINUES,
    ARCREAD_CLEARED,
    ARCREAD_LOST
} arcread_outcome;
arcread_state *arcread_state_new(void);
void arcread_state_free(arcread_state *state);
void arcread_state_copy(arcread_state *to, const arcread_state *from);
const char *arcread_state_game(const arcread_state *state);
bool arcread_state_player(const arcread_state *state, arcread_cell *cell);
int arcread_state_hud(const arcread_state *state);
size_t arcread_state_objects(const arcread_state *state, arcread_object *objects, size_t capacity);
arcread_code arcread_state_from_json(arcread_state *state, const char *json, size_t size,
                                     arcread_error *error);
arcread_code arcread_state_to_json(const arcread_state *state, arcread_buffer *out, arcread_error *error);
arcread_code arcread_state_hidden_to_json(const arcread_state *state, arcread_buffer *out,
                                          arcread_error *error);
arcread_code arcread_state_draw(const arcread_state *state, arcread_grid *grid, arcread_error *error);
arcread_code arcread_state_step(const arcread_state *state, arcread_action action, arcread_state *next,
                                arcread_outcome *outcome, arcread_error *error);
size_t arcread_state_actions(const arcread_state *state, arcread_action *actions, size_t capacity);
typedef struct arcread_reading arcread_reading;
typedef enum arcread_status {
    ARCREAD_EMPTY,
    ARCREAD_UNKNOWN,
    ARCREAD_PARTIAL,
    ARCREAD_MOVING,
    ARCREAD_EXACT
} arcread_status;
typedef struct arcread_reading_info {
    arcread_status status;
    const char *source;
    int64_t index;
    int frame;
    arcread_action action;
    int level;
    arcread_game_state game_state;
    arcread_box box;
    const char *palette;
    int unexplained;
    bool begins_run;
    bool recorded;
} arcread_reading_info;
arcread_reading *arcread_reading_new(void);
void arcread_reading_free(arcread_reading *reading);
void arcread_reading_copy(arcread_reading *to, const arcread_reading *from);
arcread_code arcread_read_grid(arcread_reading *reading, const arcread_grid *grid, const char *game,
                               arcread_error *error);
void arcread_reading_set_step(arcread_reading *reading, int64_t index, arcread_action action, int level,
                              arcread_game_state game_state);
const arcread_reading_info *arcread_reading_about(const arcread_reading *reading);
const arcread_state *arcread_reading_state(const arcread_reading *reading);
bool arcread_reading_grid(const arcread_reading *reading, arcread_grid *grid);
arcread_code arcread_reading_to_json(const arcread_reading *reading, arcread_buffer *out,
                                     arcread_error *error);
arcread_code arcread_reading_segments_to_json(const arcread_reading *reading, arcread_buffer *out,
                                              arcread_error *error);
typedef struct arcread_source arcread_source;
typedef struct arcread_picture {
    const uint8_t *rgb;
    int width, height;
    size_t stride;
} arcread_picture;
typedef enum arcread_frames {
    ARCREAD_FRAMES_LAST,
    ARCREAD_FRAMES_ALL,
    ARCREAD_FRAMES_STEPS
} arcread_frames;
arcread_source *arcread_source_new(void);
void arcread_source_free(arcread_source *source);
void arcread_source_set_frames(arcread_source *source, arcread_frames frames);
arcread_code arcread_source_set_game(arcread_source *source, const char *game, arcread_error *error);
void arcread_source_set_palette(arcread_source *source, const arcread_palette *palette);
void arcread_source_set_box(arcread_source *source, const arcread_box *box);
void arcread_source_on_warning(arcread_source *source, void (*warn)(void *user, const char *message),
                               void *user);
arcread_code arcread_source_open(arcread_source *source, const char *path, arcread_error *error);
arcread_code arcread_source_open_memory(arcread_source *source, const void *bytes, size_t size,
                                        const char *name, arcread_error *error);
arcread_code arcread_source_open_stream(arcread_source *source, FILE *stream, const char *name,
                                        arcread_error *error);
arcread_code arcread_source_open_all(arcread_source *source, const char *const *paths, size_t count,
                                     arcread_error *error);
arcread_code arcread_source_open_picture(arcread_source *source, const arcread_picture *picture,
                                         const char *name, arcread_error *error);
arcread_code arcread_source_next(arcread_source *source, arcread_reading *reading, arcread_error *error);
const arcread_picture *arcread_source_picture(const arcread_source *source);
double arcread_source_progress(const arcread_source *source);
arcread_code arcread_list_files(const char *path, arcread_buffer *out, arcread_error *error);
typedef struct arcread_accuracy arcread_accuracy;
typedef arcread_code (*arcread_miss_function)(void *user, const arcread_reading *reading,
                                              const arcread_picture *picture, const char *wrong,
                                              arcread_error *error);
arcread_accuracy *arcread_accuracy_new(void);
void arcread_accuracy_free(arcread_accuracy *accuracy);
void arcread_accuracy_on_miss(arcread_accuracy *accuracy, arcread_miss_function miss, void *user);
arcread_code arcread_accuracy_run(arcread_accuracy *accuracy, const char *folder, const char *readings,
                                  arcread_error *error);
size_t arcread_accuracy_misses(const arcread_accuracy *accuracy);
arcread_code arcread_accuracy_report(const arcread_accuracy *accuracy, arcread_buffer *out,
                                     arcread_error *error);
arcread_code arcread_accuracy_to_json(const arcread_accuracy *accuracy, arcread_buffer *out,
                                      arcread_error *error);
typedef struct arcread_tracker arcread_tracker;
typedef enum arcread_mark {
    ARCREAD_MARK_WALK,
    ARCREAD_MARK_LEVEL,
    ARCREAD_MARK_RESET,
    ARCREAD_MARK_ENDED,
    ARCREAD_MARK_UNREADABLE
} arcread_mark;
typedef struct arcread_transition {
    const arcread_reading *reading;
    const char *game;
    arcread_mark mark;
    arcread_action action;
    bool inferred;
    const arcread_state *prev, *next;
    int level_prev, level_next;
    arcread_game_state state_prev, state_next;
    const arcread_state *start;
    const arcread_state *expected;
    arcread_outcome outcome;
    const arcread_state *solved;
    bool no_action_fits;
    const arcread_grid *grid_prev;
} arcread_transition;
arcread_tracker *arcread_tracker_new(bool infer_actions);
void arcread_tracker_free(arcread_tracker *tracker);
arcread_code arcread_tracker_feed(arcread_tracker *tracker, arcread_reading *reading,
                                  const arcread_transition **transition, arcread_error *error);
const arcread_state *arcread_tracker_level(arcread_tracker *tracker, size_t n, int *level);
typedef struct arcread_checker arcread_checker;
typedef enum arcread_rule_set {
    ARCREAD_RULES_EXACT,
    ARCREAD_RULES_PUBLISHED,
    ARCREAD_RULES_NONE
} arcread_rule_set;
typedef enum arcread_truth {
    ARCREAD_NA,
    ARCREAD_TRUE,
    ARCREAD_FALSE
} arcread_truth;
enum {
    ARCREAD_FINDING_TEXT_SIZE = 256,
    ARCREAD_FINDING_CELLS = 32
};
typedef struct arcread_finding {
    char expected[ARCREAD_FINDING_TEXT_SIZE];
    char seen[ARCREAD_FINDING_TEXT_SIZE];
    size_t cell_count;
    arcread_cell cells[ARCREAD_FINDING_CELLS];
} arcread_finding;
typedef struct arcread_verdict {
    const char *rule;
    arcread_truth truth;
    const char *reason;
    const arcread_finding *finding;
} arcread_verdict;
bool arcread_rule_at(const char *game, arcread_rule_set set, size_t n, const char **name,
                     const char **sentence);
typedef arcread_truth (*arcread_rule_function)(void *user, const arcread_transition *transition,
                                               arcread_finding *finding);
arcread_checker *arcread_checker_new(arcread_rule_set set);
void arcread_checker_free(arcread_checker *checker);
arcread_code arcread_checker_add_rule(arcread_checker *checker, const char *name, arcread_rule_function rule,
                                      void *user, arcread_error *error);
arcread_code arcread_checker_check(arcread_checker *checker, const arcread_transition *transition,
                                   arcread_error *error);
int64_t arcread_checker_broken(const arcread_checker *checker);
const arcread_verdict *arcread_checker_verdict(const arcread_checker *checker, size_t n);
arcread_code arcread_checker_to_json(const arcread_checker *checker, arcread_buffer *out,
                                     arcread_error *error);
arcread_code arcread_checker_failures(const arcread_checker *checker, arcread_buffer *out,
                                      arcread_error *error);
arcread_code arcread_checker_summary(const arcread_checker *checker, arcread_buffer *out,
                                     arcread_error *error);
enum {
    ARCREAD_DESCRIBE_FULL = 1,
    ARCREAD_DESCRIBE_MAP = 2,
    ARCREAD_DESCRIBE_COLOR = 4
};
arcread_code arcread_describe(const arcread_reading *reading, unsigned flags, arcread_buffer *out,
                              arcread_error *error);
arcread_code arcread_describe_state(const arcread_state *state, unsigned flags, arcread_buffer *out,
                                    arcread_error *error);
arcread_code arcread_describe_step(const arcread_transition *transition, unsigned flags, arcread_buffer *out,
                                   arcread_error *error);
arcread_code arcread_show(const arcread_reading *reading, unsigned flags, int columns, arcread_buffer *out,
                          arcread_error *error);
arcread_code arcread_grid_to_png(const arcread_grid *grid, const arcread_palette *palette, int scale,
                                 arcread_buffer *out, arcread_error *error);
arcread_code arcread_overlay_png(const arcread_reading *const *readings, size_t count,
                                 const arcread_picture *picture, arcread_buffer *out, arcread_error *error);
arcread_code arcread_replay_html(arcread_source *source, bool infer_actions, arcread_buffer *out,
                                 arcread_error *error);
arcread_code arcread_prove_run(arcread_source *source, bool infer_actions, arcread_buffer *out,
                               arcread_error *error);
arcread_code arcread_prove_plans(const arcread_state *const *states, const int *levels, size_t count,
                                 arcread_buffer *out, arcread_error *error);
typedef enum arcread_plan_status {
    ARCREAD_SOLVED,
    ARCREAD_CUT_OFF,
    ARCREAD_OVER_BUDGET,
    ARCREAD_EXHAUSTED,
    ARCREAD_UNDECIDED,
    ARCREAD_GAVE_UP
} arcread_plan_status;
typedef struct arcread_plan {
    arcread_plan_status status;
    size_t length;
    const arcread_action *actions;
    size_t cut_size;
    const arcread_cell *cut;
    size_t states;
    const char *why;
    const char *note;
} arcread_plan;
arcread_code arcread_solve(const arcread_state *state, size_t max_states, arcread_plan **plan,
                           arcread_error *error);
void arcread_plan_free(arcread_plan *plan);
arcread_code arcread_plan_to_json(const arcread_plan *plan, const char *source, int level,
                                  arcread_buffer *out, arcread_error *error);