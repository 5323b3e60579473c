/* The rows of a JSON grid, by vectors. */
#include "input/grid_scan.h"

#if ARC_HAVE_AVX2
#include <immintrin.h>

#include "core/canvas.h"

enum {
    VECTOR_BYTES = sizeof(__m256i)
};

ARC_AVX2 static inline __m256i load(const uint8_t *at) {
    return _mm256_loadu_si256((const __m256i *)at);
}

ARC_AVX2 static inline __m256i is(__m256i bytes, char c) {
    return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(c));
}

ARC_AVX2 static inline __m256i is_from_zero_to(__m256i bytes, char last) {
    __m256i values = _mm256_sub_epi8(bytes, _mm256_set1_epi8('0'));
    return _mm256_cmpeq_epi8(_mm256_min_epu8(values, _mm256_set1_epi8((char)(last - '0'))), values);
}

ARC_AVX2 static inline uint32_t top_bits(__m256i bytes) {
    return (uint32_t)_mm256_movemask_epi8(bytes);
}

/* The bytes that may follow the two before them. */
ARC_AVX2 static inline __m256i allowed(__m256i here, __m256i before, __m256i earlier, __m256i stops) {
    __m256i after_digit = is_from_zero_to(before, '9');
    __m256i first_digit = ~after_digit & is_from_zero_to(here, '9');
    __m256i second_digit = ~is_from_zero_to(earlier, '9') & is(before, '1') & is_from_zero_to(here, '5');
    return (stops & after_digit) | (is(here, ' ') & is(before, ',')) | first_digit | second_digit;
}

/* 32 pixels from their bit planes, beginning with pixel `x`. */
ARC_AVX2 static inline __m256i pixels_from(const uint64_t planes[ARC_PLANES], int x) {
    const __m256i byte_of_pixel =
        _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i bit_of_pixel = _mm256_set1_epi64x((int64_t)0x8040201008040201);
    __m256i pixels = _mm256_setzero_si256();
    for (int p = 0; p < ARC_PLANES; p++) {
        __m256i spread = _mm256_shuffle_epi8(_mm256_set1_epi32((int)(planes[p] >> x)), byte_of_pixel);
        pixels |= _mm256_cmpeq_epi8(spread & bit_of_pixel, bit_of_pixel) & _mm256_set1_epi8((char)(1 << p));
    }
    return pixels;
}

/* Each byte is judged by the two before it. A comma or the closing bracket takes the value of the number that
 * it ends, and those values are gathered one bit plane at a time. */
ARC_AVX2 const uint8_t *arc_scan_row_avx2(const uint8_t *at, const uint8_t *end, uint8_t row[ARCREAD_SIDE]) {
    uint64_t planes[ARC_PLANES] = {0};
    int count = 0;
    for (at++; end - at >= VECTOR_BYTES && count < ARCREAD_SIDE; at += VECTOR_BYTES) {
        __m256i here = load(at);
        __m256i before = load(at - 1);
        __m256i earlier = load(at - 2);
        __m256i stops = is(here, ',') | is(here, ']');
        uint32_t closes = top_bits(is(here, ']'));
        uint32_t in_row = _blsmsk_u32(closes);
        if (~top_bits(allowed(here, before, earlier, stops)) & in_row) {
            return NULL;
        }
        uint32_t ends = top_bits(stops) & in_row;
        __m256i colors = _mm256_add_epi8(before, is(earlier, '1') & _mm256_set1_epi8(10)); /* '0' is 0x30 */
        for (int p = 0; p < ARC_PLANES; p++) {
            planes[p] |= (uint64_t)_pext_u32(top_bits(_mm256_slli_epi16(colors, 7 - p)), ends) << count;
        }
        count += __builtin_popcount(ends);
        if (closes) {
            _mm256_storeu_si256((__m256i *)row, pixels_from(planes, 0));
            _mm256_storeu_si256((__m256i *)(row + VECTOR_BYTES), pixels_from(planes, VECTOR_BYTES));
            return count == ARCREAD_SIDE ? at + __builtin_ctz(closes) + 1 : NULL;
        }
    }
    return NULL;
}

#define FIFTEEN(text) text text text text text text text text text text text text text text text
#define SIXTY_TWO(text) FIFTEEN(text text text text) text text

enum {
    CELL_BYTES = 3,
    EVEN_ROW_BYTES = ARCREAD_SIDE * CELL_BYTES,
    LANE_BYTES = sizeof(__m128i),
    GROUP_BYTES = LANE_BYTES * CELL_BYTES /* the text of a lane of cells */
};

/* A row of zeros, and how far from it each byte of an even row may be. */
static const uint8_t zero_row[] = "[0," SIXTY_TWO(" 0,") " 0]";
static const uint8_t leeway[] = FIFTEEN("\0\x09\0") "\0\x09\0";

ARC_AVX2 static inline __m256i load_two_groups(const uint8_t *at) {
    return _mm256_loadu2_m128i((const __m128i *)(at + GROUP_BYTES), (const __m128i *)at);
}

/* Without the row of zeros only the digits are left. Those of a group's three lanes fall on different bytes,
 * so the lanes are merged, and one shuffle puts the cells in order. */
ARC_AVX2 static inline bool scan_even_row(const uint8_t *at, uint8_t row[ARCREAD_SIDE]) {
    const __m256i order =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(1, 4, 7, 10, 13, 0, 3, 6, 9, 12, 15, 2, 5, 8, 11, 14));
    __m256i faults = _mm256_setzero_si256();
    for (int x = 0; x < ARCREAD_SIDE; x += VECTOR_BYTES) {
        __m256i digits = _mm256_setzero_si256();
        for (int lane = 0; lane < GROUP_BYTES; lane += LANE_BYTES) {
            int from = x * CELL_BYTES + lane;
            __m256i values = load_two_groups(at + from) ^ load_two_groups(zero_row + from);
            __m256i most = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(leeway + lane)));
            faults |= _mm256_subs_epu8(values, most);
            digits |= values;
        }
        _mm256_storeu_si256((__m256i *)(row + x), _mm256_shuffle_epi8(digits, order));
    }
    return _mm256_testz_si256(faults, faults);
}

ARC_AVX2 int arc_scan_even_rows_avx2(arc_cursor *cursor, arcread_grid *grid, int y) {
    const uint8_t *at = cursor->at;
    const uint8_t *end = cursor->end;
    int first = y;
    while (y < ARCREAD_SIDE && end - at >= EVEN_ROW_BYTES && at[EVEN_ROW_BYTES - 1] == ']' &&
           scan_even_row(at, grid->pixels[y])) {
        y++;
        cursor->at = at += EVEN_ROW_BYTES;
        if (end - at < 2 || at[0] != ',' || at[1] != ' ') {
            break;
        }
        at += 2;
    }
    return y - first;
}
#endif
