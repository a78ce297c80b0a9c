find_package(Catch2 REQUIRED)
find_package(Threads REQUIRED)

set(FISHMMO_TEST_FILES "*_test.cpp" CACHE STRING "Globs of the test sources to build")
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS ${FISHMMO_TEST_FILES})
add_executable(targeting_tests main.cpp ${test_sources})
target_include_directories(targeting_tests PRIVATE .)
target_compile_definitions(targeting_tests PRIVATE FISHMMO_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_link_libraries(targeting_tests PRIVATE fishmmo::targeting Catch2::Catch2 Threads::Threads)
