// The part of Server that changes its settings and content while it runs.

#include "lobby/welcome.hpp"
#include "server/parts.hpp"

namespace hookline {

void Server::Parts::enforce(Rules rules) {
  Settings wanted = given_settings;
  std::set<std::string> banned;
  for (const auto& [key, rule] : rules) {
    if (key.kind == kBan) banned.insert(key.target);
    if (key.kind != kSetting) continue;
    try {
      set_shared(key.target, rule.note, wanted);
    } catch (const InputError& error) {
      log.warn("a setting in the database is ignored: ", error.what());
    }
  }
  const bool has_news = wanted.name != settings.name || wanted.welcome != settings.welcome;
  take_live_settings(wanted, settings);
  if (has_news) lobby.renew_offers();
  moderation.enforce(std::move(rules));
  bans.set_stored(std::move(banned));
  gateway.close_banned();
}

void Server::Parts::declare_courses() {
  storage.declare_courses(tracks.course_ids());
  if (fleet.is_on()) storage.fleet().know_courses(tracks.courses());
}

std::vector<std::string> Server::Parts::take(const Settings& fresh, TrackCache& fresh_tracks) {
  std::vector left = take_live_settings(fresh, given_settings);
  take_live_settings(given_settings, settings);
  bans.read(settings);
  if (bans.are_known()) enforce(moderation.rules());
  std::swap(tracks, fresh_tracks);
  unlocks = Unlocks(tracks.stages(), settings.open_all_stages);
  rooms.renew();
  lobby.renew_offers();
  declare_courses();
  log.info("the settings and the content are reloaded",
           left.empty() ? "" : text("; these need a restart: ", names_of(left)));
  return left;
}

void Server::reload_with(std::function<Settings()> read) { read_settings_ = std::move(read); }

std::vector<std::string> Server::reload() {
  Parts& parts = *parts_;
  const std::lock_guard one_at_a_time(reload_mutex_);
  const Settings fresh = read_settings_();
  check_settings(fresh);
  // All that could refuse them is tried here, so the running server takes them whole or not at all.
  const auto tracks = std::make_shared<TrackCache>(fresh, parts.log);
  const Unlocks unlocks(tracks->stages(), fresh.open_all_stages);
  const RoomDirectory rooms({fresh, *tracks, unlocks, parts.addresses});
  const Bans bans(fresh, parts.addresses);
  welcome_message(fresh, *tracks, false);
  return parts.mailbox.ask([&parts, fresh, tracks] { return parts.take(fresh, *tracks); });
}

void Server::obey(const FleetOrder& order) {
  if (order.kind != kReload) return parts_->moderation.obey(order, time());
  parts_->storage.queue().on_disk([this]() -> StorageQueue::Reply {
    try {
      reload();
    } catch (const std::exception& error) {
      parts_->log.error("cannot reload: ", printable(error.what()));
    }
    return nullptr;
  });
}

}  // namespace hookline
