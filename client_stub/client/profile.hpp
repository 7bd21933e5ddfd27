#ifndef HOOKLINE_CLIENT_PROFILE_HPP
#define HOOKLINE_CLIENT_PROFILE_HPP

#include <filesystem>
#include <optional>

#include "system/descriptor.hpp"
#include "transport/identity.hpp"

namespace hookline {

// What a machine remembers: its players' keys, and the key of each server that it has met.
// Programs that run at once each take a folder of keys of their own, the first that is free, so a
// program that is started again after a crash is the same players as before.
class Profile {
 public:
  // $XDG_DATA_HOME/hookline, or ~/.local/share/hookline.
  static std::filesystem::path usual_folder();

  // `purpose` keeps apart the keys of different programs, such as "player" and "bot".
  Profile(std::filesystem::path folder, std::string_view purpose);

  // From 1: which of the folders of keys it has taken.
  int number() const { return number_; }
  // Made on first use. Numbers count from 0.
  Identity player(std::size_t number) const;
  // Pins a server's key the first time, and throws if it is ever another.
  void check_server(const std::string& server, const PublicKey& key) const;

 private:
  std::filesystem::path folder_;
  std::filesystem::path keys_;
  std::optional<Descriptor> lock_;
  int number_ = 0;
};

}  // namespace hookline

#endif
