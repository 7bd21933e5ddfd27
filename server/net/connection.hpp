#ifndef HOOKLINE_NET_CONNECTION_HPP
#define HOOKLINE_NET_CONNECTION_HPP

// What the rest of the server sees of the network.

#include <optional>
#include <string>
#include <vector>

#include "transport/cipher.hpp"
#include "wire/messages.hpp"

namespace hookline {

// The way to one client. Only one thread uses it at a time: its race's, or the network's.
class Connection {
 public:
  Connection(PeerId id, Address address) : id_(id), address_(address) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  virtual ~Connection() = default;

  // Small, and unique among those that are open.
  PeerId id() const { return id_; }
  Address address() const { return address_; }

  virtual void send(ByteSpan message, Channel channel) = 0;
  void send(ByteSpan message) { send(message, Channel::kReliable); }
  // The server has asked for one more message, which then does not count against the client's rate.
  virtual void expect_reply() = 0;
  // Of the client's unreliable packets.
  virtual PacketCounts packet_counts() const = 0;
  // After what has been sent. The first reason holds.
  virtual void close(fb::Reason reason) = 0;

 private:
  PeerId id_;
  Address address_;
};

// How far a client had followed a race when it lost its last connection.
struct Bookmark {
  std::uint64_t race = 0;
  std::uint32_t next_event = 0;
};

// Players who have proved their keys.
struct Login {
  struct Player {
    PublicKey key{};
    std::string name;
  };

  std::vector<Player> players;
  Bookmark bookmark;
  bool was_sent = false;  // by another server of the fleet
};

// When a packet came: between two readings of the socket.
struct Arrival {
  double earliest = 0;
  double latest = 0;
};

// Hears of connections from their login on. A malformed message makes it throw InputError.
class ConnectionListener {
 public:
  ConnectionListener() = default;
  ConnectionListener(const ConnectionListener&) = delete;
  ConnectionListener& operator=(const ConnectionListener&) = delete;
  virtual ~ConnectionListener() = default;

  // Returns why not, if it is turned away. Otherwise the connection lasts until leave().
  virtual std::optional<fb::Reason> arrive(Connection& connection, const Login& login,
                                           double now) = 0;
  virtual void take_inputs(PeerId connection, ByteSpan message, Arrival arrival) = 0;
  // Any other message.
  virtual void take_request(PeerId connection, ByteSpan message, double now) = 0;
  virtual void leave(PeerId connection, fb::Reason reason, double now) = 0;
};

}  // namespace hookline

#endif
