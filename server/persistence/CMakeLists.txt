hookline_library(books
  attendance.cpp result_store.cpp data_folder.cpp retry_queue.cpp journal.cpp mailbox.cpp pruning.cpp recovery.cpp
  ticket.cpp
  PUBLIC hookline_codec hookline_recording hookline_storage hookline_transport spdlog::spdlog
         Threads::Threads)
