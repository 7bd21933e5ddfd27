#ifndef HOOKLINE_PROTOCOL_BUFFERS_HPP
#define HOOKLINE_PROTOCOL_BUFFERS_HPP

#include <flatbuffers/flatbuffers.h>

#include <cstring>
#include <span>
#include <vector>

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace hookline {

// The root table of an untrusted buffer. A vector's own storage is always aligned well enough,
// which a slice of one is not.
template <class Table>
const Table& verified(const Bytes& buffer) {
  constexpr flatbuffers::uoffset_t kDeepest = 8;
  constexpr flatbuffers::uoffset_t kMostTables = 16'384;
  flatbuffers::Verifier verifier(buffer.data(), buffer.size(), kDeepest, kMostTables);
  if (!verifier.VerifyBuffer<Table>(nullptr)) refuse("its contents are malformed");
  return *flatbuffers::GetRoot<Table>(buffer.data());
}

template <class Table>
Bytes finished(flatbuffers::FlatBufferBuilder& builder, flatbuffers::Offset<Table> root) {
  builder.Finish(root);
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

// Schema structs have the same layout as the project's own, so lists are copied whole.
template <class Stored, class Own>
auto store_structs(flatbuffers::FlatBufferBuilder& builder, const std::vector<Own>& values) {
  static_assert(sizeof(Stored) == sizeof(Own) && std::is_trivially_copyable_v<Own>);
  builder.StartVector(values.size() * sizeof(Own) / alignof(Stored), alignof(Stored));
  if (!values.empty()) {
    builder.PushBytes(bytes_of(std::span(values)).data(), values.size() * sizeof(Own));
  }
  return flatbuffers::Offset<flatbuffers::Vector<const Stored*>>(builder.EndVector(values.size()));
}

template <class Own, class Stored>
std::vector<Own> load_structs(const flatbuffers::Vector<Stored>* stored) {
  static_assert(sizeof(std::remove_pointer_t<Stored>) == sizeof(Own) &&
                std::is_trivially_copyable_v<Own>);
  std::vector<Own> values(stored == nullptr ? 0 : stored->size());
  if (!values.empty()) {
    std::memcpy(static_cast<void*>(values.data()), stored->Data(), values.size() * sizeof(Own));
  }
  return values;
}

template <class Range, class Store>
auto store_tables(flatbuffers::FlatBufferBuilder& builder, const Range& values, Store store) {
  std::vector<decltype(store(*values.begin()))> stored;
  stored.reserve(values.size());
  for (const auto& value : values) stored.push_back(store(value));
  return builder.CreateVector(stored);
}

// Many entries can share one stored table, so a small buffer could otherwise unpack to a huge list.
template <class Table, class Load>
auto load_tables(const flatbuffers::Vector<flatbuffers::Offset<Table>>* stored, std::size_t limit,
                 Load load) {
  std::vector<decltype(load(*stored->Get(0)))> values;
  if (stored == nullptr) return values;
  if (stored->size() > limit) {
    refuse("it has a list of ", stored->size(), " entries; the limit is ", limit);
  }
  for (const Table* table : *stored) values.push_back(load(*table));
  return values;
}

inline std::string load_text(const flatbuffers::String* stored, std::size_t limit = 256) {
  if (stored == nullptr) return {};
  if (stored->size() > limit) {
    refuse("it has a text of ", stored->size(), " bytes; the limit is ", limit);
  }
  return stored->str();
}

}  // namespace hookline

#endif
