/* A source: a queue of files, each read by a feed, cut into runs. */
#include <stdlib.h>

#include "input/folder.h"
#include "source/feed.h"
#include "source/merge.h"

/* What is kept of the last reading, to tell whether the next continues its run. */
typedef struct last_reading {
    bool exists, recorded;
    bool fading; /* an animation had left nothing that could be read */
    int64_t index;
    const arc_game *game;
    char source[ARC_MAX_NAME_BYTES];
} last_reading;

struct arcread_source {
    arcread_frames frames;
    arcread_palette palette;
    arcread_box box;
    arc_feed feed;
    arcread_buffer paths; /* each ended by a NUL */
    size_t next_path, files, files_opened;
    bool file_is_new;
    last_reading last;
    arc_merger merger;
    arcread_error delayed; /* met while the merger still held a reading */
};

arcread_source *arcread_source_new(void) {
    return calloc(1, sizeof(arcread_source));
}

void arcread_source_free(arcread_source *source) {
    if (source) {
        arc_feed_release(&source->feed);
        arc_buffer_release(&source->paths);
        free(source);
    }
}

void arcread_source_set_frames(arcread_source *source, arcread_frames frames) {
    source->frames = frames;
}

arcread_code arcread_source_set_game(arcread_source *source, const char *game, arcread_error *error) {
    source->feed.settings.game = NULL;
    return game ? arc_find_game(game, &source->feed.settings.game, error) : ARCREAD_OK;
}

void arcread_source_set_palette(arcread_source *source, const arcread_palette *palette) {
    source->palette = palette ? *palette : (arcread_palette){0};
    source->palette.name[ARCREAD_PALETTE_NAME_SIZE - 1] = '\0';
    source->feed.settings.palette = palette ? &source->palette : NULL;
}

void arcread_source_set_box(arcread_source *source, const arcread_box *box) {
    source->box = box ? *box : (arcread_box){0};
    source->feed.settings.box = box ? &source->box : NULL;
}

void arcread_source_on_warning(arcread_source *source, void (*warn)(void *user, const char *message),
                               void *user) {
    source->feed.settings.warner = (arc_warner){warn, user};
}

static void start_over(arcread_source *source) {
    arc_feed_close(&source->feed);
    arcread_buffer_clear(&source->paths);
    source->feed.settings.all_frames =
        source->frames == ARCREAD_FRAMES_ALL || source->frames == ARCREAD_FRAMES_ANIMATED;
    source->next_path = source->files = source->files_opened = 0;
    source->file_is_new = true;
    source->last.exists = source->merger.holding = false;
    source->delayed.code = ARCREAD_OK;
}

static arcread_code open_next_file(arcread_source *source, arcread_error *error) {
    const char *path = source->paths.data + source->next_path;
    source->next_path += strlen(path) + 1;
    source->files_opened++;
    source->file_is_new = true;
    arc_stream *stream = NULL;
    ARC_TRY(arc_stream_open(path, &stream, error));
    return arc_feed_open(&source->feed, stream, error);
}

arcread_code arcread_list_files(const char *path, arcread_buffer *out, arcread_error *error) {
    ARC_TRY(arc_list_files(path, out, error));
    return arc_buffer_status(out, error);
}

arcread_code arcread_source_open_all(arcread_source *source, const char *const *paths, size_t count,
                                     arcread_error *error) {
    start_over(source);
    for (size_t n = 0; n < count; n++) {
        arcread_code code = arcread_list_files(paths[n], &source->paths, error);
        if (code != ARCREAD_OK) {
            arcread_buffer_clear(&source->paths);
            return code;
        }
    }
    for (size_t at = 0; at < source->paths.size; at++) {
        source->files += source->paths.data[at] == '\0';
    }
    /* One file's faults show at once; among several, each shows in its turn. */
    return source->files == 1 ? open_next_file(source, error) : ARCREAD_OK;
}

arcread_code arcread_source_open(arcread_source *source, const char *path, arcread_error *error) {
    return arcread_source_open_all(source, &path, 1, error);
}

arcread_code arcread_source_open_memory(arcread_source *source, const void *bytes, size_t size,
                                        const char *name, arcread_error *error) {
    start_over(source);
    arc_stream *stream = NULL;
    ARC_TRY(arc_stream_open_memory(bytes, size, name ? name : "memory", &stream, error));
    return arc_feed_open(&source->feed, stream, error);
}

arcread_code arcread_source_open_stream(arcread_source *source, FILE *stream, const char *name,
                                        arcread_error *error) {
    start_over(source);
    arc_stream *opened = NULL;
    ARC_TRY(arc_stream_open_stdio(stream, name ? name : "stream", &opened, error));
    return arc_feed_open(&source->feed, opened, error);
}

