#include "native/base/log.h"

#include <unistd.h>

#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <thread>

#include "native/base/clock.h"
#include "shared/core/json.h"
#include "shared/core/text.h"

namespace mcpstack::log {
namespace {

// Lines that come within this time share one write.
constexpr std::chrono::milliseconds gatherTime(20);
constexpr std::chrono::seconds flushTimeout(2);
constexpr std::size_t maxPendingBytes = std::size_t{8} << 20;

std::atomic<Level> lowestLevel = Level::info;
thread_local std::string currentRequestId;

std::string formatLine(Level level, std::string_view message, std::string_view members) {
  constexpr std::size_t usualSize = 320;
  std::string line;
  line.reserve(usualSize);
  line.append(R"({"time":")").append(formatInstant(systemTime()));
  line.append(R"(","level":")").append(nameOf(level)).append(R"(","message":)");
  Json(message).appendTo(line);
  if (!currentRequestId.empty()) line.append(R"(,"requestId":")").append(currentRequestId).append("\"");
  line.append(members).append("}\n");
  return line;
}

class Output {
 public:
  // Never destroyed, since its thread may be stuck in a write when the program ends.
  static Output& instance() {
    static auto* const output = new Output;
    return *output;
  }

  void add(std::string_view line) {
    const std::scoped_lock lock(mutex_);
    if (pending_.empty()) added_.notify_one();
    if (pending_.size() < maxPendingBytes) {
      pending_ += line;
    } else {
      ++dropped_;
    }
  }

  void waitUntilWritten() {
    std::unique_lock lock(mutex_);
    written_.wait_for(lock, flushTimeout, [&] { return pending_.empty() && !writing_; });
  }

 private:
  Output() {
    std::thread([this] { writeForever(); }).detach();
    std::atexit(flush);
  }

  [[noreturn]] void writeForever() {
    for (std::string batch;; batch.clear()) {
      std::unique_lock lock(mutex_);
      writing_ = false;
      written_.notify_all();
      added_.wait(lock, [&] { return !pending_.empty(); });
      writing_ = true;
      batch.swap(pending_);
      const std::int64_t dropped = std::exchange(dropped_, 0);
      lock.unlock();

      if (dropped > 0) {
        batch += formatLine(Level::warning,
                            "The log's reader fell behind: dropped " + counted(dropped, "line"), "");
      }
      for (std::string_view rest = batch; !rest.empty();) {
        // Not through stdio, whose lock a stuck write would hold against exit.
        const ssize_t count = ::write(STDERR_FILENO, rest.data(), rest.size());
        if (count < 0 && errno != EINTR && errno != EAGAIN) break;
        if (count < 0) std::this_thread::sleep_for(gatherTime);
        if (count > 0) rest.remove_prefix(static_cast<std::size_t>(count));
      }
      std::this_thread::sleep_for(gatherTime);
    }
  }

  std::mutex mutex_;
  std::condition_variable added_;
  std::condition_variable written_;
  std::string pending_;
  std::int64_t dropped_ = 0;
  bool writing_ = false;
};

}  // namespace

void setLevel(Level lowest) {
  lowestLevel = lowest;
}

bool isEnabled(Level level) {
  return level >= lowestLevel.load(std::memory_order_relaxed);
}

void write(Level level, std::string_view message, std::string_view members) {
  if (isEnabled(level)) Output::instance().add(formatLine(level, message, members));
}

void info(std::string_view message) {
  write(Level::info, message);
}

void warning(std::string_view message) {
  write(Level::warning, message);
}

void error(std::string_view message) {
  write(Level::error, message);
}

void flush() {
  Output::instance().waitUntilWritten();
}

RequestScope::RequestScope(std::string_view requestId) {
  currentRequestId = requestId;
}

RequestScope::~RequestScope() {
  currentRequestId.clear();
}

}  // namespace mcpstack::log
