/* Passes over a JPEG file as stb_image will, for what that does not guard against. Before 2.28 it writes past
 * its arrays if a Huffman table claims too many codes, and a scan of a few bytes costs it a whole picture. */
#include "core/limits.h"
#include "input/picture/decoder.h"

enum {
    MARK = 0xff,
    HUFFMAN_TABLES = 0xc4,
    FIRST_RESTART = 0xd0,
    END_OF_IMAGE = 0xd9,
    START_OF_SCAN = 0xda,
    LENGTH_BYTES = 2,
    CODE_LENGTHS = 16,
    MOST_CODES = 256
};

/* Each table is a byte that names it, how many codes there are of each length, and a byte for each code. */
static bool tables_fit(arc_bytes file, size_t at, size_t end) {
    while (at < end) {
        size_t codes = 0;
        for (size_t n = 1; n <= CODE_LENGTHS && at + n < file.size; n++) {
            codes += file.data[at + n];
        }
        if (codes > MOST_CODES) {
            return false;
        }
        at += 1 + CODE_LENGTHS + codes;
    }
    return true;
}

arcread_code arc_jpeg_check(const arc_decoder *decoder, arc_bytes file, arcread_error *error) {
    int scans = 0;
    for (size_t at = 0; at + 2 + LENGTH_BYTES <= file.size;) {
        int marker = file.data[at] == MARK ? file.data[at + 1] : 0;
        if (marker == END_OF_IMAGE) {
            break;
        }
        if (marker == 0 || marker == MARK || (marker >= FIRST_RESTART && marker < END_OF_IMAGE)) {
            at++; /* no segment begins here */
            continue;
        }
        at += 2;
        size_t end = at + ((size_t)file.data[at] << 8 | file.data[at + 1]);
        if (marker == HUFFMAN_TABLES && !tables_fit(file, at + LENGTH_BYTES, end)) {
            return arc_decoder_damaged(decoder, "a Huffman table has too many codes", error);
        }
        if (marker == START_OF_SCAN && ++scans > ARC_MAX_JPEG_SCANS) {
            return arc_fail(error, ARCREAD_ERROR_LIMIT, "%s: the JPEG file is past the limit of %d scans",
                            arc_stream_name(decoder->stream), ARC_MAX_JPEG_SCANS);
        }
        at = end;
    }
    return ARCREAD_OK;
}
