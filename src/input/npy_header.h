/* The header of a NumPy .npy file, and the values of its array. */
#ifndef ARC_INPUT_NPY_HEADER_H
#define ARC_INPUT_NPY_HEADER_H

#include "input/stream.h"

#define ARC_NPY_MARK "\x93NUMPY"

enum {
    ARC_NPY_MOST_AXES = 32, /* NumPy's own limit */
    ARC_NPY_QUOTED_BYTES = 48
};

typedef struct arc_npy_header {
    char kind; /* 'i', 'u' or 'f'; 0 for any other type */
    size_t item_size;
    bool big_endian, fortran_order;
    int axes;
    size_t sides[ARC_NPY_MOST_AXES];
    size_t items;                                                 /* SIZE_MAX if there are more */
    char type[ARC_NPY_QUOTED_BYTES], shape[ARC_NPY_QUOTED_BYTES]; /* as written, for messages */
} arc_npy_header;

/* Leaves the stream at the first value. `name` is for messages. */
arcread_code arc_npy_read_header(arc_stream *stream, const char *name, arc_npy_header *header,
                                 arcread_error *error);
/* The nth value of `values`; NaN where it is no finite number. */
double arc_npy_value(const arc_npy_header *header, const uint8_t *values, size_t n);

#endif
