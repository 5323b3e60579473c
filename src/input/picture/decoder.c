#include "input/picture/decoder.h"

#include <inttypes.h>
#include <string.h>

#include "core/limits.h"

bool arc_has_magic(arc_bytes head, size_t offset, const char *text) {
    size_t size = strlen(text);
    return head.size >= offset + size && memcmp(head.data + offset, text, size) == 0;
}

arcread_code arc_decoder_check_size(const arc_decoder *decoder, int64_t width, int64_t height,
                                    arcread_error *error) {
    if (width <= 0 || height <= 0) {
        return arc_decoder_damaged(decoder, "it has no pixels", error);
    }
    if (width > ARC_MAX_PICTURE_SIDE || height > ARC_MAX_PICTURE_SIDE ||
        width * height > ARC_MAX_PICTURE_PIXELS) {
        return arc_fail(
            error, ARCREAD_ERROR_LIMIT,
            "%s: a picture of %" PRId64 "x%" PRId64 " is past the limit of %d pixels a side and %d in all",
            arc_stream_name(decoder->stream), width, height, ARC_MAX_PICTURE_SIDE, ARC_MAX_PICTURE_PIXELS);
    }
    return ARCREAD_OK;
}

arcread_code arc_decoder_resize(arc_decoder *decoder, int64_t width, int64_t height, size_t pixel_bytes,
                                arcread_error *error) {
    ARC_TRY(arc_decoder_check_size(decoder, width, height, error));
    arc_stream_expect(decoder->stream, width * height * ARC_MOST_FILE_BYTES_A_PIXEL);
    return arc_raster_resize(&decoder->raster, (int)width, (int)height, pixel_bytes, error);
}

arcread_code arc_decoder_read(arc_decoder *decoder, void *bytes, size_t size, arcread_error *error) {
    for (size_t done = 0; done < size;) {
        arc_bytes window;
        ARC_TRY(arc_stream_peek(decoder->stream, 1, &window, error));
        if (window.size == 0) {
            return arc_decoder_cut_off(decoder, error);
        }
        size_t part = window.size < size - done ? window.size : size - done;
        memcpy((uint8_t *)bytes + done, window.data, part);
        arc_stream_skip(decoder->stream, part);
        done += part;
    }
    return ARCREAD_OK;
}
