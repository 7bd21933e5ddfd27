target_sources(hookline PRIVATE race_command.cpp track_command.cpp track_map.cpp)
