#include "operations/admin_client.hpp"

#include <nlohmann/json.hpp>

#include "operations/http_call.hpp"
#include "output/formats.hpp"
#include "persistence/data_folder.hpp"
#include "system/files.hpp"

namespace hookline {
namespace {

std::string first_word_in(const std::filesystem::path& file) {
  std::string word;
  std::istringstream(read_text_file(file)) >> word;
  if (word.empty()) refuse(file.string(), ": the file is empty");
  return word;
}

}  // namespace

std::string admin_token_of(const Settings& settings) {
  if (settings.admin_token.empty()) return first_word_in(DataFolder{settings.data}.admin_token());
  settings.blaming("admin_token", [&] {
    if (!std::ranges::all_of(settings.admin_token, [](unsigned char letter) {
          return std::isgraph(letter) != 0 && letter != '%';
        })) {
      refuse("the admin token must be printable ASCII, without spaces or %");
    }
  });
  return settings.admin_token;
}

AdminClient::AdminClient(const Settings& settings, std::string address)
    : settings_(settings), address_(std::move(address)) {
  if (!address_.empty()) return;
  const std::filesystem::path note = DataFolder{settings.data}.http_address();
  if (!exists(note)) {
    throw std::runtime_error(text("no server with HTTP is running on the data folder ",
                                  settings.data, "; give its --data, or --connect"));
  }
  address_ = first_word_in(note);
}

Json AdminClient::get(const std::string& path) const { return call(path, nullptr); }

Json AdminClient::post(const std::string& path, const Json& body) const {
  return call(path, &body);
}

Json AdminClient::call(const std::string& path, const Json* body) const {
  HttpRequest request{.method = body != nullptr ? "POST" : "GET", .path = path};
  if (body != nullptr) request.body = json_line(*body);
  if (path.starts_with("/admin/"))
    request.headers["authorization"] = "Bearer " + admin_token_of(settings_);
  const HttpResponse result = http_call(address_, request, body != nullptr ? 60 : 10);
  if (result.status == 0)
    throw std::runtime_error(text("no server answers at ", printable(address_)));
  Json reply = Json::parse(result.body, nullptr, false);
  if (!reply.is_object()) {
    throw std::runtime_error(text(printable(address_), " is not a Hookline server"));
  }
  if (!reply.contains("error")) return reply;
  const std::string words = printable(reply["error"].get<std::string>());
  if (result.status < 500) refuse(words);
  throw std::runtime_error(words);
}

}  // namespace hookline
