/* The counts of an accuracy run, for people and as JSON. */
#include <inttypes.h>

#include "accuracy/tally.h"
#include "json/out.h"

enum {
    WHOLE = 10000 /* in hundredths of a per cent */
};

static bool has_objects(const arc_tally *row) {
    return row->found + row->false_found + row->missed > 0;
}

/* Rounded down, so that only a perfect score reads 100%. */
static int share(size_t good, size_t bad) {
    return (int)((uint64_t)good * WHOLE / (good + bad));
}

static void put_percent(arcread_buffer *out, size_t good, size_t bad) {
    if (good + bad) {
        arc_printf(out, " %6d.%02d%%", share(good, bad) / 100, share(good, bad) % 100);
    } else {
        arc_printf(out, " %10s", "-");
    }
}

static void put_name(arcread_buffer *out, const char *name) {
    arc_put(out, "  ");
    arc_put_plain(out, name);
    arc_put_char(out, '\n');
}

static void put_table(arcread_buffer *out, const char *title, const arc_tallies *tallies) {
    arc_printf(out, "%8s %8s %10s  %s\n", "right", "wrong", "share", title);
    for (size_t n = 0; n < arc_tally_count(tallies); n++) {
        const arc_tally *row = arc_tally_at(tallies, n);
        arc_printf(out, "%8zu %8zu", row->right, row->wrong);
        put_percent(out, row->right, row->wrong);
        put_name(out, row->name);
    }
    arc_put_char(out, '\n');
}

static void put_objects(arcread_buffer *out, const arc_tallies *fields) {
    arc_printf(out, "%8s %8s %8s %10s %10s  %s\n", "found", "false", "missed", "precision", "recall",
               "objects");
    for (size_t n = 0; n < arc_tally_count(fields); n++) {
        const arc_tally *row = arc_tally_at(fields, n);
        if (has_objects(row)) {
            arc_printf(out, "%8zu %8zu %8zu", row->found, row->false_found, row->missed);
            put_percent(out, row->found, row->false_found);
            put_percent(out, row->found, row->missed);
            put_name(out, row->name);
        }
    }
    arc_put_char(out, '\n');
}

static void put_misses(arcread_buffer *out, const arcread_accuracy *accuracy) {
    arc_put(out, "First misses\n");
    for (const arc_miss *miss = accuracy->misses; miss < accuracy->misses + accuracy->miss_count; miss++) {
        arc_put(out, "  ");
        arc_put_plain(out, miss->source);
        arc_printf(out, ", index %" PRId64 ": ", miss->index);
        arc_put_plain(out, miss->fields);
        arc_put(out, miss->called_exact ? "  WRONG BUT CALLED EXACT\n" : "\n");
    }
    arc_put_char(out, '\n');
}

arcread_code arcread_accuracy_report(const arcread_accuracy *accuracy, arcread_buffer *out,
                                     arcread_error *error) {
    if (!accuracy->right && !accuracy->wrong) {
        return ARCREAD_OK;
    }
    put_table(out, "group", &accuracy->groups);
    put_table(out, "field", &accuracy->fields);
    put_objects(out, &accuracy->fields);
    if (accuracy->miss_count) {
        put_misses(out, accuracy);
    }
    arc_printf(out, "%zu of %zu right", accuracy->right, accuracy->right + accuracy->wrong);
    if (accuracy->wrong_but_exact) {
        arc_printf(out, "; %zu WRONG BUT CALLED EXACT", accuracy->wrong_but_exact);
    }
    arc_put_char(out, '\n');
    return arc_buffer_status(out, error);
}

static void put_json_share(arcread_buffer *out, const char *key, size_t good, size_t bad) {
    if (good + bad) {
        arc_printf(out, ",\"%s\":%d.%04d", key, share(good, bad) / WHOLE, share(good, bad) % WHOLE);
    } else {
        arc_printf(out, ",\"%s\":null", key);
    }
}

static void put_json_table(arcread_buffer *out, const char *key, const arc_tallies *tallies) {
    arc_printf(out, ",\"%s\":{", key);
    for (size_t n = 0; n < arc_tally_count(tallies); n++) {
        const arc_tally *row = arc_tally_at(tallies, n);
        arc_json_item(out);
        arc_json_string(out, row->name);
        arc_printf(out, ":{\"right\":%zu,\"wrong\":%zu", row->right, row->wrong);
        if (has_objects(row)) {
            arc_printf(out, ",\"found\":%zu,\"false\":%zu,\"missed\":%zu", row->found, row->false_found,
                       row->missed);
            put_json_share(out, "precision", row->found, row->false_found);
            put_json_share(out, "recall", row->found, row->missed);
        }
        arc_put_char(out, '}');
    }
    arc_put_char(out, '}');
}

arcread_code arcread_accuracy_to_json(const arcread_accuracy *accuracy, arcread_buffer *out,
                                      arcread_error *error) {
    arc_printf(out, "{\"right\":%zu,\"wrong\":%zu,\"wrong_but_exact\":%zu", accuracy->right, accuracy->wrong,
               accuracy->wrong_but_exact);
    put_json_table(out, "groups", &accuracy->groups);
    put_json_table(out, "fields", &accuracy->fields);
    arc_put(out, ",\"misses\":[");
    for (const arc_miss *miss = accuracy->misses; miss < accuracy->misses + accuracy->miss_count; miss++) {
        arc_json_item(out);
        arc_put(out, "{\"source\":");
        arc_json_string(out, miss->source);
        arc_printf(out, ",\"index\":%" PRId64 ",\"wrong\":", miss->index);
        arc_json_string(out, miss->fields);
        arc_put(out, ",\"called_exact\":");
        arc_json_bool(out, miss->called_exact);
        arc_put_char(out, '}');
    }
    arc_put(out, "]}");
    return arc_buffer_status(out, error);
}
