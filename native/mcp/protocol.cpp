#include "native/mcp/protocol.h"

#include <algorithm>

#include "native/base/crypto.h"
#include "native/base/version.h"
#include "shared/core/text.h"

namespace mcpstack::mcp {
namespace {

constexpr std::string_view encodedStart = "=?base64?";
constexpr std::string_view encodedEnd = "?=";

bool looksEncoded(std::string_view value) {
  return value.starts_with(encodedStart) && value.substr(encodedStart.size()).ends_with(encodedEnd);
}

}  // namespace

bool isHandshakeRevision(std::string_view revision) {
  return std::ranges::contains(handshakeRevisions, revision);
}

Json productInfo() {
  return Json::object({{"name", "mcpstack"}, {"version", productVersion()}});
}

std::string encodeHeaderValue(std::string_view value) {
  const bool printable = std::ranges::all_of(value, [](char byte) { return byte >= ' ' && byte <= '~'; });
  if (printable && !value.empty() && trim(value) == value && !looksEncoded(value)) return std::string(value);
  return std::string(encodedStart).append(encodeBase64(value)).append(encodedEnd);
}

std::optional<std::string> decodeHeaderValue(std::string_view value) {
  if (!looksEncoded(value)) return std::string(value);
  value.remove_prefix(encodedStart.size());
  value.remove_suffix(encodedEnd.size());
  return decodeBase64(value);
}

}  // namespace mcpstack::mcp
