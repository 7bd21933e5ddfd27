#include "wire/messages.hpp"

namespace hookline {

std::string_view reason_text(fb::Reason reason) {
  switch (reason) {
    case fb::Reason::TimedOut: return "the server does not answer";
    case fb::Reason::Left: return "the connection was closed";
    case fb::Reason::OtherVersion:
      return "the server speaks another protocol version; use the same release of Hookline as it "
             "does";
    case fb::Reason::ServerFull: return "the server is full";
    case fb::Reason::TooManyFromAddress:
      return "the server has too many connections from your address";
    case fb::Reason::Banned: return "you are banned from this server";
    case fb::Reason::SlowLogin: return "logging in took too long";
    case fb::Reason::BadProof: return "the server could not verify your key";
    case fb::Reason::BadName: return "a name must be valid UTF-8, with 1 to 24 visible characters";
    case fb::Reason::Malformed: return "the server received a malformed message";
    case fb::Reason::TooLarge: return "the server received a message above its size limit";
    case fb::Reason::TooFast: return "the server received messages faster than it allows";
    case fb::Reason::TooSlow: return "your connection cannot keep up with the server";
    case fb::Reason::Replaced: return "the same player logged in from somewhere else";
    case fb::Reason::Idle: return "you were idle for too long";
    case fb::Reason::ServerStopped: return "the server has stopped";
    case fb::Reason::NoSuchRoom: return "there is no such room";
    case fb::Reason::RoomExists: return "there is already a room of that name";
    case fb::Reason::WrongPassword: return "the room's password is wrong";
    case fb::Reason::RoomFull: return "the room is full";
    case fb::Reason::TooManyRooms: return "the server cannot open more rooms";
    case fb::Reason::Locked: return "that stage is locked; finish the one before it first";
    case fb::Reason::Restarting: return "the server is restarting";
    case fb::Reason::Kicked: return "the host has removed you from the server";
    case fb::Reason::Draining: return "the server is finishing its races, and takes no new players";
    case fb::Reason::KickedFromRoom: return "you have been kicked out of that room";
    case fb::Reason::NotAllowed: return "only the room's owner can do that";
    case fb::Reason::Elsewhere: return "the game goes on at another server";
    case fb::Reason::NotListed: return "this server lets in only the players on its host's list";
    case fb::Reason::BadRequest: break;
  }
  return "the server refused the request";
}

Bytes framed(fb::Kind kind, const flatbuffers::FlatBufferBuilder& finished_builder) {
  Bytes message(1 + finished_builder.GetSize(), static_cast<std::uint8_t>(kind));
  std::memcpy(&message[1], finished_builder.GetBufferPointer(), finished_builder.GetSize());
  return message;
}

}  // namespace hookline
