# The lint preset reads this, to give clang-tidy a compile command for every source and header.

# Makes each target in that folder or below one unity source if CMAKE_UNITY_BUILD is on, and
# separate sources if it is off, whatever the target chose for itself.
function(fishmmo_set_unity_everywhere folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  set_property(TARGET ${targets} PROPERTY UNITY_BUILD ${CMAKE_UNITY_BUILD})
  set_property(TARGET ${targets} PROPERTY UNITY_BUILD_BATCH_SIZE 0)
  set_property(TARGET ${targets} PROPERTY
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    fishmmo_set_unity_everywhere("${child}")
  endforeach()
endfunction()

# Takes the targets' sources out of the compile commands, and lists them. `owner` gets their flags.
function(fishmmo_take_sources owner result)
  set(all)
  foreach(target IN LISTS ARGN)
    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
      get_filename_component(source "${source}" ABSOLUTE BASE_DIR "${folder}")
      list(APPEND all "${source}")
    endforeach()
    set_property(TARGET ${target} PROPERTY EXPORT_COMPILE_COMMANDS OFF)
    foreach(property COMPILE_DEFINITIONS INCLUDE_DIRECTORIES)
      set_property(TARGET ${owner} APPEND PROPERTY ${property}
        "$<TARGET_PROPERTY:${target},${property}>")
    endforeach()
  endforeach()
  set(${result} ${all} PARENT_SCOPE)
endfunction()

# Each unity source costs clang-tidy about 17 s before it reaches any code of its own.
function(fishmmo_join_targets owner)
  fishmmo_take_sources(${owner} sources ${ARGN})
  target_sources(${owner} PRIVATE ${sources})
endfunction()

# Likewise for programs of one source that open no named namespace.
# After all their headers, each gets one.
function(fishmmo_join_programs owner)
  fishmmo_take_sources(${owner} sources ${ARGN})
  set(includes)
  set(programs)
  foreach(source target IN ZIP_LISTS sources ARGN)
    get_filename_component(folder "${source}" DIRECTORY)
    target_include_directories(${owner} PRIVATE "${folder}")
    file(STRINGS "${source}" lines REGEX "^#include")
    list(APPEND includes ${lines})
    string(APPEND programs "namespace ${target} {\n"
      "#include \"${source}\"  // NOLINT(bugprone-suspicious-include)\n}\n")
  endforeach()
  list(REMOVE_DUPLICATES includes)
  list(JOIN includes "\n" includes)
  file(CONFIGURE OUTPUT programs.cpp CONTENT "@includes@\n@programs@" @ONLY)
  target_sources(${owner} PRIVATE "${PROJECT_BINARY_DIR}/programs.cpp")
endfunction()

function(fishmmo_prepare_lint)
  # What no other target compiles: tests/package, and any header that no source includes.
  file(GLOB package_sources tests/package/*.cpp)
  file(GLOB_RECURSE headers RELATIVE "${PROJECT_SOURCE_DIR}/include" include/*.hpp)
  list(FILTER headers EXCLUDE REGEX jolt)
  list(JOIN headers ">\n#include <" includes)
  file(CONFIGURE OUTPUT headers.cpp CONTENT "#include <@includes@>\n" @ONLY)
  add_library(lint_only OBJECT ${package_sources} "${PROJECT_BINARY_DIR}/headers.cpp")
  target_link_libraries(lint_only PRIVATE fishmmo::bullet)

  if(CMAKE_UNITY_BUILD)
    # Not the C interface with the library: the check for escaping exceptions would never end.
    fishmmo_join_targets(bench_sections targeting_bench bench_bullet bench_embree)
    fishmmo_join_targets(targeting_tests targeting_fuzz)
    fishmmo_join_targets(fishmmo_c_objects dotnet_server)
    fishmmo_join_targets(arena_harness arena_game arena)
    fishmmo_join_programs(lint_only first_shot headshot third_engine bullet_shot dotnet_cost)
  endif()
  fishmmo_set_unity_everywhere("${PROJECT_SOURCE_DIR}")
endfunction()

cmake_language(DEFER CALL fishmmo_prepare_lint)
