/* PGM and PPM, raw or plain. stb_image is no use here: it ignores the maximum value, swaps the bytes of
 * 16-bit samples, and reads past the end of one picture into the next. */
#include <ctype.h>
#include <string.h>

#include "input/picture/decoder.h"

enum {
    MAX_SAMPLE = 65535,
    MAX_NUMBER = 100000000
};

typedef struct pnm_header {
    bool plain; /* samples are decimal numbers */
    int channels;
    int width, height, maximum;
} pnm_header;

static bool begins(arc_bytes head) {
    return head.size > 2 && head.data[0] == 'P' && head.data[1] && strchr("2356", head.data[1]) &&
           (isspace(head.data[2]) || head.data[2] == '#');
}

/* Takes the spaces and comments before the number, and the one character after it. */
static arcread_code read_number(arc_decoder *decoder, int *number, arcread_error *error) {
    uint8_t c = ' ';
    for (bool comment = false; comment || isspace(c);) {
        ARC_TRY(arc_decoder_read(decoder, &c, 1, error));
        comment = c == '#' || (comment && c != '\n' && c != '\r');
    }
    for (*number = 0; isdigit(c) && *number < MAX_NUMBER;) {
        *number = *number * 10 + (c - '0');
        ARC_TRY(arc_decoder_read(decoder, &c, 1, error));
    }
    return isspace(c) ? ARCREAD_OK
                      : arc_decoder_damaged(decoder, "a number is malformed or too large", error);
}

static arcread_code read_header(arc_decoder *decoder, pnm_header *header, arcread_error *error) {
    char magic[2];
    ARC_TRY(arc_decoder_read(decoder, magic, sizeof magic, error));
    header->plain = magic[1] == '2' || magic[1] == '3';
    header->channels = magic[1] == '3' || magic[1] == '6' ? ARC_RGB_BYTES : 1;
    ARC_TRY(read_number(decoder, &header->width, error));
    ARC_TRY(read_number(decoder, &header->height, error));
    ARC_TRY(read_number(decoder, &header->maximum, error));
    if (header->maximum < 1 || header->maximum > MAX_SAMPLE) {
        return arc_decoder_damaged(decoder, "its maximum value is not from 1 to 65535", error);
    }
    return ARCREAD_OK;
}

static arcread_code read_sample(arc_decoder *decoder, const pnm_header *header, uint8_t *sample,
                                arcread_error *error) {
    int value = 0;
    if (header->plain) {
        ARC_TRY(read_number(decoder, &value, error));
    } else {
        uint8_t bytes[2] = {0};
        size_t size = header->maximum > UINT8_MAX ? 2 : 1;
        ARC_TRY(arc_decoder_read(decoder, bytes + 2 - size, size, error));
        value = bytes[0] << 8 | bytes[1];
    }
    if (value > header->maximum) {
        return arc_decoder_damaged(decoder, "a sample is above the maximum value", error);
    }
    *sample = (uint8_t)((value * UINT8_MAX + header->maximum / 2) / header->maximum);
    return ARCREAD_OK;
}

static arcread_code next(arc_decoder *decoder, arcread_error *error) {
    pnm_header header;
    ARC_TRY(read_header(decoder, &header, error));
    ARC_TRY(arc_decoder_resize(decoder, header.width, header.height, ARC_RGB_BYTES, error));
    uint8_t *rgb = decoder->raster.rgb;
    size_t size = (size_t)header.width * header.height * ARC_RGB_BYTES;
    if (!header.plain && header.channels == ARC_RGB_BYTES && header.maximum == UINT8_MAX) {
        return arc_decoder_read(decoder, rgb, size, error);
    }
    for (size_t i = 0; i < size; i++) {
        if ((int)(i % ARC_RGB_BYTES) < header.channels) {
            ARC_TRY(read_sample(decoder, &header, &rgb[i], error));
        } else {
            rgb[i] = rgb[i - 1];
        }
    }
    return ARCREAD_OK;
}

const arc_picture_format arc_pnm_format = {"PNM", begins, next, NULL};
