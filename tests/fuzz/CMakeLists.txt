# Every target is in one library. arcread_fuzz runs one under libFuzzer; fuzz_cases replays the kept cases.
file(GLOB target_sources CONFIGURE_DEPENDS *.c)
list(FILTER target_sources EXCLUDE REGEX "/(entry|replay)\\.c$")
add_library(fuzz_targets OBJECT ${target_sources} ../support/scene_promises.c)
target_include_directories(fuzz_targets PUBLIC ..)
target_link_libraries(fuzz_targets PUBLIC arcread_internal)
target_compile_definitions(fuzz_targets PRIVATE FIXTURES="${PROJECT_SOURCE_DIR}/fixtures")
target_link_options(fuzz_targets INTERFACE LINKER:--wrap=posix_spawnp,--wrap=malloc,--wrap=calloc)

if(ARCREAD_SANITIZE MATCHES "fuzzer-no-link")
  # Tracing every comparison in loops over pixels costs far more runs than it saves.
  foreach(library arcread_objects fuzz_targets)
    target_compile_options(${library} PRIVATE -fno-sanitize-coverage=trace-cmp,stack-depth)
  endforeach()
  set_source_files_properties(../support/scene_promises.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
  add_executable(arcread_fuzz entry.c)
  target_link_libraries(arcread_fuzz PRIVATE fuzz_targets -fsanitize=fuzzer)
endif()

add_executable(fuzz_cases replay.c)
target_link_libraries(fuzz_cases PRIVATE fuzz_targets test_support)
arcread_add_test(fuzz_cases)
