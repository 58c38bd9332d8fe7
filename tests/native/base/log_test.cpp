#include "native/base/log.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <array>
#include <future>
#include <thread>

#include "shared/core/json.h"
#include "shared/core/text.h"

namespace mcpstack::log {
namespace {

using namespace std::chrono_literals;

// Starts late and reads in small pieces, so that the log's queue stays full.
std::string readSlowly(int descriptor) {
  std::this_thread::sleep_for(50ms);
  std::string text;
  std::array<char, 4096> piece{};
  for (ssize_t count = 0; (count = read(descriptor, piece.data(), piece.size())) > 0;) {
    text.append(piece.data(), count);
    std::this_thread::sleep_for(200us);
  }
  return text;
}

TEST(Log, AFlushOfAFullQueueAccountsForEveryLine) {
  constexpr int total = 20'000;
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const auto [readEnd, writeEnd] = ends;
  fcntl(writeEnd, F_SETFL, O_NONBLOCK);
  const int original = dup(STDERR_FILENO);
  dup2(writeEnd, STDERR_FILENO);
  close(writeEnd);

  for (int line = 0; line < total; ++line) {
    info("kept");
  }
  auto reading = std::async(std::launch::async, readSlowly, readEnd);
  flush();
  dup2(original, STDERR_FILENO);
  const std::string output = reading.get();
  close(original);
  close(readEnd);

  std::int64_t kept = 0;
  std::int64_t dropped = 0;
  for (const std::string_view line : split(trim(output), '\n')) {
    const std::string message = Json::parse(line).value()["message"].copyString();
    if (message == "kept") {
      ++kept;
    } else {
      const std::vector<std::string_view> words = split(message, ' ');
      dropped += parseInteger(replaceAll(words.at(words.size() - 2), ",", "")).value();
    }
  }
  EXPECT_GT(dropped, 0);
  EXPECT_EQ(kept + dropped, total);
}

}  // namespace
}  // namespace mcpstack::log
