#include "operations/web_service.hpp"

#include <sys/resource.h>

#include "catalog/catalog.hpp"
#include "net/address_limits.hpp"
#include "system/files.hpp"

namespace hookline {
bool WebService::add_game() {
  const std::filesystem::path folder = shared_folder() / "hookline-web";
  if (!exists(folder / "game.wasm")) return false;
  for (const auto& [name, type] : {std::pair{"play.html", "text/html; charset=utf-8"},
                                   {"play.css", "text/css"},
                                   {"play.js", "text/javascript"},
                                   {"game.js", "text/javascript"},
                                   {"game.wasm", "application/wasm"},
                                   {"east-asian.ttc", "font/collection"}}) {
    const std::filesystem::path packed = folder / text(name, ".gz");
    routes_.add_asset(
        name == std::string_view("play.html") ? "/play" : text("/", name),
        {{"Content-Type", type},
         {"Content-Security-Policy",
          "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' ws: wss:"}},
        read_file(folder / name), exists(packed) ? read_file(packed) : "");
  }
  return true;
}

WebService::WebService(Server& server, const Log& log) : pages_(server, false) {
  constexpr int kVisitors = 1024;  // beside the players
  constexpr int kVisitorsFromOneAddress = 32;
  // Each player takes three descriptors.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
  const Settings& settings = server.settings();
  const bool has_game = add_game();
  if (!has_game) log.warn("the game for browsers is not installed; scripts/build-web makes it");
  pages_.add_to(routes_, has_game);
  try {
    listener_.emplace(HttpListener::Options{
        .bind = settings.web_bind,
        .port = settings.web_port,
        .most_connections = static_cast<std::size_t>(settings.max_connections + kVisitors),
        .answer = [this](const HttpRequest& request) { return routes_.answer(request); },
        .most_from =
            [rules = AddressRules(settings),
             all = settings.max_connections + kVisitors](Address from) {
              return std::min(rules.most_connections(from), all) + kVisitorsFromOneAddress;
            },
        .connect = [network = server.web_network()](
                       std::uint32_t code, Address from) { return network.connect(code, from); },
        .proxies = {settings.trusted_proxies.begin(), settings.trusted_proxies.end()}});
  } catch (const InputError&) {
    throw;
  } catch (const std::runtime_error&) {
    throw std::runtime_error(text("cannot serve the web on ", printable(settings.web_bind),
                                  " port ", settings.web_port,
                                  "; choose another --web-bind or --web-port"));
  }
  log.info("serving the web at http://", listener_->address());
}

}  // namespace hookline
