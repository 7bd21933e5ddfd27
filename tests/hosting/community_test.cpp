#include <httplib.h>

#include <catch2/catch.hpp>
#include <csignal>

#include "hosted.hpp"
#include "net/look_alikes.hpp"
#include "output/formats.hpp"

namespace hookline::test {
namespace {

struct Community : Hosted {
  std::string admin(Words words) {
    words.insert(words.begin(), "admin");
    const Finished finished = hookline(words);
    return finished.code == 0 ? finished.out : "refused: " + finished.err;
  }
  Client& enter(const std::string& name) {
    Client& client = add_client(options_for(name));
    client.join({});
    await([&] { return client.room() != nullptr || client.status() == Client::Status::kClosed; });
    return client;
  }
  bool is_heard(Client& client) {
    client.inbox() = {};
    client.say(0, "hello");
    await([&] { return !client.inbox().chat.empty() || !client.inbox().refusals.empty(); });
    return client.inbox().refusals.empty();
  }
};

// Fails each race's first post, and hangs while it is told to.
class Receiver {
 public:
  Receiver() : port_(http_.bind_to_any_port("127.0.0.1")) {
    http_.Post("/results", [this](const httplib::Request& request, httplib::Response& response) {
      ++calls;
      comes_true(60, [&] { return !hangs; });
      const std::lock_guard lock(mutex_);
      if (seen_.insert(request.get_header_value("webhook-id")).second)
        return void(response.status = 500);
      taken_.push_back(request);
    });
    thread_ = std::jthread([this] { http_.listen_after_bind(); });
    comes_true(10, [&] { return http_.is_running(); });
  }
  ~Receiver() {
    hangs = false;
    http_.stop();
  }
  Receiver(const Receiver&) = delete;
  Receiver& operator=(const Receiver&) = delete;

  std::string url() const { return text("http://127.0.0.1:", port_, "/results"); }
  std::vector<httplib::Request> taken() {
    const std::lock_guard lock(mutex_);
    return taken_;
  }

  std::atomic<bool> hangs = true;
  std::atomic<int> calls = 0;

