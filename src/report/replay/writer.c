#include "report/replay/writer.h"

#include "json/out.h"

void arc_page_writer_release(arc_page_writer *writer) {
    json_decref(writer->numbers);
    arc_buffer_release(&writer->pool);
    arc_buffer_release(&writer->draft);
    arc_buffer_release(&writer->list);
    arc_buffer_release(&writer->text);
}

static int number_of(arc_page_writer *writer, const char *value) {
    const json_t *known = json_object_get(writer->numbers, value);
    if (known) {
        return (int)json_integer_value(known);
    }
    int number = (int)json_object_size(writer->numbers);
    writer->pool.failed |= json_object_set_new_nocheck(writer->numbers, value, json_integer(number)) != 0;
    arc_put(&writer->pool, number ? ",\n" : "");
    arc_put(&writer->pool, value);
    return number;
}

int arc_page_pool(arc_page_writer *writer, arcread_buffer *value) {
    writer->numbers = writer->numbers ? writer->numbers : json_object();
    writer->pool.failed |= !writer->numbers || value->failed || writer->text.failed;
    int number = writer->pool.failed ? 0 : number_of(writer, arcread_buffer_data(value));
    arcread_buffer_clear(value);
    return number;
}

void arc_page_add_draft(arc_page_writer *writer, arcread_buffer *list) {
    arc_json_item(list);
    arc_put_int(list, arc_page_pool(writer, &writer->draft));
}

void arc_page_put_string(arcread_buffer *out, const char *key, const char *text) {
    arc_json_item(out);
    arc_put_char(out, '"');
    arc_put(out, key);
    arc_put(out, "\":");
    arc_json_string(out, text);
}

static char patch_symbol(uint8_t before, uint8_t after) {
    return before == after ? '.' : (char)('a' + after);
}

void arc_page_put_patch(arcread_buffer *out, const uint8_t *before, const uint8_t *after, int count) {
    arc_put_char(out, '"');
    for (int first = 0, end = 0; first < count; first = end) {
        char symbol = patch_symbol(before[first], after[first]);
        while (end < count && patch_symbol(before[end], after[end]) == symbol) {
            end++;
        }
        if (symbol == '.' && end == count) {
            break;
        }
        arc_put_char(out, symbol);
        if (end - first > 1) {
            arc_put_int(out, end - first);
        }
    }
    arc_put_char(out, '"');
}
