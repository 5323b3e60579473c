/* Verdict lines. Those that are accepted give data that is JSON, and that cannot close its <script>. */
#include <jansson.h>

#include "fuzz.h"
#include "report/replay/data.h"

void fuzz_verdicts(arc_bytes input) {
    static const char name[] = "input.jsonl";
    static const char run[] =
        "{\"source\":\"a/run\",\"index\":0,\"status\":\"empty\",\"state\":null}\n"
        "{\"source\":\"a/run\",\"index\":1,\"status\":\"empty\",\"state\":null,\"action\":{\"id\":1}}\n"
        "{\"source\":\"b/run\",\"index\":1,\"status\":\"empty\",\"state\":null}\n";
    bool one_file = fuzz_take(&input, 2);
    arcread_error error = {0};
    arcread_buffer lines = {0};
    arcread_buffer data = {0};
    arcread_source *source = arcread_source_new();
    require_ok(arcread_source_open_memory(
        source, run, one_file ? (size_t)(strrchr(run, '{') - run) : strlen(run), "run", &error));
    arc_put_bytes(&lines, input.data, input.size);
    arcread_replay_options options = {.verdicts_path = name, .verdict_lines = arcread_buffer_data(&lines)};
    arcread_code code = arc_replay_data(source, &options, &data, &error);
    fuzz_require_message(code, &error, name);
    if (code == ARCREAD_OK) {
        json_t *tree = json_loadb(data.data, data.size, 0, NULL);
        require(json_array_size(json_object_get(tree, "own")) > 0 && !memchr(data.data, '<', data.size));
        json_decref(tree);
    }
    arcread_source_free(source);
    arc_buffer_release(&lines);
    arc_buffer_release(&data);
}
