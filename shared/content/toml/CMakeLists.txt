hookline_library(toml game_data.cpp mode_tables.cpp stage_file.cpp stage_places.cpp toml_table.cpp
  tuning_fields.cpp tuning_file.cpp tuning_writer.cpp vehicle_body.cpp
  PUBLIC hookline_sim hookline_system)
