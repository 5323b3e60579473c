/* Choosing vector code at run time. */
#ifndef ARC_CORE_CPU_H
#define ARC_CORE_CPU_H

#include <stdbool.h>
#include <stdint.h>

/* ARCREAD_PORTABLE builds without vector code, as on other processors. */
#if defined(__x86_64__) && defined(__GNUC__) && !defined(ARCREAD_PORTABLE)
#define ARC_HAVE_AVX2 1
/* Marks a function that may run only when arc_cpu_has_avx2(). */
#define ARC_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
/* Set once, as the library is loaded. */
extern bool arc_avx2_works;
#else
#define ARC_HAVE_AVX2 0
#endif

static inline bool arc_cpu_has_avx2(void) {
#if ARC_HAVE_AVX2
    return arc_avx2_works;
#else
    return false;
#endif
}

int arc_bit_count_portable(uint64_t bits);

/* In a build for any x86-64, the builtin is a slow library call, so the instruction is chosen at run time. */
static inline int arc_bit_count(uint64_t bits) {
#if ARC_HAVE_AVX2
    if (__builtin_expect(arc_cpu_has_avx2(), 1)) {
        __asm__("popcnt %0, %0" : "+r"(bits) : : "cc");
        return (int)bits;
    }
    return arc_bit_count_portable(bits);
#else
    return __builtin_popcountll(bits);
#endif
}

#endif
