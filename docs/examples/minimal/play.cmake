# Runs SERVER, then CLIENT, then SERVER with the client's cast, and compares their victims.
file(REMOVE casts.bin)
foreach(peer SERVER CLIENT SERVER)
  execute_process(COMMAND ${${peer}} snapshots.bin casts.bin
    OUTPUT_VARIABLE ${peer}_hits COMMAND_ERROR_IS_FATAL ANY)
endforeach()
message("predicted:\n${CLIENT_hits}confirmed:\n${SERVER_hits}")
if(NOT CLIENT_hits MATCHES "^player 2.*player 3" OR NOT CLIENT_hits STREQUAL SERVER_hits)
  message(FATAL_ERROR "The shot must pierce players 2 and 3 alike on both peers")
endif()
