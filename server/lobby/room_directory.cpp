#include "lobby/room_directory.hpp"

#include "net/look_alikes.hpp"
#include "wire/names.hpp"

namespace hookline {

RoomDirectory::RoomDirectory(RoomContext context)
    : context_(context), main_rules_(rules_from(context.settings, context.tracks)) {
  open_main();
}

void RoomDirectory::open_main() {
  const Settings& settings = context_.settings;
  fb::JoinRoomT opening;
  opening.name = kMainRoom;
  opening.password = settings.password;
  main_ = &open(opening, main_rules_, 0);
  if (settings.owner.empty()) return;
  settings.blaming("owner", [&] {
    const std::optional key = key_from_hex(settings.owner);
    if (!key) refuse(in_quotes(settings.owner), " is not a player's key of 64 digits");
    main_->set_owner(*key);
  });
}

Room* RoomDirectory::find(const std::string& name) const {
  const auto found = by_name_.find(comparable_name(name));
  if (found != by_name_.end()) return found->second.get();
  const auto alike = names_by_look_.find(look_of(name));
  return alike == names_by_look_.end() ? nullptr : by_name_.at(alike->second).get();
}

Room* RoomDirectory::with_seat_for(const PublicKey& player) const {
  for (Room* room : all_) {
    if (room->race() != nullptr && room->race()->seat_of(player)) return room;
  }
  return nullptr;
}

RoomRules RoomDirectory::rules_for(const fb::JoinRoomT& opening) const {
  if (!opening.rules) return main_rules_;
  return rules_from(main_rules_, *opening.rules, context_.settings, context_.tracks);
}

Room& RoomDirectory::open(const fb::JoinRoomT& opening, RoomRules rules, double now) {
  Room& room = *(by_name_[comparable_name(opening.name)] =
                     std::make_unique<Room>(opening, std::move(rules), context_, now));
  names_by_look_[look_of(opening.name)] = comparable_name(opening.name);
  list_all();
  return room;
}

// The content may have changed. A race carries its own, so only the next one is affected.
RoomRules RoomDirectory::rules_or_usual(const fb::JoinRoomT& opening) const {
  try {
    return rules_for(opening);
  } catch (const InputError&) {
    return main_rules_;
  }
}

Room& RoomDirectory::reopen(const fb::JoinRoomT& opening, double now) {
  Room* room = find(opening.name);
  return room != nullptr ? *room : open(opening, rules_or_usual(opening), now);
}

void RoomDirectory::renew() {
  main_rules_ = rules_from(context_.settings, context_.tracks);
  for (Room* room : all_) room->renew(rules_or_usual(room->opening()));
}

void RoomDirectory::close(const Room& room) {
  if (is_main(room)) return open_main();
  by_name_.erase(comparable_name(room.name()));
  list_all();
}

void RoomDirectory::close_unused(double now) {
  const auto is_unused = [&](const Room* room) { return !room->is_in_use(now) && room != main_; };
  if (std::ranges::none_of(all_, is_unused)) return;
  std::erase_if(by_name_, [&](const auto& entry) { return is_unused(entry.second.get()); });
  list_all();
}

void RoomDirectory::list_all() {
  std::erase_if(names_by_look_,
                [&](const auto& entry) { return !by_name_.contains(entry.second); });
  all_.clear();
  for (const auto& [name, room] : by_name_) all_.push_back(room.get());
}

}  // namespace hookline
