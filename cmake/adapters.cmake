# The optional targets fishmmo::bullet and fishmmo::jolt, each made only where its engine is found.
# The adapters are headers, so this file serves the source tree and the installed package alike.

# A function, so that the searches set no variable in the project that includes this.
function(fishmmo_add_adapters)
  if(NOT TARGET fishmmo::bullet)
    find_package(Bullet MODULE QUIET)
    if(BULLET_FOUND)
      add_library(fishmmo::bullet INTERFACE IMPORTED ${ARGN})
      target_include_directories(fishmmo::bullet INTERFACE ${BULLET_INCLUDE_DIRS})
      target_link_libraries(fishmmo::bullet INTERFACE fishmmo::targeting ${BULLET_LIBRARIES})
    endif()
  endif()

  if(NOT TARGET fishmmo::jolt)
    if(NOT TARGET Jolt::Jolt)
      find_package(Jolt CONFIG QUIET)
    endif()
    if(TARGET Jolt::Jolt)
      add_library(fishmmo::jolt INTERFACE IMPORTED ${ARGN})
      target_link_libraries(fishmmo::jolt INTERFACE fishmmo::targeting Jolt::Jolt)
    endif()
  endif()
endfunction()

# The adapters are visible wherever fishmmo::targeting is.
get_target_property(fishmmo_is_imported fishmmo::targeting IMPORTED)
if(fishmmo_is_imported)
  fishmmo_add_adapters()
else()
  fishmmo_add_adapters(GLOBAL)
endif()
unset(fishmmo_is_imported)
