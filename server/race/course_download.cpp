#include "race/course_download.hpp"

#include "codec/race_codec.hpp"

namespace hookline {

void CourseDownload::answer(const fb::FetchCourseT& request, const PackedCourse& course,
                            Connection& connection) {
  const Bytes& whole = course.bytes;
  if (request.id != course.id || request.offset >= whole.size()) return;
  if (bytes_sent_ > 2 * whole.size()) return connection.close(fb::Reason::TooFast);
  const ByteSpan bytes = ByteSpan(whole).subspan(
      request.offset, std::min(kCoursePartBytes, whole.size() - request.offset));
  fb::CoursePartT part;
  part.id = request.id;
  part.offset = request.offset;
  part.bytes.assign(bytes.begin(), bytes.end());
  connection.send(encode(fb::Kind::CoursePart, part));
  connection.expect_reply();
  bytes_sent_ += bytes.size();
}

double CourseDownload::seconds_earned() const {
  constexpr double kSlowestBytesPerSecond = 200'000;
  return static_cast<double>(bytes_sent_) / kSlowestBytesPerSecond;
}

}  // namespace hookline