arcread_code arcread_source_open_picture(arcread_source *source, const arcread_picture *picture,
                                         const char *name, arcread_error *error) {
    start_over(source);
    return arc_feed_open_picture(&source->feed, picture, name ? name : "picture", error);
}

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) : 0;
}

/* A recording or an animation is a run of its own; single pictures in one folder are a run together. The
 * names and indexes decide, so that stored readings fall into the same runs as their inputs did. */
static bool begins_run(const arcread_source *source, const arcread_reading *reading) {
    const last_reading *last = &source->last;
    const arcread_reading_info *info = &reading->info;
    if (!last->exists || (last->game && reading->state.game && last->game != reading->state.game)) {
        return true;
    }
    if (!source->file_is_new && strcmp(last->source, info->source) == 0) {
        return info->index < last->index;
    }
    size_t folder = folder_length(info->source);
    return last->recorded || info->recorded || last->index > 0 || folder != folder_length(last->source) ||
           strncmp(last->source, info->source, folder) != 0;
}

static bool is_nearly_blank(const arcread_reading *reading) {
    enum {
        MOST_MARKS = ARCREAD_SIDE
    };
    arc_canvas blank;
    arc_mask marks;
    if (!reading->has_grid) {
        return true;
    }
    arc_canvas_fill(&blank, arc_canvas_at(&reading->canvas, ARC_LAST_ROW, ARC_LAST_ROW));
    return !arc_canvas_differences(&blank, &reading->canvas, &marks) || arc_mask_count(&marks) <= MOST_MARKS;
}

static void place_in_run(arcread_source *source, arcread_reading *reading) {
    last_reading *last = &source->last;
    reading->info.begins_run = begins_run(source, reading);
    /* A blank screen belongs to no game by itself; as the end of a fade, it is part of that animation. */
    if (reading->info.status == ARCREAD_UNKNOWN && last->fading && !reading->info.begins_run &&
        !reading->info.recorded && is_nearly_blank(reading)) {
        reading->info.status = ARCREAD_MOVING;
    }
    last->fading = reading->info.status == ARCREAD_MOVING && !reading->state.game;
    source->file_is_new = false;
    last->exists = true;
    last->recorded = reading->info.recorded;
    last->index = reading->info.index;
    last->game = reading->state.game || reading->info.begins_run ? reading->state.game : last->game;
    memcpy(last->source, reading->source, strlen(reading->source) + 1);
}

static arcread_code next_unmerged(arcread_source *source, arcread_reading *reading, arcread_error *error) {
    for (;;) {
        if (!source->feed.open) {
            ARC_TRY(source->next_path < source->paths.size ? open_next_file(source, error) : ARCREAD_END);
        }
        arcread_code code = arc_feed_next(&source->feed, reading, error);
        if (code == ARCREAD_OK) {
            place_in_run(source, reading);
            return code;
        }
        arc_feed_close(&source->feed);
        if (code != ARCREAD_END) {
            return code;
        }
    }
}

static arcread_code next_merged(arcread_source *source, arcread_reading *reading, arcread_error *error) {
    arc_merger *merger = &source->merger;
    arcread_error *delayed = &source->delayed;
    while (delayed->code == ARCREAD_OK && !(merger->holding && merger->held.info.recorded)) {
        delayed->code = next_unmerged(source, reading, delayed);
        if (delayed->code == ARCREAD_OK &&
            ((reading->info.step_continues && !merger->holding) || arc_merger_passes(merger, reading) ||
             arc_merger_push(merger, reading))) {
            return ARCREAD_OK;
        }
    }
    if (arc_merger_flush(merger, reading)) {
        return ARCREAD_OK;
    }
    arcread_code code = delayed->code;
    if (error && code != ARCREAD_END) {
        *error = *delayed;
    }
    delayed->code = ARCREAD_OK;
    return code;
}

arcread_code arcread_source_next(arcread_source *source, arcread_reading *reading, arcread_error *error) {
    bool merging = source->frames >= ARCREAD_FRAMES_STEPS;
    arcread_code code = merging ? next_merged(source, reading, error) : next_unmerged(source, reading, error);
    if (code != ARCREAD_OK) {
        arc_reading_clear(reading);
        source->last.exists = false; /* a file that failed is a hole, so what follows is a new run */
    }
    return code;
}

const arcread_picture *arcread_source_picture(const arcread_source *source) {
    return source->feed.picture.rgb && source->frames < ARCREAD_FRAMES_STEPS ? &source->feed.picture : NULL;
}

double arcread_source_progress(const arcread_source *source) {
    double within = source->feed.stream ? arc_stream_progress(source->feed.stream) : 1;
    if (source->files <= 1) {
        return within;
    }
    return source->files_opened
               ? ((double)source->files_opened - 1 + (within > 0 ? within : 0)) / (double)source->files
               : 0;
}
