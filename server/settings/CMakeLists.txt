hookline_library(settings settings.cpp PUBLIC hookline_transport PRIVATE hookline_toml)
