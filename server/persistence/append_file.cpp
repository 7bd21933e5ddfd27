#include "persistence/append_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <system_error>

namespace hookline {

std::filesystem::path AppendFile::draft_of(const std::filesystem::path& path) {
  return path.parent_path() / ("." + path.filename().string() + ".part");
}

void AppendFile::fail() {
  const int error = errno;
  throw std::system_error(error, std::generic_category(), path_.string());
}

int AppendFile::open_file() {
  const bool is_new = synced_size_ == 0;
  std::error_code shows_below;
  if (is_new) create_directories(path_.parent_path(), shows_below);
  const int number = open((is_new ? draft_of(path_) : path_).c_str(),
                          O_RDWR | O_CLOEXEC | (is_new ? O_CREAT : 0), permissions_);
  if (number < 0) fail();
  file_.emplace(number, "");
  identity_ = is_new ? std::nullopt : identity_at(path_);
  written_ = 0;
  return number;
}

void AppendFile::rescue(int removed_file) {
  Bytes whole(synced_size_);
  if (pread(removed_file, whole.data(), whole.size(), 0) != std::ssize(whole)) fail();
  unsynced_.insert(unsynced_.begin(), whole.begin(), whole.end());
  synced_size_ = 0;
  file_.reset();
}

void AppendFile::write() {
  if (file_ && identity_ && identity_at(path_) != identity_) rescue(file_->number());
  if (written_ == unsynced_.size() && file_ && identity_) return;
  const int file = file_ ? file_->number() : open_file();
  if (written_ == 0 && ftruncate(file, static_cast<off_t>(synced_size_)) != 0) fail();
  while (written_ < unsynced_.size()) {
    const ssize_t count = pwrite(file, &unsynced_[written_], unsynced_.size() - written_,
                                 static_cast<off_t>(synced_size_ + written_));
    if (count < 0) fail();
    written_ += count;
  }
  if (identity_) return;
  if (rename(draft_of(path_).c_str(), path_.c_str()) != 0) {
    if (errno == ENOENT) file_.reset();
    fail();
  }
  identity_ = identity_at(path_).value_or(FileIdentity{});
}

void AppendFile::sync() {
  write();
  const int folder = open(path_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) fail();
  const Descriptor closes(folder, "");
  if (!file_ || fsync(file_->number()) != 0 || fsync(folder) != 0) {
    written_ = 0;
    fail();
  }
  synced_size_ += unsynced_.size();
  unsynced_ = Bytes();
  written_ = 0;
}

void AppendFile::remove() {
  close();
  unlink(path_.c_str());
  unlink(draft_of(path_).c_str());
}

}  // namespace hookline
