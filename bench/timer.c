/* Times work that is too short for a whole process, and prints the seconds of CPU time that it takes once.
 *
 *     bench_timer grids GRIDS      from raw 64x64 grids to exact states
 *     bench_timer picture PNG      from a PNG in memory to an exact state
 *     bench_timer libpng PNG       from the same to RGB pixels
 */
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <arcread/arcread.h>

#include "input/stream.h"

static const double SECONDS_OF_ROUNDS = 0.3;

typedef struct bench {
    const char *path;
    arc_bytes input;
    arcread_reading *reading;
    arcread_source *source;
    arcread_error error;
} bench;

/* Gives how many times it did the work, or 0 after a failure. */
typedef size_t (*round_function)(bench *run);

static bool is_exact(bench *run) {
    return arcread_reading_about(run->reading)->status == ARCREAD_EXACT ||
           arc_fail(&run->error, ARCREAD_ERROR_FORMAT, "%s: a screen was not read exactly", run->path) ==
               ARCREAD_OK;
}

static size_t read_grids(bench *run) {
    const arcread_grid *grids = (const arcread_grid *)run->input.data;
    size_t count = run->input.size / sizeof *grids;
    for (size_t n = 0; n < count; n++) {
        if (arcread_read_grid(run->reading, &grids[n], NULL, &run->error) != ARCREAD_OK || !is_exact(run)) {
            return 0;
        }
    }
    return count;
}

static size_t read_picture(bench *run) {
    return arcread_source_open_memory(run->source, run->input.data, run->input.size, run->path,
                                      &run->error) == ARCREAD_OK &&
           arcread_source_next(run->source, run->reading, &run->error) == ARCREAD_OK && is_exact(run);
}

static size_t decode_png(bench *run) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool good = png_image_begin_read_from_memory(&image, run->input.data, run->input.size);
    image.format = PNG_FORMAT_RGB;
    void *pixels = good ? malloc(PNG_IMAGE_SIZE(image)) : NULL;
    good = pixels && png_image_finish_read(&image, NULL, pixels, 0, NULL);
    if (!good) {
        arc_set_error(&run->error, ARCREAD_ERROR_FORMAT, "%s: libpng failed: %s", run->path, image.message);
    }
    png_image_free(&image);
    free(pixels);
    return good;
}

static double cpu_seconds(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool print_best_round(bench *run, round_function round) {
    double best = 0;
    for (double end = cpu_seconds() + SECONDS_OF_ROUNDS, start; (start = cpu_seconds()) < end;) {
        size_t times = round(run);
        if (!times) {
            return false;
        }
        double each = (cpu_seconds() - start) / (double)times;
        best = best == 0 || each < best ? each : best;
    }
    return printf("%.9g\n", best) > 0;
}

static round_function find_work(const char *name) {
    return strcmp(name, "grids") == 0     ? read_grids
           : strcmp(name, "picture") == 0 ? read_picture
           : strcmp(name, "libpng") == 0  ? decode_png
                                          : NULL;
}

int main(int argc, char **argv) {
    round_function round = argc == 3 ? find_work(argv[1]) : NULL;
    if (!round) {
        (void)fputs("usage: bench_timer grids|picture|libpng FILE\n", stderr);
        return EXIT_FAILURE;
    }
    bench run = {argv[2], {0}, arcread_reading_new(), arcread_source_new(), {.message = "nothing to time"}};
    arc_stream *stream = NULL;
    bool good = run.reading && run.source && arc_stream_open(run.path, &stream, &run.error) == ARCREAD_OK &&
                arc_stream_peek(stream, SIZE_MAX, &run.input, &run.error) == ARCREAD_OK &&
                print_best_round(&run, round);
    if (!good) {
        (void)fprintf(stderr, "%s\n", run.error.message);
    }
    arc_stream_close(stream);
    arcread_source_free(run.source);
    arcread_reading_free(run.reading);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
