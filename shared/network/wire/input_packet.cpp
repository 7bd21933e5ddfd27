#include "wire/input_packet.hpp"

#include "wire/bits.hpp"
#include "wire/messages.hpp"

namespace hookline {
namespace {

// Calls `visit(field, field_before, order)` on each field, in the order of the wire.
template <class AnInput, class Visit>
void each_field(AnInput& input, const Input& before, Visit visit) {
  visit(input.steer, before.steer, 2U);
  visit(input.throttle, before.throttle, 0U);
  visit(input.buttons, before.buttons, 0U);
  visit(input.camera_yaw, before.camera_yaw, 0U);
}

}  // namespace

Bytes encode_inputs(const InputPacket& packet) {
  BitWriter out;
  out.bits(static_cast<std::uint8_t>(fb::Kind::Inputs), 8);
  out.bits(packet.race, 8);
  out.count(packet.snapshot_tick, 12);
  out.difference(wrapping_add(packet.newest_tick, -std::int64_t{packet.snapshot_tick}), 4);
  out.count(static_cast<std::uint32_t>(packet.seats.size()), 1);
  for (const InputPacket::Seat& seat : packet.seats) {
    out.bits(seat.seat, 6);
    out.count(static_cast<std::uint32_t>(seat.inputs.size()), 3);
    Input before;
    for (const Input& input : seat.inputs) {
      out.flag(input != before);
      if (input == before) continue;
      each_field(input, before, [&]<class Field>(Field value, Field old, unsigned order) {
        out.difference(static_cast<std::make_signed_t<Field>>(value - old), order);
      });
      before = input;
    }
  }
  if (packet.held_ms != 0) {
    out.flag(true);
    out.count(packet.held_ms, 5);
  }
  return {out.bytes().begin(), out.bytes().end()};
}

void decode_inputs(ByteSpan message, InputPacket& packet) {
  BitReader in(message.subspan(1));
  packet.race = static_cast<std::uint8_t>(in.bits(8));
  packet.snapshot_tick = in.count(12);
  packet.newest_tick =
      static_cast<std::uint32_t>(wrapping_add(packet.snapshot_tick, in.difference(4)));
  packet.seats.resize(in.count_up_to(kMaxLocalPlayers, 1));
  for (InputPacket::Seat& seat : packet.seats) {
    seat.seat = static_cast<std::uint8_t>(in.bits(6));
    seat.inputs.resize(in.count_up_to(kMaxInputsPerSeat, 3));
    Input before;
    for (Input& input : seat.inputs) {
      input = before;
      if (!in.flag()) continue;
      each_field(input, before, [&]<class Field>(Field& value, Field old, unsigned order) {
        value = static_cast<Field>(wrapping_add(old, in.difference(order)));
      });
      before = input;
    }
  }
  packet.held_ms = in.goes_on() ? in.count(5) : 0;
}

}  // namespace hookline
