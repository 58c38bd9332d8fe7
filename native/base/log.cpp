#include "native/base/log.h"

#include <poll.h>
#include <spdlog/async.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>

#include "native/base/clock.h"
#include "shared/core/json.h"
#include "shared/core/text.h"

namespace mcpstack::log {
namespace {

constexpr std::size_t maxWaitingLines = 4096;
constexpr std::size_t maxBatchBytes = std::size_t{64} << 10;
constexpr std::chrono::milliseconds gatherTime(20);
constexpr std::chrono::seconds flushTimeout(2);
constexpr const char* linePattern = R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%v})";

std::atomic<Level> lowestLevel = Level::info;
thread_local std::string currentRequestId;

// spdlog's own sink for standard error uses stdio, whose lock a stuck write would hold against exit.
class StandardErrorSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
 public:
  explicit StandardErrorSink(spdlog::details::thread_pool& queue) : queue_(queue) {}

 private:
  void sink_it_(const spdlog::details::log_msg& message) override {
    if (const std::size_t dropped = queue_.discard_counter(); dropped > reportedDrops_) {
      const auto count = static_cast<std::int64_t>(dropped - std::exchange(reportedDrops_, dropped));
      const std::string warning =
          Json("The log's reader fell behind: dropped " + counted(count, "line")).dump();
      formatter_->format({"", spdlog::level::warn, warning}, batch_);
    }
    formatter_->format(message, batch_);
    if (batch_.size() < maxBatchBytes && queue_.queue_size() > 0) return;
    flush_();
    // Lines that are logged during this pause wake no thread, and share one write.
    if (queue_.queue_size() == 0) std::this_thread::sleep_for(gatherTime);
  }

  void flush_() override {
    for (std::string_view rest(batch_.data(), batch_.size()); !rest.empty();) {
      const ssize_t count = ::write(STDERR_FILENO, rest.data(), rest.size());
      if (count >= 0) {
        rest.remove_prefix(static_cast<std::size_t>(count));
      } else if (errno == EAGAIN || errno == EINTR) {
        pollfd entry{.fd = STDERR_FILENO, .events = POLLOUT};
        poll(&entry, 1, -1);
      } else {
        break;
      }
    }
    batch_.clear();
  }

  spdlog::memory_buf_t batch_;
  spdlog::details::thread_pool& queue_;
  std::size_t reportedDrops_ = 0;
};

struct Output {
  // It is never destroyed, since its thread may be stuck in a write when the program ends.
  static Output& instance() {
    static auto* const output = new Output;
    return *output;
  }

  Output() {
    logger->set_pattern(linePattern, spdlog::pattern_time_type::utc);
    std::atexit(flush);
  }

  std::shared_ptr<spdlog::details::thread_pool> queue =
      std::make_shared<spdlog::details::thread_pool>(maxWaitingLines, 1);
  std::shared_ptr<spdlog::async_logger> logger = std::make_shared<spdlog::async_logger>(
      "", std::make_shared<StandardErrorSink>(*queue), queue, spdlog::async_overflow_policy::discard_new);
};

spdlog::level::level_enum spdlogLevelOf(Level level) {
  if (level == Level::info) return spdlog::level::info;
  return level == Level::warning ? spdlog::level::warn : spdlog::level::err;
}

}  // namespace

void setLevel(Level lowest) {
  lowestLevel = lowest;
}

bool isEnabled(Level level) {
  return level >= lowestLevel.load(std::memory_order_relaxed);
}

void write(Level level, std::string_view message, std::string_view members) {
  if (!isEnabled(level)) return;
  std::string text = Json(message).dump();
  if (!currentRequestId.empty()) text.append(R"(,"requestId":")").append(currentRequestId).append("\"");
  text.append(members);
  Output::instance().logger->log(spdlogLevelOf(level), spdlog::string_view_t(text));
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
  const Output& output = Output::instance();
  const Stopwatch waited;
  const auto waitUntilQueueIsEmpty = [&] {
    while (output.queue->queue_size() > 0 && waited.elapsed() < flushTimeout) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  };
  // A full queue would discard the flushes as it does lines.
  waitUntilQueueIsEmpty();
  // spdlog does not report the end of a flush. Once a second flush has left the queue, the first is done.
  output.logger->flush();
  output.logger->flush();
  waitUntilQueueIsEmpty();
}

RequestScope::RequestScope(std::string_view requestId) {
  currentRequestId = requestId;
}

RequestScope::~RequestScope() {
  currentRequestId.clear();
}

}  // namespace mcpstack::log
