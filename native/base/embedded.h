#pragma once

#include <span>
#include <string_view>

namespace mcpstack {

// A file that cmake/Embed.cmake put into the program. Its path is relative to the embedded folder.
struct EmbeddedFile {
  std::string_view path;
  std::string_view content;
};

}  // namespace mcpstack
