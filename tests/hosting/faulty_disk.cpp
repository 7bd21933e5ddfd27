// Preloaded into a server, this makes the disk under $FAULTY_FOLDER misbehave as the file
// $FAULTY_ORDERS says: "delay SECONDS" for each write, "stall" until the file changes, "lose-sync"
// for one failed fsync of a recording that drops its last bytes, or "keep NAME" against removal.

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <thread>

namespace {

struct Order {
  std::string kind;
  std::string value;
};

Order current_order() {
  Order order;
  std::ifstream(secure_getenv("FAULTY_ORDERS")) >> order.kind >> order.value;
  return order;
}

std::string path_of(int file) {
  std::error_code absent;
  return std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(file), absent);
}

void hold_up(int file) {
  if (!path_of(file).starts_with(secure_getenv("FAULTY_FOLDER"))) return;
  if (const Order order = current_order(); order.kind == "delay") {
    std::this_thread::sleep_for(std::chrono::duration<double>(std::stod(order.value)));
  }
  while (current_order().kind == "stall")
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
}

template <class Function>
Function* original(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

ssize_t write(int file, const void* bytes, size_t size) {
  hold_up(file);
  return original<decltype(write)>("write")(file, bytes, size);
}

ssize_t pwrite(int file, const void* bytes, size_t size, off_t offset) {
  hold_up(file);
  return original<decltype(pwrite)>("pwrite")(file, bytes, size, offset);
}

ssize_t pwrite64(int file, const void* bytes, size_t size, off64_t offset) {
  return pwrite(file, bytes, size, offset);
}

int fsync(int file) {
  hold_up(file);
  if (const std::string path = path_of(file);
      path.ends_with(".hlr") && current_order().kind == "lose-sync") {
    unlink(secure_getenv("FAULTY_ORDERS"));
    std::fstream(path).seekp(-200, std::ios::end) << std::string(100, 'x');
    errno = EIO;
    return -1;
  }
  return original<decltype(fsync)>("fsync")(file);
}

int remove(const char* path) noexcept {
  if (const Order order = current_order();
      order.kind == "keep" && std::string_view(path).ends_with(order.value)) {
    errno = EPERM;
    return -1;
  }
  return original<int(const char*)>("remove")(path);
}
}
#pragma GCC visibility pop
