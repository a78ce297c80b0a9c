add_executable(third_engine third_engine.cpp)
target_link_libraries(third_engine PRIVATE fishmmo::targeting)
add_test(NAME third_engine COMMAND third_engine)

if(TARGET fishmmo::bullet)
  add_executable(bullet_shot bullet_shot.cpp)
  target_link_libraries(bullet_shot PRIVATE fishmmo::bullet)
  add_test(NAME bullet_shot COMMAND bullet_shot)
endif()

# Only compiled: a game has its own start-up for Jolt.
if(TARGET fishmmo::jolt)
  add_library(jolt_level OBJECT jolt_level.cpp)
  target_link_libraries(jolt_level PRIVATE fishmmo::jolt)
endif()
