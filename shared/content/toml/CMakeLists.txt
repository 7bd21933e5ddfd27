hookline_library(toml game_data.cpp stage_file.cpp toml_table.cpp tuning_fields.cpp tuning_file.cpp
  vehicle_body.cpp
  PUBLIC hookline_sim hookline_system)
