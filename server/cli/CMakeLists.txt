hookline_program(hookline list_command.cpp main.cpp serve_command.cpp LINK hookline_cli hookline_server)
include(replay.cmake)
include(track.cmake)
