cmake_minimum_required(VERSION 3.21)
project(fishmmo_targeting LANGUAGES CXX)

find_package(glm REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(fishmmo_targeting STATIC ${sources})
add_library(fishmmo::targeting ALIAS fishmmo_targeting)
target_compile_features(fishmmo_targeting PUBLIC cxx_std_20)
target_include_directories(fishmmo_targeting PUBLIC include PRIVATE src)
target_link_libraries(fishmmo_targeting PUBLIC glm::glm)
target_compile_definitions(fishmmo_targeting PRIVATE GLM_FORCE_INLINE)
target_compile_options(fishmmo_targeting PRIVATE
  -O2 -fno-fast-math -ffp-contract=off -fno-math-errno -fno-tree-vectorize -fno-lto)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(tests)
endif()
