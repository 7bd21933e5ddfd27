#include "persistence/folder_claim.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "base/error.hpp"
#include "system/files.hpp"
#include "transport/identity.hpp"

namespace hookline {

FolderClaim::FolderClaim(DataFolder folder) : folder_(std::move(folder)) { claim(); }

void FolderClaim::claim() {
  const std::filesystem::path& root = folder_.root;
  std::error_code error;
  create_directories(root, error);
  if (error) refuse(root.string(), ": ", error.message());
  lock_.emplace(open(root.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), root.c_str());
  if (flock(lock_->number(), LOCK_EX | LOCK_NB) != 0) {
    refuse(root.string(), ": ",
           errno == EWOULDBLOCK ? "another server is using this data folder"
                                : std::generic_category().message(errno));
  }
  if (mkdir(folder_.tickets().c_str(), S_IRWXU) != 0 && errno != EEXIST) {
    refuse(folder_.tickets().string(), ": ", std::generic_category().message(errno));
  }
  identity_ = identity_at(root);
}

bool FolderClaim::mend() {
  // A volume's own folder stays when everything in it is removed.
  const bool is_lost =
      identity_at(folder_.root) != identity_ ||
      (small_files_.contains(folder_.server_key()) && !exists(folder_.server_key()));
  if (is_lost) {
    claim();
    for (const auto& [path, contents] : small_files_) create_private_file(path, contents);
  }
  for (const auto& path : {folder_.server_key(), folder_.admin_token(), folder_.http_address()}) {
    if (!small_files_.contains(path) && exists(path))
      small_files_.emplace(path, read_text_file(path));
  }
  return is_lost;
}

}  // namespace hookline
