#include "client/course_cache.hpp"

#include "base/named.hpp"
#include "codec/race_codec.hpp"

namespace hookline {

std::shared_ptr<const Course> CourseCache::find(std::uint64_t id, const std::string& stage) {
  for (const auto& [known_id, course] : recent_) {
    if (known_id == id) return course;
  }
  // The name is the server's, so it must never be taken for a path.
  if (!installed_ || !find_named(installed_->data().stages, stage)) return nullptr;
  const std::shared_ptr<const Course> course = installed_->venue(stage).course;
  return add(course) == id ? course : nullptr;
}

std::uint64_t CourseCache::add(std::shared_ptr<const Course> course) {
  constexpr std::size_t kKept = 16;
  if (recent_.size() == kKept) recent_.pop_back();
  const std::uint64_t id = PackedCourse(course).id;
  recent_.emplace_front(id, std::move(course));
  return id;
}

std::shared_ptr<const Setup> CourseCache::setup_of(const RaceStart& start,
                                                   std::shared_ptr<const Course> course) {
  std::erase_if(setups_, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr setup = setups_[start.race].lock();
  if (!setup || setup->course != course) {
    // A client runs no script, whatever a server leaves out.
    const Tuning& tuning = *course->tuning;
    if (!start.outline &&
        !tuning.modes[index_named(tuning.modes, start.options.mode, "mode")].script.file.empty()) {
      refuse("it has not described its mode");
    }
    setups_[start.race] = setup =
        std::make_shared<const Setup>(std::move(course), start.options, start.outline);
  }
  return setup;
}

}  // namespace hookline
