find_package(Threads REQUIRED)
hookline_library(web http_call.cpp http_listener.cpp relay.cpp websocket_client.cpp
  PUBLIC hookline_transport
  PRIVATE Threads::Threads)
# Boost.Beast is all templates, and its work is mostly system calls.
target_compile_options(hookline_web PRIVATE -O1)
