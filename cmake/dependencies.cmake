# Each dependency is the game's own target, or else an installed package, or else a pinned release.

include(FetchContent)

# Defines glm::glm. Sets FISHMMO_FETCHED_GLM to its folder if it had to be downloaded.
function(fishmmo_require_glm)
  if(NOT TARGET glm::glm AND NOT TARGET glm)
    find_package(glm CONFIG QUIET)
  endif()
  if(TARGET glm::glm)
    return()
  endif()

  add_library(glm::glm INTERFACE IMPORTED)
  if(TARGET glm)
    target_link_libraries(glm::glm INTERFACE glm)
    return()
  endif()

  message(STATUS "GLM is not installed, so it is fetched")
  # Only the headers are wanted: naming a folder with no CMakeLists.txt skips GLM's own build.
  FetchContent_Declare(glm
    GIT_REPOSITORY https://github.com/g-truc/glm.git
    GIT_TAG 1.0.1
    GIT_SHALLOW ON
    SOURCE_SUBDIR headers_only)
  FetchContent_MakeAvailable(glm)
  target_include_directories(glm::glm INTERFACE "${glm_SOURCE_DIR}")
  set(FISHMMO_FETCHED_GLM "${glm_SOURCE_DIR}" PARENT_SCOPE)
endfunction()

# A shared Catch2 may need the newer C++ runtime that lies beside it, as conda-forge's does.
function(fishmmo_link_beside_catch2)
  get_target_property(type Catch2::Catch2 TYPE)
  if(type STREQUAL "SHARED_LIBRARY")
    set_property(TARGET Catch2::Catch2 APPEND PROPERTY
      INTERFACE_LINK_DIRECTORIES "$<TARGET_FILE_DIR:Catch2::Catch2>")
  endif()
endfunction()

# Defines Catch2::Catch2, of version 2.13 or 3.
function(fishmmo_require_catch2)
  find_package(Catch2 CONFIG QUIET)
  if(Catch2_FOUND)
    fishmmo_link_beside_catch2()
    return()
  endif()

  message(STATUS "Catch2 is not installed, so it is fetched")
  FetchContent_Declare(Catch2
    GIT_REPOSITORY https://github.com/catchorg/Catch2.git
    GIT_TAG v2.13.10
    GIT_SHALLOW ON
    SOURCE_SUBDIR headers_only)
  FetchContent_MakeAvailable(Catch2)
  add_library(Catch2::Catch2 INTERFACE IMPORTED)
  target_include_directories(Catch2::Catch2 INTERFACE "${catch2_SOURCE_DIR}/single_include")
endfunction()
