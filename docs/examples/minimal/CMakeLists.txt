foreach(program first_shot server client)
  add_executable(minimal_${program} ${program}.cpp)
  target_link_libraries(minimal_${program} PRIVATE fishmmo::targeting)
endforeach()

add_test(NAME first_shot COMMAND minimal_first_shot)
set_tests_properties(first_shot PROPERTIES PASS_REGULAR_EXPRESSION "^hit at 9\\.7 m")
add_test(NAME server_and_client
  COMMAND ${CMAKE_COMMAND} -DSERVER=$<TARGET_FILE:minimal_server>
    -DCLIENT=$<TARGET_FILE:minimal_client> -P ${CMAKE_CURRENT_SOURCE_DIR}/play.cmake)
