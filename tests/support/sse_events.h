#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "shared/agui/sse.h"

namespace mcpstack {

// Parses a stream that arrives in these pieces, and returns each event as "type|data".
inline std::vector<std::string> sseEventsOf(const std::vector<std::string_view>& pieces) {
  std::vector<std::string> events;
  SseParser parser;
  for (const std::string_view piece : pieces) {
    EXPECT_TRUE(parser.feed(piece, [&](std::string_view type, std::string_view data) {
      events.push_back(std::string(type) + "|" + std::string(data));
    }));
  }
  return events;
}

}  // namespace mcpstack
