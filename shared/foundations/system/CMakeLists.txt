hookline_library(system clock.cpp descriptor.cpp files.cpp mailbox.cpp retry_queue.cpp worker_pool.cpp
  PUBLIC hookline_base)
