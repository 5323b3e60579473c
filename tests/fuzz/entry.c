/* libFuzzer's way in. ARCREAD_FUZZ_TARGET names the target. */
#include <stdlib.h>

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *target = getenv("ARCREAD_FUZZ_TARGET");
    require(target && fuzz_run(target, (arc_bytes){data, size}));
    return 0;
}
