#ifndef HOOKLINE_PERSISTENCE_FOLDER_CLAIM_HPP
#define HOOKLINE_PERSISTENCE_FOLDER_CLAIM_HPP

#include <map>

#include "persistence/data_folder.hpp"
#include "persistence/file_identity.hpp"
#include "system/descriptor.hpp"

namespace hookline {

// One server's hold on its data folder.
class FolderClaim {
 public:
  // Makes the folder, and keeps other servers out of it.
  explicit FolderClaim(DataFolder folder);

  // Returns whether the folder had been removed. It is then made again, with the server's key.
  bool mend();

 private:
  void claim();

  DataFolder folder_;
  std::optional<Descriptor> lock_;
  std::optional<FileIdentity> identity_;
  std::map<std::filesystem::path, std::string> small_files_;
};

}  // namespace hookline

#endif
