hookline_library(system clock.cpp descriptor.cpp files.cpp PUBLIC hookline_base)
if(NOT EMSCRIPTEN)
  target_sources(hookline_system PRIVATE mailbox.cpp retry_queue.cpp waiting.cpp worker_pool.cpp)
endif()
