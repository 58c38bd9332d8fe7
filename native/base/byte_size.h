#pragma once

#include "shared/core/text.h"

namespace mcpstack {

// Writes a limit for a message, such as "10 MiB", in the largest unit that divides it.
inline std::string describeSize(std::size_t bytes) {
  constexpr std::size_t kibibyte = 1024;
  if (bytes == 0 || bytes % kibibyte != 0) return counted(static_cast<std::int64_t>(bytes), "byte");
  const std::size_t kibibytes = bytes / kibibyte;
  if (kibibytes % kibibyte != 0) return std::to_string(kibibytes) + " KiB";
  return std::to_string(kibibytes / kibibyte) + " MiB";
}

}  // namespace mcpstack
