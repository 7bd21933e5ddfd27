hookline_program(hookline 
  admin_command.cpp list_command.cpp main.cpp ratings_command.cpp serve_command.cpp settings_flags.cpp
  LINK hookline_cli hookline_operations)
include(replay.cmake)
include(track.cmake)
