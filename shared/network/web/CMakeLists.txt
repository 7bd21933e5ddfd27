find_package(Threads REQUIRED)
hookline_library(web http_listener.cpp relay.cpp websocket_client.cpp
  PUBLIC hookline_transport
  PRIVATE Threads::Threads)
# Boost.Beast is all templates, and its work is mostly system calls.
target_compile_options(hookline_web PRIVATE -O1)
# Clang 14 cannot compile a coroutine with this check.
if(HOOKLINE_SANITIZE MATCHES undefined AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  target_compile_options(hookline_web PRIVATE -fno-sanitize=function)
endif()
