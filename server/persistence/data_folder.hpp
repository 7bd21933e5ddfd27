#ifndef HOOKLINE_PERSISTENCE_DATA_FOLDER_HPP
#define HOOKLINE_PERSISTENCE_DATA_FOLDER_HPP

#include <filesystem>

#include "persistence/sql/database_address.hpp"

namespace hookline {

struct DataFolder {
  std::filesystem::path server_key() const { return root / "server.key"; }
  std::filesystem::path admin_token() const { return root / "admin.token"; }
  std::filesystem::path http_address() const { return root / "http.address"; }
  std::filesystem::path rules() const { return root / "rules.json"; }
  std::filesystem::path cups() const { return root / "cups"; }
  std::filesystem::path recordings() const { return root / "recordings"; }
  std::filesystem::path tickets() const { return root / "tickets"; }
  // The one given, or else the folder's own.
  DatabaseAddress database(const std::string& given) const {
    return DatabaseAddress(given.empty() ? (root / "hookline.db").string() : given);
  }

  std::filesystem::path root;
};

}  // namespace hookline

#endif
