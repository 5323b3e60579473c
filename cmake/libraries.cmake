# Links arcread_objects into one object, so that link-time optimisation is done once, and makes the
# three libraries from that.
include(CheckIPOSupported)
include(GNUInstallDirs)

separate_arguments(merge_flags UNIX_COMMAND "${CMAKE_C_FLAGS}")
list(FILTER merge_flags EXCLUDE REGEX "sanitize|coverage|profile") # these would add their run-time libraries
if(ARCREAD_LTO AND CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  check_ipo_supported(RESULT lto_works LANGUAGES C)
  if(lto_works)
    set_target_properties(arcread_objects PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
    list(APPEND merge_flags -flto=auto)
  endif()
endif()
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  list(APPEND merge_flags -flinker-output=nolto-rel)
endif()

set(whole_object ${PROJECT_BINARY_DIR}/arcread_whole.o)
set(public_object ${PROJECT_BINARY_DIR}/arcread_public.o)
add_custom_command(OUTPUT ${whole_object} ${public_object}
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib ${merge_flags} $<TARGET_OBJECTS:arcread_objects> -o ${whole_object}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=arcread_* ${whole_object} ${public_object}
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${public_object}
  DEPENDS $<TARGET_OBJECTS:arcread_objects>
  COMMENT "Linking the library into one object" COMMAND_EXPAND_LISTS VERBATIM)
# Keeps the libraries from each running that command at once.
add_custom_target(arcread_merge DEPENDS ${whole_object} ${public_object})
add_dependencies(arcread_merge arcread_objects)

function(arcread_add_library name kind object)
  add_library(${name} ${kind} ${object})
  add_dependencies(${name} arcread_merge)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

arcread_add_library(arcread_shared SHARED ${public_object})
set_target_properties(arcread_shared PROPERTIES
  OUTPUT_NAME arcread EXPORT_NAME arcread VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_libraries(arcread_shared PRIVATE ${dependencies})
if(NOT ARCREAD_SANITIZE) # Clang leaves a sanitizer's own symbols to the program
  target_link_options(arcread_shared PRIVATE LINKER:--no-undefined)
endif()
add_library(arcread::arcread ALIAS arcread_shared)

arcread_add_library(arcread_static STATIC ${public_object})
set_target_properties(arcread_static PROPERTIES OUTPUT_NAME arcread EXPORT_NAME static)
target_link_libraries(arcread_static INTERFACE
  "$<BUILD_INTERFACE:${dependencies}>" "$<INSTALL_INTERFACE:${dependency_flags}>")
add_library(arcread::static ALIAS arcread_static)

# Everything, hidden symbols too, for the tests, the fuzzers and the benchmarks.
arcread_add_library(arcread_internal STATIC ${whole_object})
set_target_properties(arcread_internal PROPERTIES EXCLUDE_FROM_ALL ON)
target_include_directories(arcread_internal PUBLIC src)
target_include_directories(arcread_internal SYSTEM PUBLIC ${dependency_headers})
target_link_libraries(arcread_internal PUBLIC ${dependencies})
