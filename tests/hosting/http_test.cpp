#include <httplib.h>

#include <catch2/catch.hpp>

#include "hosted.hpp"

namespace hookline::test {

TEST_CASE_METHOD(Hosted, "headers have a limit, however they are divided") {
  serve();
  const auto status_with = [&](int count, std::size_t size) {
    httplib::Headers headers;
    for (int header = 0; header < count; ++header) {
      headers.emplace(text("X-", header), std::string(size, 'x'));
    }
    const httplib::Result result = httplib::Client(http_address).Get("/livez", headers);
    return result ? result->status : 0;
  };
  CHECK(status_with(2, 4000) == 200);
  CHECK(status_with(6, 4000) == 431);
  CHECK(status_with(2500, 1) == 431);
  CHECK(status_with(1, 1 << 16) == 431);
}

TEST_CASE_METHOD(Hosted,
                 "a range of a recording is cut to the file, and a player narrows a board") {
  serve();
  add_player("Émile");
  add_player("Ann");
  // While the race runs, its recording would give away the items to come.
  await_tick(200);
  CHECK(get("/recordings/" + files_in(data + "/recordings").at(0).filename().string()).status ==
        404);
  await_results(1);
  await([&] { return health()["results_waiting"] == 0; });
  const std::filesystem::path file = files_in(data + "/recordings").at(0);
  const std::string whole = contents_of(file);
  const std::size_t size = whole.size();
  const auto fetch = [&](const std::string& range) {
    const httplib::Result result =
        httplib::Client(http_address)
            .Get("/recordings/" + file.filename().string(), {{"Range", "bytes=" + range}});
    REQUIRE(result);
    return std::tuple(result->status, result->get_header_value("Content-Range"), result->body);
  };
  const auto part = [&](std::size_t first, std::size_t last) {
    return std::tuple(206, text("bytes ", first, "-", last, "/", size),
                      whole.substr(first, last + 1 - first));
  };
  CHECK(fetch("10-19") == part(10, 19));
  CHECK(fetch(text("10-", size + 500)) == part(10, size - 1));
  CHECK(fetch("-7") == part(size - 7, size - 1));
  CHECK(fetch(text("-", 2 * size)) == part(0, size - 1));
  CHECK(std::get<0>(fetch(text(size, "-"))) == 416);
  CHECK(std::get<2>(fetch("0-1,5-6")) == whole);

  const json own = json::parse(get("/api/ratings?player=%C3%A9mile").body)["ratings"];
  REQUIRE(own.size() == 1);
  CHECK(own[0]["name"] == "Émile");
  CHECK(json::parse(get("/api/races?player=ann").body)["races"].size() == 1);
  CHECK(get("/api/races?player=nobody").status == 400);
}

}  // namespace hookline::test