 private:
  httplib::Server http_;
  int port_;
  std::mutex mutex_;
  std::set<std::string> seen_;
  std::vector<httplib::Request> taken_;
  std::jthread thread_;
};

}  // namespace

TEST_CASE("names that look alike across scripts are the same") {
  for (const auto& [a, b] : {std::pair{"Ann", "\u0410nn"},
                             {"Bepa", "Вера"},
                             {"вера", "ВЕРА"},
                             {"Ian", "lan"},
                             {"IAN", "ian"},
                             {"Zoë", "Z\u03bf\u0451"},
                             {"B0b", "Bob"},
                             {"pete r", "\u0440eter"}}) {
    CAPTURE(a, b);
    CHECK(are_alike(a, b));
  }
  for (const auto& [a, b] : {std::pair{"Ann", "Anna"},
                             {"Zoë", "Zoe"},
                             {"Ali", "All"},
                             {"山田", "山口"},
                             {"Иван", "Ivan"}}) {
    CAPTURE(a, b);
    CHECK_FALSE(are_alike(a, b));
  }
}

TEST_CASE_METHOD(Community, "a mute or a timed ban can name one who has left, and runs out") {
  serve();
  enter("Ann");
  const Client& twin = enter("\u0410nn");
  CHECK(twin.member(0)->name == "\u0410nn (2)");
  CHECK(enter("B\u03bft Piston").member(0)->name.ends_with("(2)"));
  enter("Troll");
  bots.clear();
  await([&] { return json::parse(get("/api/rooms").body)["players"].empty(); });
  CHECK_THAT(admin({"mute", "ann"}), Catch::Contains("could be several"));
  CHECK_THAT(admin({"mute", "troll", "--for", "soon"}), Catch::Contains("such as 30m"));
  CHECK_THAT(admin({"mute", "tr\u043ell", "--for", "1h", "--reason", "spam"}),
             Catch::StartsWith("muted"));
  await([&] { return admin({"mutes"}).find("Troll") != std::string::npos; });
  stop(SIGTERM);
  serve();
  Client& troll = enter("Troll");
  CHECK_FALSE(is_heard(troll));
  admin({"unmute", "Troll"});
  CHECK(is_heard(troll));

  admin({"ban", "Troll", "--for", "2s"});
  await([&] { return troll.status() == Client::Status::kClosed; });
  CHECK(troll.ending().reason == fb::Reason::Banned);
  await([&] { return admin({"bans"}) == "No bans.\n"; });
  await([&] { return enter("Troll").room() != nullptr; });
}

TEST_CASE_METHOD(Community, "the allow-list keeps out all others, from the moment that it is set") {
  serve({"--allowed", hex_of(options_for("Ann").credentials.players[0].identity.public_key())});
  const Client& ann = enter("Ann");
  const Client& bea = enter("Bea");
  admin({"set", "allow_list", "true"});
  await([&] { return bea.status() == Client::Status::kClosed; });
  CHECK(enter("Cal").ending().reason == fb::Reason::NotListed);
  CHECK_THAT(admin({"allow", "Cal"}), Catch::StartsWith("allowed"));
  CHECK(enter("Cal").room() != nullptr);
  CHECK(ann.room() != nullptr);
  CHECK_THAT(admin({"set", "allow_list", "perhaps"}), Catch::Contains("true or false"));
  CHECK_THAT(admin({"set", "port", "1"}), Catch::Contains("the choices are"));
  admin({"unset", "allow_list"});
  CHECK(enter("Bea").room() != nullptr);
}

TEST_CASE_METHOD(Community,
                 "a reload takes new settings and content in mid-race, or nothing at all") {
  const std::string file =
      scratch.write("server.toml", "content = ['own']\nwelcome = 'Be <b>fair</b>'");
  scratch.write("own/karts.toml", "[vehicle.scout]\ndescription = 'old'");
  start_race({"--config", file});
  Client& ann = bots.front().client();
  await_tick(100);
  CHECK(ann.inbox().chat.at(0).text == "Be <b>fair</b>");
  CHECK_THAT(get("/").body, Catch::Contains("Be &#60;b&#62;fair"));
  scratch.write("server.toml", "content = ['own']\nname = 'New'\nfill_to = 3\nmax_connections = 9");
  scratch.write("own/karts.toml", "[vehicle.scout]\ntop_sped = 1");
  CHECK_THAT(admin({"reload"}), Catch::Contains("refused") && Catch::Contains("karts.toml:2"));
  CHECK_THAT(get("/").body, !Catch::Contains("New"));
  scratch.write("own/karts.toml", "[vehicle.scout]\ndescription = 'new'\ntop_speed = 31");
  CHECK_THAT(admin({"reload"}), Catch::Contains("need a restart: max_connections"));
  await_results(1);
  CHECK(ann.welcome().server_name == "New");
  CHECK(std::ranges::count(ann.welcome().vehicles, "new",
                           [](const auto& offer) { return offer->description; }) == 1);
  race();
  CHECK(ann.inbox().results[0].end.outcome.results.size() == 2);
  CHECK(ann.inbox().results[1].end.outcome.results.size() == 3);
  CHECK(ratings({"--records"}).size() == 4);
}

TEST_CASE_METHOD(Community, "the host voids a result and ends a season") {
  start_race();
  await_results(1);
  await([&] { return ratings().size() == 2; });
  const json before = ratings();
  const json records = ratings({"--records"});
  race();
  await([&] { return ratings().at(0)["races"] == 2; });
  const std::string last = hash_text(bots.front().client().inbox().results[1].end.race);
  CHECK_THAT(admin({"void", last, "Cal"}), Catch::Contains("was not in race"));
  for (int time = 0; time < 2; ++time)
    CHECK_THAT(admin({"void", last.substr(0, 8)}), Catch::Contains("2 result(s)"));
  for (const std::size_t row : {0, 1}) {
    for (const char* column : {"rating", "deviation", "races", "wins"}) {
      CHECK(ratings().at(row)[column].get<double>() == Approx(before[row][column].get<double>()));
    }
  }
  CHECK(ratings({"--records"}) == records);
  CHECK(ratings({"--player", "Ann"}).at(0)["standing"] == "void");
  admin({"void-record", records[0]["recording"], records[0]["name"]});
  CHECK(ratings({"--records"}).size() == 1);

  CHECK_THAT(admin({"end-season", "Winter", "<27>"}), Catch::Contains("2 rating(s)"));
  CHECK_THAT(admin({"end-season", "winter <27>"}), Catch::Contains("already"));
  CHECK(ratings().empty());
  CHECK(ratings({"--season", "winter <27>"}).at(0)["key"] == before[0]["key"]);
  CHECK(ratings({"--season", "winter <27>", "--player", before[1]["name"]}).at(0)["rank"] == 2);
  CHECK_THAT(get("/ratings").body, Catch::Contains("ratings?season=Winter%20%3C27%3E"));
  race();
  await([&] { return ratings().size() == 2; });
  CHECK(ratings().at(0)["races"] == 1);
}

TEST_CASE_METHOD(Community,
                 "a webhook is signed, tried again across a crash, and holds up no race") {
  Receiver receiver;
  CHECK_THAT(hookline({"serve", "--webhook", receiver.url()}).err,
             Catch::Contains("needs a webhook_secret"));
  const Words arguments{"--webhook", receiver.url(), "--webhook-secret", "whsec_c2VjcmV0"};
  start_race(arguments);
  await_results(1);
  await([&] { return receiver.calls == 1; });
  race();
  receiver.hangs = false;
  server->await_log("it answered 500");
  await([&] { return ratings({"--races"}).size() == 2; });
  stop(SIGKILL);
  serve(arguments);
  std::set<std::string> races;
  await(
      [&] {
        for (const httplib::Request& request : receiver.taken())
          races.insert(request.get_header_value("webhook-id"));
        return races.size() == 2;
      },
      60);
  for (const httplib::Request& request : receiver.taken()) {
    const json data = json::parse(request.body)["data"];
    CHECK(data["race"] == request.get_header_value("webhook-id"));
    CHECK(data["players"][1]["rating_after"].is_number());
    const Finished code =
        run({"/usr/bin/python3", "-c",
             "import base64, hmac, sys; print(base64.b64encode(hmac.digest(b'secret', "
             "sys.stdin.buffer.read(), 'sha256')).decode())"},
            text(request.get_header_value("webhook-id"), ".",
                 request.get_header_value("webhook-timestamp"), ".", request.body));
    CHECK(request.get_header_value("webhook-signature") + "\n" == "v1," + code.out);
  }
}

}  // namespace hookline::test
