#include "core/canvas.h"

#include <string.h>

#include "core/cpu.h"

#if ARC_HAVE_AVX2
#include <immintrin.h>
#endif

static const uint64_t low_bit_of_each_byte = 0x0101010101010101;

static uint64_t eight_pixels(const uint8_t *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

bool arc_canvas_from_grid_portable(arc_canvas *canvas, const arcread_grid *grid) {
    const uint64_t gather = 0x0102040810204080; /* multiplying by it moves bit 8n to bit 56 + n */
    uint64_t all = 0;
    memset(canvas, 0, sizeof *canvas);
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        for (int x = 0; x < ARCREAD_SIDE; x += 8) {
            uint64_t pixels = eight_pixels(&grid->pixels[y][x]);
            all |= pixels;
            for (int p = 0; p < ARC_PLANES; p++) {
                canvas->plane[p].row[y] |= (((pixels >> p) & low_bit_of_each_byte) * gather >> 56) << x;
            }
        }
    }
    return (all & low_bit_of_each_byte * 0xf0) == 0;
}

static inline __attribute__((always_inline)) void split(const arc_canvas *restrict canvas,
                                                        arc_colors *restrict colors) {
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        const uint64_t a = canvas->plane[0].row[y];
        const uint64_t b = canvas->plane[1].row[y];
        const uint64_t c = canvas->plane[2].row[y];
        const uint64_t d = canvas->plane[3].row[y];
        const uint64_t low[] = {~a & ~b, a & ~b, ~a & b, a & b};
        const uint64_t high[] = {~c & ~d, c & ~d, ~c & d, c & d};
#pragma GCC unroll 16
        for (int color = 0; color < ARCREAD_COLORS; color++) {
            colors->of[color].row[y] = low[color % 4] & high[color / 4];
        }
    }
}

void arc_canvas_split_portable(const arc_canvas *canvas, arc_colors *colors) {
    split(canvas, colors);
}

#if ARC_HAVE_AVX2
ARC_AVX2 static inline uint64_t top_bits(__m256i left, __m256i right) {
    return (uint32_t)_mm256_movemask_epi8(left) | (uint64_t)(uint32_t)_mm256_movemask_epi8(right) << 32;
}

ARC_AVX2 static bool from_grid_avx2(arc_canvas *canvas, const arcread_grid *grid) {
    __m256i all = _mm256_setzero_si256();
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        __m256i left = _mm256_loadu_si256((const __m256i *)&grid->pixels[y][0]);
        __m256i right = _mm256_loadu_si256((const __m256i *)&grid->pixels[y][ARCREAD_SIDE / 2]);
        all = _mm256_or_si256(all, _mm256_or_si256(left, right));
#pragma GCC unroll 4
        for (int p = 0; p < ARC_PLANES; p++) {
            canvas->plane[p].row[y] =
                top_bits(_mm256_slli_epi16(left, 7 - p), _mm256_slli_epi16(right, 7 - p));
        }
    }
    return _mm256_testz_si256(all, _mm256_set1_epi8((char)0xf0));
}

ARC_AVX2 static void split_avx2(const arc_canvas *canvas, arc_colors *colors) {
    split(canvas, colors);
}
#endif

bool arc_canvas_from_grid(arc_canvas *canvas, const arcread_grid *grid) {
#if ARC_HAVE_AVX2
    if (arc_cpu_has_avx2()) {
        return from_grid_avx2(canvas, grid);
    }
#endif
    return arc_canvas_from_grid_portable(canvas, grid);
}

void arc_canvas_split(const arc_canvas *canvas, arc_colors *colors) {
#if ARC_HAVE_AVX2
    if (arc_cpu_has_avx2()) {
        split_avx2(canvas, colors);
        return;
    }
#endif
    arc_canvas_split_portable(canvas, colors);
}

#define SPREAD_1(n)                                                                                          \
    { (n) & 1, (n) >> 1 & 1, (n) >> 2 & 1, (n) >> 3 & 1, (n) >> 4 & 1, (n) >> 5 & 1, (n) >> 6 & 1, (n) >> 7 }
#define SPREAD_4(n) SPREAD_1(n), SPREAD_1((n) + 1), SPREAD_1((n) + 2), SPREAD_1((n) + 3)
#define SPREAD_16(n) SPREAD_4(n), SPREAD_4((n) + 4), SPREAD_4((n) + 8), SPREAD_4((n) + 12)
#define SPREAD_64(n) SPREAD_16(n), SPREAD_16((n) + 16), SPREAD_16((n) + 32), SPREAD_16((n) + 48)
const uint8_t arc_spread_bits[256][8] = {SPREAD_64(0), SPREAD_64(64), SPREAD_64(128), SPREAD_64(192)};

void arc_canvas_to_grid(const arc_canvas *restrict canvas, arcread_grid *restrict grid) {
    for (int y = 0; y < ARCREAD_SIDE; y++) {
#pragma GCC unroll 8
        for (int x = 0; x < ARCREAD_SIDE; x += 8) {
            uint64_t pixels = 0;
#pragma GCC unroll 4
            for (int p = 0; p < ARC_PLANES; p++) {
                pixels |= arc_spread(canvas->plane[p].row[y] >> x) << p;
            }
            memcpy(&grid->pixels[y][x], &pixels, sizeof pixels);
        }
    }
}

bool arc_canvas_differences(const arc_canvas *a, const arc_canvas *b, arc_mask *different) {
    memset(different, 0, sizeof *different);
    if (memcmp(a, b, sizeof *a) == 0) {
        return false;
    }
    for (int p = 0; p < ARC_PLANES; p++) {
        for (int y = 0; y < ARCREAD_SIDE; y++) {
            different->row[y] |= a->plane[p].row[y] ^ b->plane[p].row[y];
        }
    }
    return true;
}

int arc_mask_count(const arc_mask *mask) {
    int count = 0;
    for (int y = 0; y < ARCREAD_SIDE; y++) {
        count += arc_bit_count(mask->row[y]);
    }
    return count;
}

const char *arc_color_name(int color) {
    static const char *const names[ARCREAD_COLORS] = {
        "white", "pale grey", "light grey", "grey",   "dark grey", "black",  "magenta", "pink",
        "red",   "blue",      "light blue", "yellow", "orange",    "maroon", "green",   "purple"};
    return color >= 0 && color < ARCREAD_COLORS ? names[color] : "many-coloured";
}
