#include "client/profile.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <fstream>

#include "base/error.hpp"
#include "transport/address.hpp"

namespace hookline {

std::filesystem::path Profile::usual_folder() {
  const auto variable = [](const char* name) {
    const char* value = secure_getenv(name);
    return std::filesystem::path(value != nullptr ? value : "");
  };
  if (!variable("XDG_DATA_HOME").empty()) return variable("XDG_DATA_HOME") / "hookline";
  if (variable("HOME").empty()) refuse("there is no folder for keys, because HOME is not set");
  return variable("HOME") / ".local/share/hookline";
}

Profile::Profile(std::filesystem::path folder, std::string_view purpose)
    : folder_(std::move(folder)) {
  create_directories(folder_ / "servers");
  while (!lock_) {
    keys_ = folder_ / text(purpose, "-keys-", ++number_);
    create_directories(keys_);
    Descriptor opened(open(keys_.c_str(), O_RDONLY | O_CLOEXEC), keys_.c_str());
    if (flock(opened.number(), LOCK_EX | LOCK_NB) == 0) {
      lock_ = std::move(opened);
    } else if (errno != EWOULDBLOCK) {
      throw std::system_error(errno, std::generic_category(), text("cannot lock ", keys_.string()));
    }
  }
}

Identity Profile::player(std::size_t number) const {
  return Identity::from_file(keys_ / text(number + 1, ".key"));
}

void Profile::check_server(const std::string& server, const PublicKey& key) const {
  std::string name =
      server.find(':') == std::string::npos ? text(server, ":", kDefaultPort) : server;
  for (char& letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    letter = std::isalnum(byte) != 0 || letter == '.' || letter == '-'
                 ? static_cast<char>(std::tolower(byte))
                 : '_';
  }
  const std::filesystem::path pin = folder_ / "servers" / (name + ".pin");
  if (!exists(pin)) create_private_file(pin, hex_of(key) + "\n");
  std::string pinned;
  std::ifstream(pin) >> pinned;
  if (key_from_hex(pinned) != key) {
    throw std::runtime_error(
        text("the server's key has changed to ", hex_of(key),
             ", so someone may be posing as it; if its host confirms the new key, delete ",
             pin.string()));
  }
}

}  // namespace hookline
