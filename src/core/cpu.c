#include "core/cpu.h"

__attribute__((noinline)) int arc_bit_count_portable(uint64_t bits) {
    return __builtin_popcountll(bits);
}

#if ARC_HAVE_AVX2
#include <cpuid.h>
#include <immintrin.h>

enum {
    BASIC_FEATURES = 1,
    EXTENDED_FEATURES = 7,
    VECTOR_REGISTERS_SAVED = 6 /* by the system, when it switches threads */
};

bool arc_avx2_works;

/* __builtin_cpu_supports does the same, through a run-time library that not every toolchain has. */
__attribute__((constructor, target("xsave"))) static void ask_processor(void) {
    unsigned a;
    unsigned b;
    unsigned c;
    unsigned d;
    const unsigned basic = bit_OSXSAVE | bit_AVX | bit_POPCNT;
    const unsigned extended = bit_AVX2 | bit_BMI | bit_BMI2;
    arc_avx2_works = __get_cpuid(BASIC_FEATURES, &a, &b, &c, &d) && (c & basic) == basic &&
                     (_xgetbv(0) & VECTOR_REGISTERS_SAVED) == VECTOR_REGISTERS_SAVED &&
                     __get_cpuid_count(EXTENDED_FEATURES, 0, &a, &b, &c, &d) && (b & extended) == extended;
}
#endif
