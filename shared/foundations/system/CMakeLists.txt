hookline_library(system clock.cpp descriptor.cpp retry_queue.cpp files.cpp mailbox.cpp worker_pool.cpp
  PUBLIC hookline_base)
