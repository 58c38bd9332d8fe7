#include "native/agent/link_sources.h"

#include <cctype>

#include "native/agent/link_filter.h"
#include "shared/core/text.h"

namespace mcpstack::agent {
namespace {

// The whole of an address that names none.
std::string hostOf(std::string_view address) {
  const std::size_t slashes = address.find("//");
  if (slashes == std::string_view::npos) return lowercase(address);
  address.remove_prefix(slashes + 2);
  return lowercase(address.substr(0, address.find_first_of("/?#")));
}

bool mayContinueAddress(char next) {
  return std::isalnum(static_cast<unsigned char>(next)) != 0 || std::string_view("/#&=%+-@").contains(next);
}

}  // namespace

bool isPlainPath(std::string_view target) {
  if (target.starts_with('#')) return true;
  return target.starts_with('/') && !target.contains("//") &&
         std::ranges::all_of(target, [](unsigned char byte) {
           return std::isalnum(byte) != 0 || byte >= 0x80 || std::string_view("/#.-_%").contains(char(byte));
         });
}

bool quotesAddress(std::string_view text, std::string_view address) {
  if (address.empty()) return false;
  for (std::size_t at = text.find(address); at != std::string_view::npos; at = text.find(address, at + 1)) {
    const std::string_view rest = text.substr(at + address.size());
    const std::size_t next = rest.find_first_not_of(closingPunctuation);
    if (next == std::string_view::npos || !mayContinueAddress(rest[next])) return true;
    // A quotation mark or a bracket ends it, whatever follows.
    if (rest.substr(0, next).find_first_of("\")") != std::string_view::npos) return true;
  }
  return false;
}

bool wasGivenToModel(const Transcript& transcript, std::string_view address) {
  const std::string host = hostOf(address);
  for (const StoredMessage& message : transcript.messages()) {
    if (message.role != Speaker::assistant && quotesAddress(message.content, address)) return true;
    for (const ToolCall& call : message.calls) {
      if (lowercase(call.arguments).contains(host)) return false;
    }
  }
  return false;
}

}  // namespace mcpstack::agent
