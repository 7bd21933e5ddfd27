#ifndef HOOKLINE_WEB_HTTP_HPP
#define HOOKLINE_WEB_HTTP_HPP

#include <fstream>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "transport/address.hpp"

namespace hookline {

using HttpFields = std::map<std::string, std::string, std::less<>>;

// Empty if there is none of that name.
inline std::string field_of(const HttpFields& fields, std::string_view name) {
  const auto found = fields.find(name);
  return found == fields.end() ? "" : found->second;
}

struct HttpRequest {
  std::string method = "GET";
  std::string path;
  HttpFields query;    // decoded
  HttpFields headers;  // with their names in lower case
  std::string body;
};

struct HttpResponse {
  int status = 200;
  HttpFields headers;
  std::string body;
  // In place of the body: so many bytes, from where the file stands.
  std::shared_ptr<std::istream> file;
  std::size_t file_bytes = 0;
  bool is_file_in_memory = false;
};

}  // namespace hookline

#endif
