#ifndef HOOKLINE_OPERATIONS_ADMIN_CLIENT_HPP
#define HOOKLINE_OPERATIONS_ADMIN_CLIENT_HPP

#include "output/table.hpp"
#include "settings/settings.hpp"

namespace hookline {

// From the settings, or else from the data folder.
std::string admin_token_of(const Settings& settings);

// Calls the HTTP service of a running server.
class AdminClient {
 public:
  // Without an address, the one that the server left in the data folder.
  AdminClient(const Settings& settings, std::string address);

  // Both throw the server's words if it refuses.
  Json get(const std::string& path) const;
  Json post(const std::string& path, const Json& body) const;

 private:
  Json call(const std::string& path, const Json* body) const;

  const Settings& settings_;
  std::string address_;
};

}  // namespace hookline

#endif
