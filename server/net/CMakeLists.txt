hookline_library(net address_limits.cpp bans.cpp discovery.cpp gateway.cpp login.cpp secure_connection.cpp
  PUBLIC hookline_settings hookline_transport hookline_wire)
