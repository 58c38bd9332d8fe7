#include "native/agent/guardrails/link_sources.h"

#include <cctype>

#include "native/agent/guardrails/link_filter.h"
#include "shared/core/text.h"

namespace mcpstack::agent {
namespace {

// Returns the host in lower case, or the whole address if it has no host.
std::string hostOf(std::string_view address) {
  const std::string_view site = siteOf(address);
  return lowercase(site.empty() ? address : site.substr(site.find("//") + 2));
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
    // A quotation mark or a closing bracket ends the address, whatever follows.
    if (rest.substr(0, next).find_first_of("\")") != std::string_view::npos) return true;
  }
  return false;
}

std::string_view siteOf(std::string_view address) {
  if (!address.starts_with("https://") && !address.starts_with("http://")) return "";
  const std::string_view site = address.substr(0, address.find_first_of("/?#", address.find("//") + 2));
  return site.ends_with("//") ? "" : site;
}

bool quotesParentOf(std::string_view text, std::string_view address) {
  const std::string_view site = siteOf(address);
  if (site.empty() || !text.contains(site)) return false;
  for (std::size_t end = site.size(); end < address.size(); end = address.find_first_of("/?#", end + 1)) {
    if (quotesAddress(text, address.substr(0, end)) || quotesAddress(text, address.substr(0, end + 1))) {
      return true;
    }
  }
  return false;
}

bool mayRedirect(std::string_view address) {
  const std::string rest = percentDecode(address.substr(siteOf(address).size()));
  const std::string_view path = std::string_view(rest).substr(0, rest.find('?'));
  // In Markdown, "&" can start another spelling of a dot or a slash.
  return rest.contains("//") || rest.contains('\\') || path.contains("..") || path.contains('&');
}

bool appearsInUserMessage(const Transcript& transcript, std::string_view address) {
  return std::ranges::any_of(transcript.messages(), [&](const StoredMessage& message) {
    return message.role == Speaker::user && quotesAddress(message.content, address);
  });
}

bool appearsInToolResult(const Transcript& transcript, std::string_view address) {
  const std::string host = hostOf(address);
  for (const StoredMessage& message : transcript.messages()) {
    // An error may quote what the model wrote, even where the stored call no longer has it.
    const bool isResult = message.role == Speaker::tool && !message.failed;
    if (isResult && quotesAddress(message.content, address)) return true;
    for (const ToolCall& call : message.calls) {
      if (lowercase(call.arguments).contains(host)) return false;
    }
  }
  return false;
}

}  // namespace mcpstack::agent
