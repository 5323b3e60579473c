/* Reads a screenshot and lists what is on it. */
#include <arcread/arcread.h>

enum {
    MOST_OBJECTS = 1024
};

static void list_objects(const arcread_state *state) {
    static arcread_object objects[MOST_OBJECTS];
    size_t count = arcread_state_objects(state, objects, MOST_OBJECTS);
    printf("%s, read exactly\n", arcread_state_game(state));
    for (size_t n = 0; n < count && n < MOST_OBJECTS; n++) {
        if (!objects[n].ground) {
            printf("%s at [%d, %d]\n", objects[n].type, objects[n].cell.row, objects[n].cell.col);
        }
    }
}

int main(int count, char **words) {
    if (count != 2) {
        (void)fprintf(stderr, "usage: read_screenshot PICTURE\n");
        return 2;
    }
    arcread_source *source = arcread_source_new();
    arcread_reading *reading = arcread_reading_new();
    arcread_error error = {.message = "out of memory"};
    int status = 0;

    if (!source || !reading || arcread_source_open(source, words[1], &error) != ARCREAD_OK ||
        arcread_source_next(source, reading, &error) > ARCREAD_END) {
        (void)fprintf(stderr, "%s\n", error.message);
        status = 2;
    } else if (arcread_reading_about(reading)->status != ARCREAD_EXACT) {
        (void)fprintf(stderr, "%s: no screen was read exactly\n", words[1]);
        status = 1;
    } else {
        list_objects(arcread_reading_state(reading));
    }
    arcread_reading_free(reading);
    arcread_source_free(source);
    return status;
}
