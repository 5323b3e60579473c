/* Threads with small stacks, their own handles and shared sheets give what one thread gives. Run it under
 * TSan too. */
#include <pthread.h>

#include "core/buffer.h"
#include "pipeline.h"
#include "support/test.h"

enum {
    THREADS = 2,
    STACK_BYTES = 512 << 10
};

typedef struct job {
    const arcread_sheets *sheets;
    arcread_buffer out;
    arcread_error error;
    arcread_code code;
} job;

static arcread_code read_everything(const arcread_sheets *sheets, arcread_buffer *out, arcread_error *error) {
    static const char *const pictures[] = {
        FIXTURES "/screens/jpeg/14.jpg", FIXTURES "/screens/other-formats/16.gif",
        FIXTURES "/screens/other-palettes/09.png", FIXTURES "/screens/figure/05.png"};
    /* First, so that the threads need the same sheet at the same time. */
    ARC_TRY(pipeline_scenes(FIXTURES "/games/ls20.recording.jsonl.gz", sheets, out, error));
    ARC_TRY(pipeline_scenes(FIXTURES "/games/sk48.recording.jsonl.gz", sheets, out, error));
    for (size_t n = 0; n < ARC_COUNT(pictures); n++) {
        ARC_TRY(pipeline_run(pictures[n], out, error));
    }
    for (size_t n = 0; arcread_game_name(n); n++) {
        char path[sizeof FIXTURES + 64];
        (void)snprintf(path, sizeof path, FIXTURES "/runs/%s/win.recording.jsonl.gz", arcread_game_name(n));
        ARC_TRY(pipeline_run(path, out, error));
        ARC_TRY(pipeline_publish(path, out, error));
    }
    return ARCREAD_OK;
}

static void *work(void *argument) {
    job *mine = argument;
    mine->code = read_everything(mine->sheets, &mine->out, &mine->error);
    return NULL;
}

static void test_threads_agree_with_one_thread(void **unused) {
    (void)unused;
    job jobs[THREADS] = {0};
    arcread_error error;
    arcread_sheets *sheets = NULL;
    assert_ok(arcread_sheets_load(NULL, &sheets, &error));
    pthread_t threads[THREADS];
    pthread_attr_t small_stack;
    assert_int_equal(pthread_attr_init(&small_stack), 0);
    assert_int_equal(pthread_attr_setstacksize(&small_stack, STACK_BYTES), 0);
    for (int n = 0; n < THREADS; n++) {
        jobs[n].sheets = sheets;
        assert_int_equal(pthread_create(&threads[n], &small_stack, work, &jobs[n]), 0);
    }
    for (int n = 0; n < THREADS; n++) {
        assert_int_equal(pthread_join(threads[n], NULL), 0);
    }
    (void)pthread_attr_destroy(&small_stack);

    arcread_buffer alone = {0};
    assert_ok(read_everything(sheets, &alone, &error));
    for (int n = 0; n < THREADS; n++) {
        error = jobs[n].error;
        assert_ok(jobs[n].code);
        assert_int_equal(jobs[n].out.size, alone.size);
        assert_memory_equal(jobs[n].out.data, alone.data, alone.size);
        arc_buffer_release(&jobs[n].out);
    }
    arc_buffer_release(&alone);
    arcread_sheets_free(sheets);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_threads_agree_with_one_thread)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
