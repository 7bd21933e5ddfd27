#ifndef HOOKLINE_CLIENT_COURSE_CACHE_HPP
#define HOOKLINE_CLIENT_COURSE_CACHE_HPP

#include <deque>
#include <optional>

#include "catalog/catalog.hpp"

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

 private:
  std::optional<Catalog> installed_;
  std::deque<std::pair<std::uint64_t, std::shared_ptr<const Course>>> recent_;
};

}  // namespace hookline

#endif
