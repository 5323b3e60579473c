# The programs that run.py and fit_odds.py drive. They are not installed.
enable_language(CXX)
find_package(simdjson REQUIRED)

add_executable(bench_timer timer.c)
target_link_libraries(bench_timer PRIVATE arcread_internal)

add_executable(bench_signs signs.c)
target_link_libraries(bench_signs PRIVATE arcread_internal)

add_executable(bench_simdjson simdjson_lines.cpp)
target_compile_features(bench_simdjson PRIVATE cxx_std_17)
target_link_libraries(bench_simdjson PRIVATE simdjson::simdjson)
