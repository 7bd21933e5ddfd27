hookline_program(hookline
  admin_command.cpp balance_command.cpp list_command.cpp main.cpp race_command.cpp ratings_command.cpp
  replay_command.cpp replay_compare.cpp replay_write.cpp serve_command.cpp settings_flags.cpp
  track_command.cpp track_map.cpp
  LINK hookline_cli hookline_gltf hookline_operations hookline_analysis hookline_results hookline_training)
