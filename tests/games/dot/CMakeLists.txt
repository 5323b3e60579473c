# The library and the command again, linked with a list of games that has one more.
add_library(dot_library SHARED game.c list.c "$<FILTER:$<TARGET_OBJECTS:arcread_objects>,EXCLUDE,src/games/list[.]c>")
target_include_directories(dot_library PRIVATE $<TARGET_PROPERTY:arcread_objects,INCLUDE_DIRECTORIES>)
target_include_directories(dot_library SYSTEM PRIVATE ${dependency_headers})
target_include_directories(dot_library INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(dot_library PRIVATE ${dependencies})

add_executable(dot_command ${command_sources})
target_link_libraries(dot_command PRIVATE dot_library Threads::Threads)
