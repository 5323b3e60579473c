#include "report/replay/pool.h"

static int number_of(arc_pool *pool, const char *text) {
    const json_t *known = json_object_get(pool->numbers, text);
    if (known) {
        return (int)json_integer_value(known);
    }
    int number = (int)json_object_size(pool->numbers);
    pool->values.failed |= json_object_set_new_nocheck(pool->numbers, text, json_integer(number)) != 0;
    arc_put(&pool->values, number ? ",\n" : "");
    arc_put(&pool->values, text);
    return number;
}

int arc_pool_add(arc_pool *pool, arcread_buffer *draft) {
    pool->numbers = pool->numbers ? pool->numbers : json_object();
    pool->values.failed |= !pool->numbers || draft->failed;
    int number = pool->values.failed ? 0 : number_of(pool, arcread_buffer_data(draft));
    arcread_buffer_clear(draft);
    return number;
}

void arc_pool_release(arc_pool *pool) {
    json_decref(pool->numbers);
    arc_buffer_release(&pool->values);
}
