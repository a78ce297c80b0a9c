# The fuzz preset instruments every source; only libFuzzer's own main is added here.
add_executable(targeting_fuzz targeting_fuzz.cpp)
target_include_directories(targeting_fuzz PRIVATE ..)
target_link_libraries(targeting_fuzz PRIVATE fishmmo::targeting)
target_link_options(targeting_fuzz PRIVATE -fsanitize=fuzzer)
