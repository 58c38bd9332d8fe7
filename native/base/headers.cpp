#include "native/base/headers.h"

#include <algorithm>

namespace mcpstack {

bool isHeaderName(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](unsigned char byte) {
    return std::isalnum(byte) != 0 || std::string_view("-_!#$%&'*+.^`|~").contains(static_cast<char>(byte));
  });
}

bool isHeaderValue(std::string_view value) {
  return std::ranges::all_of(
      value, [](unsigned char byte) { return byte == '\t' || (byte >= ' ' && byte != 0x7F); });
}

}  // namespace mcpstack
