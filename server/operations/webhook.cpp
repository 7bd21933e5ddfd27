#include "operations/webhook.hpp"

#include <cmath>
#include <ctime>

#include "operations/http_call.hpp"
#include "persistence/sql/connection_pool.hpp"
#include "persistence/sql/deliveries.hpp"
#include "system/clock.hpp"

namespace hookline {
namespace {

// As the Standard Webhooks specification has it, so that its libraries can check it.
HttpRequest signed_request(const Delivery& delivery, std::string_view secret) {
  constexpr std::string_view kEncoded = "whsec_";
  const ByteSpan plain = bytes_of(std::span(secret));
  const std::optional decoded =
      secret.starts_with(kEncoded) ? from_base64(secret.substr(kEncoded.size())) : std::nullopt;
  const std::string time = text(std::time(nullptr));
  const Bytes code = hmac_sha256(decoded ? ByteSpan(*decoded) : plain,
                                 text(delivery.race, ".", time, ".", delivery.body));
  return {.method = "POST",
          .headers = {{"webhook-id", delivery.race},
                      {"webhook-timestamp", time},
                      {"webhook-signature", text("v1,", base64_of(code))}},
          .body = delivery.body};
}

}  // namespace

Webhook::Webhook(Server& server, const Log& log)
    : server_(server),
      log_(log),
      thread_([this](const std::stop_token& stop) { keep_posting(stop); }) {}

void Webhook::keep_posting(const std::stop_token& stop) {
  while (!stop.stop_requested() && !has_finished_) {
    const bool is_last = is_finishing_;
    try {
      const Target target =
          is_last ? last_target_.value_or(Target{}) : server_.mailbox().ask([&server = server_] {
            return Target{server.settings().webhook, server.settings().webhook_secret};
          });
      while (!target.url.empty() && !stop.stop_requested() && post_one(target)) continue;
    } catch (const std::runtime_error&) {
      // Health hears of the database from its other work.
    }
    has_finished_ = is_last;
    for (int nap = 0; nap < 10 && !is_finishing_; ++nap) wait_for({}, 0.1);
  }
}

bool Webhook::post_one(const Target& target) {
  constexpr double kLongestAnswer = 10;
  constexpr double kLongestRest = 3600;
  constexpr long long kMostAttempts = 84;  // which take three days
  std::optional<Delivery> due;
  server_.database().use(
      [&](Database& database) { due = take_delivery(database, 2 * kLongestAnswer); });
  if (!due) return false;
  const Delivery& delivery = *due;
  const HttpResponse answer =
      http_call(target.url, signed_request(delivery, target.secret), kLongestAnswer, true);
  const bool is_taken = answer.status / 100 == 2;
  const bool is_over = is_taken || delivery.attempts >= kMostAttempts;
  const double rest = std::min(std::exp2(delivery.attempts - 1), kLongestRest);
  if (!is_taken) {
    log_.warn("the webhook did not take race ", delivery.race, ": ",
              answer.status == 0 ? answer.body : text("it answered ", answer.status),
              is_over ? "; it is given up" : text("; it is tried again in ", rest, " s"));
  }
  server_.database().use([&](Database& database) {
    is_over ? remove_delivery(database, delivery.race)
            : put_off_delivery(database, delivery.race, rest);
  });
  return is_taken;
}

void Webhook::finish(double seconds) {
  if (server_.settings().webhook.empty()) return;
  last_target_ = {server_.settings().webhook, server_.settings().webhook_secret};
  is_finishing_ = true;
  for (const double deadline = seconds_now() + seconds; !has_finished_ && seconds_now() < deadline;
       wait_for({}, 0.01)) {
    server_.mailbox().deliver();
  }
}

}  // namespace hookline
