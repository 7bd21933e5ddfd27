#include "analysis/batch_verify.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace hookline {
namespace {

class Batch {
 public:
  explicit Batch(std::span<const std::filesystem::path> files) : jobs_(files.size()) {
    for (std::size_t index = 0; index < files.size(); ++index) {
      std::error_code unreadable;
      const std::uintmax_t size = file_size(files[index], unreadable);
      jobs_[index].result.file = files[index];
      total_bytes_ += jobs_[index].bytes = unreadable ? 0 : static_cast<double>(size);
    }
  }

  void work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (!stop.stop_requested()) {
      if (next_job_ < jobs_.size()) {
        Job& job = jobs_[next_job_++];
        open(job, lock);
        while (has_stretches_left(job) && !stop.stop_requested()) check_stretch(job, lock);
      } else if (const auto job = std::ranges::find_if(
                     under_way_, [](const Job* open_job) { return has_stretches_left(*open_job); });
                 job != under_way_.end()) {
        check_stretch(**job, lock);
      } else if (opening_ > 0) {
        has_opened_.wait(lock);
      } else {
        return;
      }
    }
  }

  void tell(const BatchListener& listener) {
    constexpr std::chrono::milliseconds kInterval(200);
    auto due = std::chrono::steady_clock::now() + kInterval;
    for (std::size_t told = 0; told < jobs_.size();) {
      std::unique_lock lock(mutex_);
      const bool is_done = has_ended_.wait_until(lock, due, [&] { return jobs_[told].is_done; });
      const BatchProgress progress{files_done_, bytes_done_ / std::max(total_bytes_, 1.0)};
      lock.unlock();
      if (is_done) listener.on_verdict(std::exchange(jobs_[told++].result, {}));
      if (const auto now = std::chrono::steady_clock::now(); now >= due) {
        listener.on_progress(progress);
        due = now + kInterval;
      }
    }
  }

 private:
  struct OpenFile {
    explicit OpenFile(const std::filesystem::path& file) : recording(file), stretches(recording) {}

    Recording recording;
    Stretches stretches;
  };

  struct Job {
    double bytes = 0;
    std::unique_ptr<OpenFile> file;
    std::size_t next_stretch = 0;
    std::size_t last_stretch =
        0;  // that matters: the first to fail so far, or else the file's last
    std::size_t running = 0;
    FileVerdict result;
    bool is_done = false;
  };

  static bool has_stretches_left(const Job& job) {
    return job.file && job.next_stretch <= job.last_stretch;
  }

  template <class Work>
  static std::exception_ptr unlocked(std::unique_lock<std::mutex>& lock, Work work) {
    std::exception_ptr failure;
    lock.unlock();
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    return failure;
  }

  void open(Job& job, std::unique_lock<std::mutex>& lock) {
    std::unique_ptr<OpenFile> file;
    ++opening_;
    job.result.failure =
        unlocked(lock, [&] { file = std::make_unique<OpenFile>(job.result.file); });
    --opening_;
    has_opened_.notify_all();
    if (!file) return end(job, job.bytes);
    job.last_stretch = file->stretches.count() - 1;
    job.file = std::move(file);
    under_way_.push_back(&job);
  }

  void check_stretch(Job& job, std::unique_lock<std::mutex>& lock) {
    const Stretches& stretches = job.file->stretches;
    const std::size_t index = job.next_stretch++;
    const double bytes = job.bytes / static_cast<double>(stretches.count());
    Verdict verdict;
    ++job.running;
    const std::exception_ptr failure = unlocked(lock, [&] { verdict = stretches.verify(index); });
    --job.running;
    bytes_done_ += bytes;
    if (index == job.last_stretch ||
        (index < job.last_stretch && (failure || !verdict.mismatch.empty()))) {
      job.last_stretch = index;
      job.result.verdict = verdict;
      job.result.failure = failure;
    }
    if (job.running > 0 || has_stretches_left(job)) return;
    const double skipped = bytes * static_cast<double>(stretches.count() - job.next_stretch);
    std::erase(under_way_, &job);
    if (auto late = unlocked(lock, [&] { conclude(job); })) job.result.failure = std::move(late);
    end(job, skipped);
  }

  static void conclude(Job& job) {
    const std::unique_ptr<OpenFile> file = std::move(job.file);
    FileVerdict& result = job.result;
    result.options = file->recording.options();
    result.is_cut = !file->recording.outcome();
    if (!result.verdict.mismatch.empty()) {
      result.diagnosis = diagnose(file->recording, file->stretches, result.verdict);
    }
  }

  void end(Job& job, double bytes_skipped) {
    job.is_done = true;
    ++files_done_;
    bytes_done_ += bytes_skipped;
    has_ended_.notify_one();
  }

  std::mutex mutex_;
  std::condition_variable has_opened_;
  std::condition_variable has_ended_;
  std::vector<Job> jobs_;
  std::vector<Job*> under_way_;
  std::size_t next_job_ = 0;
  std::size_t opening_ = 0;
  std::size_t files_done_ = 0;
  double bytes_done_ = 0;
  double total_bytes_ = 0;
};

}  // namespace

void verify_files(std::span<const std::filesystem::path> files, std::size_t threads,
                  const BatchListener& listener) {
  Batch batch(files);
  std::vector<std::jthread> workers(threads);
  for (std::jthread& worker : workers) {
    worker = std::jthread([&batch](const std::stop_token& stop) { batch.work(stop); });
  }
  batch.tell(listener);
}

}  // namespace hookline
