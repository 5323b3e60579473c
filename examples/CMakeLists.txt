# A project of its own, built against an installed arcread.
cmake_minimum_required(VERSION 3.18)
project(read_screenshot LANGUAGES C)

find_package(arcread 0.1 REQUIRED)

add_executable(read_screenshot read_screenshot.c)
target_link_libraries(read_screenshot PRIVATE arcread::arcread)

add_executable(read_screenshot_static read_screenshot.c)
target_link_libraries(read_screenshot_static PRIVATE arcread::static)
