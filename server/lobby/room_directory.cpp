#include "lobby/room_directory.hpp"

#include "wire/names.hpp"

namespace hookline {

RoomDirectory::RoomDirectory(RoomContext context)
    : context_(context), main_rules_(rules_from(context.settings, context.tracks)) {
  fb::JoinRoomT opening;
  opening.name = kMainRoom;
  opening.password = context.settings.password;
  main_ = &open(opening, main_rules_, 0);
  if (context.settings.owner.empty()) return;
  context.settings.blaming("owner", [&] {
    const std::optional key = key_from_hex(context.settings.owner);
    if (!key) refuse(in_quotes(context.settings.owner), " is not a player's key of 64 digits");
    main_->set_owner(*key);
  });
}

Room* RoomDirectory::find(const std::string& name) const {
  const auto found = by_name_.find(comparable_name(name));
  return found == by_name_.end() ? nullptr : found->second.get();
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
  list_all();
  return room;
}

Room& RoomDirectory::reopen(const fb::JoinRoomT& opening, double now) {
  if (Room* room = find(opening.name)) return *room;
  try {
    return open(opening, rules_for(opening), now);
  } catch (const InputError&) {
    // The content has changed. The race carries its own, so only the next one is affected.
    return open(opening, main_rules_, now);
  }
}

void RoomDirectory::close(const Room& room) {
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
  all_.clear();
  for (const auto& [name, room] : by_name_) all_.push_back(room.get());
}

}  // namespace hookline
