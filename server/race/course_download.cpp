#include "race/course_download.hpp"

#include "codec/race_codec.hpp"

namespace hookline {

std::size_t send_part(fb::Kind kind, const fb::FetchCourseT& request, ByteSpan whole,
                      Connection& connection) {
  if (request.offset >= whole.size()) return 0;
  const ByteSpan bytes =
      whole.subspan(request.offset, std::min(kCoursePartBytes, whole.size() - request.offset));
  fb::CoursePartT part;
  part.id = request.id;
  part.offset = request.offset;
  part.bytes.assign(bytes.begin(), bytes.end());
  connection.send(encode(kind, part));
  connection.expect_reply();
  return bytes.size();
}

void CourseDownload::answer(const fb::FetchCourseT& request, const PackedCourse& course,
                            Connection& connection) {
  if (request.id != course.id) return;
  if (bytes_sent_ > 2 * course.bytes.size()) return connection.close(fb::Reason::TooFast);
  bytes_sent_ += send_part(fb::Kind::CoursePart, request, course.bytes, connection);
}

double CourseDownload::seconds_earned() const {
  constexpr double kSlowestBytesPerSecond = 200'000;
  return static_cast<double>(bytes_sent_) / kSlowestBytesPerSecond;
}

}  // namespace hookline
