hookline_library(books
  attendance.cpp books.cpp data_folder.cpp errands.cpp journal.cpp mailbox.cpp pruning.cpp recovery.cpp
  ticket.cpp
  PUBLIC hookline_codec hookline_recording hookline_storage hookline_transport spdlog::spdlog
         Threads::Threads)
