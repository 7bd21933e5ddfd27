#include "persistence/data_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "base/error.hpp"

namespace hookline {

Descriptor DataFolder::claim() const {
  std::error_code error;
  create_directories(root, error);
  if (error) refuse(root.string(), ": ", error.message());
  Descriptor folder(open(root.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), root.c_str());
  if (flock(folder.number(), LOCK_EX | LOCK_NB) != 0) {
    refuse(root.string(), ": ",
           errno == EWOULDBLOCK ? "another server is using this data folder"
                                : std::generic_category().message(errno));
  }
  // Tickets hold rooms' passwords.
  if (mkdir(tickets().c_str(), S_IRWXU) != 0 && errno != EEXIST) {
    refuse(tickets().string(), ": ", std::generic_category().message(errno));
  }
  return folder;
}

}  // namespace hookline
