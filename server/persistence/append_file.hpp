#ifndef HOOKLINE_PERSISTENCE_APPEND_FILE_HPP
#define HOOKLINE_PERSISTENCE_APPEND_FILE_HPP

// A failed fsync may have dropped the data, and the next one then succeeds without it. So whatever
// has not been synced stays in memory, and after any failure the file is cut back to its last
// synced size and the rest is written anew. A new file appears only with its first bytes in it, and
// one that is removed while it is open is put back.

#include "base/bytes.hpp"
#include "persistence/file_identity.hpp"
#include "system/descriptor.hpp"

namespace hookline {

class AppendFile {
 public:
  // Goes on after the first `size` bytes of a file, or from 0 makes it and its folder.
  AppendFile(std::filesystem::path path, std::size_t size, mode_t permissions)
      : path_(std::move(path)), permissions_(permissions), synced_size_(size) {}

  // Where a new file is until it has its first bytes.
  static std::filesystem::path draft_of(const std::filesystem::path& path);

  // In memory.
  void append(ByteSpan bytes) { unsynced_.insert(unsynced_.end(), bytes.begin(), bytes.end()); }
  bool is_empty() const { return synced_size_ == 0 && unsynced_.empty(); }
  std::size_t unsynced_size() const { return unsynced_.size(); }

  // These throw, and may be called again. After sync(), a power cut would spare all of it.
  void write();
  void sync();

  void close() { file_.reset(); }
  // A file that cannot be removed is left.
  void remove();

 private:
  int open_file();
  void rescue(int removed_file);
  [[noreturn]] void fail();

  std::filesystem::path path_;
  mode_t permissions_;
  std::optional<Descriptor> file_;
  std::optional<FileIdentity> identity_;  // nothing while it is a draft
  std::size_t synced_size_;
  Bytes unsynced_;
  std::size_t written_ = 0;  // of those
};

}  // namespace hookline

#endif
