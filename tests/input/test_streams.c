/* gzip, and pipes. */
#define ZLIB_CONST
#include <unistd.h>
#include <zlib.h>

#include "support/recording.h"

enum {
    ZIPPED_ROOM = 1 << 16,
    SECONDS_TO_GIVE_UP = 60
};

static void put_member(arcread_buffer *out, const char *text) {
    arcread_buffer plain = {0};
    test_put_json(&plain, text);
    z_stream zlib = {.next_in = (const Bytef *)plain.data,
                     .avail_in = (uInt)plain.size,
                     .next_out = (Bytef *)arc_buffer_room(out, ZIPPED_ROOM),
                     .avail_out = ZIPPED_ROOM};
    assert_int_equal(deflateInit2(&zlib, 6, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&zlib, Z_FINISH), Z_STREAM_END);
    out->size += zlib.total_out;
    assert_int_equal(deflateEnd(&zlib), Z_OK);
    arc_buffer_release(&plain);
}

static void members_are_joined_and_padding_is_passed_over(void **state) {
    (void)state;
    arcread_buffer zipped = {0};
    put_member(&zipped, "{'frame': [@0]}\n{'fra");
    put_member(&zipped, "");
    put_member(&zipped, "me': [@9, @9, @9, @9, @9, @9, @9, @9, @9, @9, @9, @1]}\n");
    arc_put_bytes(&zipped, "\0\0\0", 3);
    assert_numbered_steps(test_read_steps(zipped.data, zipped.size, false), 2);
    arc_buffer_release(&zipped);
}

static void cut_or_damaged_gzip_is_an_error_after_the_steps_before_it(void **state) {
    (void)state;
    arcread_buffer zipped = {0};
    put_member(&zipped, "{'frame': [@0]}\n{'frame': [@1]}\n");
    for (size_t size = 2; size < zipped.size; size += size < 30 || zipped.size - size < 60 ? 1 : 41) {
        assert_refused(test_read_steps(zipped.data, size, false), "the gzip data is cut off");
    }
    assert_int_equal(test_read_steps(zipped.data, zipped.size - 1, false)->count, 2);
    zipped.data[zipped.size - 6] ^= 1;
    assert_refused(test_read_steps(zipped.data, zipped.size, false), "the gzip data is damaged");
    arc_buffer_release(&zipped);
}

static void send_line(int descriptor, const char *text, bool zipped) {
    arcread_buffer bytes = {0};
    (zipped ? put_member : test_put_json)(&bytes, text);
    assert_int_equal(write(descriptor, bytes.data, bytes.size), bytes.size);
    arc_buffer_release(&bytes);
}

/* Each step is asked for while its writer is still waiting, so reading ahead would hang. */
static void a_pipe_gives_each_step_as_it_comes(void **state) {
    (void)state;
    static const char *const lines[] = {"{'frame': [@0], 'action': 0}\n", "{'frame': [@1], 'action': 1}\n",
                                        "{'frame': [@2], 'action': 2}\n"};
    alarm(SECONDS_TO_GIVE_UP);
    for (int zipped = 0; zipped < 2; zipped++) {
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        FILE *file = fdopen(ends[0], "rb");
        arc_stream *stream;
        arc_steps *steps = NULL;
        arc_step step;
        arcread_error error;
        for (int n = 0; n < (int)ARC_COUNT(lines); n++) {
            send_line(ends[1], lines[n], zipped);
            if (!steps) {
                assert_ok(arc_stream_open_stdio(file, "pipe", &stream, &error));
                assert_ok(arc_steps_open(stream, false, (arc_warner){0}, &steps, &error));
            }
            assert_ok(arc_steps_next(steps, &step, &error));
            assert_grid(step.grids[0], n);
            assert_int_equal(step.action.id, n);
        }
        assert_true(arc_stream_progress(stream) < 0);
        assert_int_equal(close(ends[1]), 0);
        assert_int_equal(arc_steps_next(steps, &step, &error), ARCREAD_END);
        arc_steps_close(steps);
        arc_stream_close(stream);
        assert_int_equal(fclose(file), 0);
    }
    alarm(0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_are_joined_and_padding_is_passed_over),
        cmocka_unit_test(cut_or_damaged_gzip_is_an_error_after_the_steps_before_it),
        cmocka_unit_test(a_pipe_gives_each_step_as_it_comes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
