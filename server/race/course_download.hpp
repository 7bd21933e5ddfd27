#ifndef HOOKLINE_RACE_COURSE_DOWNLOAD_HPP
#define HOOKLINE_RACE_COURSE_DOWNLOAD_HPP

#include "net/connection.hpp"

namespace hookline {

struct PackedCourse;

// Answers a request for a part of `whole`, and returns how many bytes that was.
std::size_t send_part(fb::Kind kind, const fb::FetchCourseT& request, ByteSpan whole,
                      Connection& connection);

// One client's fetching of a race's course.
class CourseDownload {
 public:
  void answer(const fb::FetchCourseT& request, const PackedCourse& course, Connection& connection);
  // A large course earns the time that it takes to fetch, but only as it is being fetched.
  double seconds_earned() const;

 private:
  std::size_t bytes_sent_ = 0;
};

}  // namespace hookline

#endif
