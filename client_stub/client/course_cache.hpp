#ifndef HOOKLINE_CLIENT_COURSE_CACHE_HPP
#define HOOKLINE_CLIENT_COURSE_CACHE_HPP

#include <deque>
#include <map>
#include <optional>

#include "catalog/catalog.hpp"
#include "wire/race_messages.hpp"

namespace hookline {

// The courses that need no download: recent ones, and installed stages that match the server's.
class CourseCache {
 public:
  explicit CourseCache(std::optional<Catalog> installed = std::nullopt)
      : installed_(std::move(installed)) {}

  // Null if it has to be fetched.
  std::shared_ptr<const Course> find(std::uint64_t id, const std::string& stage);
  // Returns the course's id.
  std::uint64_t add(std::shared_ptr<const Course> course);
  // Clients that share the cache and a race share this too.
  std::shared_ptr<const Setup> setup_of(const RaceStart& start,
                                        std::shared_ptr<const Course> course);

 private:
  std::optional<Catalog> installed_;
  std::deque<std::pair<std::uint64_t, std::shared_ptr<const Course>>> recent_;
  std::map<std::uint64_t, std::weak_ptr<const Setup>> setups_;  // by race
};

}  // namespace hookline

#endif
