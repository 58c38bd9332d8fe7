#pragma once

#include <functional>

#include "shared/core/time.h"

namespace mcpstack {

// Code in which something expires takes a Clock, so that tests can move time.
using Clock = std::function<Instant()>;

inline Instant systemTime() {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

class Stopwatch {
 public:
  [[nodiscard]] std::chrono::microseconds elapsed() const {
    return std::chrono::ceil<std::chrono::microseconds>(std::chrono::steady_clock::now() - start_);
  }
  [[nodiscard]] double elapsedMs() const { return static_cast<double>(elapsed().count()) / 1000; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace mcpstack
