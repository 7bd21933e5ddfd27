#include "play/platform.hpp"

#include <fstream>

#include "page.hpp"
#include "play/local_server.hpp"

namespace hookline {
namespace {

Bytes bytes_in(const char* file) {
  std::ifstream stream(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

}  // namespace

Bytes main_font() { return bytes_in("/share/font.ttf"); }

// It is larger than the whole game, so it is fetched only when a name needs it.
Bytes east_asian_font() {
  page().call<void>("fetchFont");
  return bytes_in("/share/east-asian.ttc");
}

void copy_text(const std::string& words) { page().call<void>("copy", words); }

// A page on plain HTTP can have no threads, and so no server of its own.
struct LocalServer::Running {};
LocalServer::LocalServer(const std::filesystem::path& /*data*/, const LocalRules& /*rules*/,
                         ClientOptions& /*owner*/) {
  refuse("in a browser, races are run by the server; join one of its rooms");
}
LocalServer::~LocalServer() = default;

}  // namespace hookline
