#include "native/net/head.h"

#include <algorithm>

namespace mcpstack::net {

std::expected<Head, HeadProblem> readHead(Connection& connection) {
  constexpr std::size_t usualHeaderCount = 16;
  Head head;
  head.headers.reserve(usualHeaderCount);
  std::string line;
  for (std::size_t allowed = maxHeadBytes;; allowed -= line.size()) {
    line.clear();
    if (!connection.readLine(line, allowed)) {
      if (line.size() > allowed) return std::unexpected(HeadProblem::tooLarge);
      const bool began = !line.empty() || !head.firstLine.empty();
      return std::unexpected(began ? HeadProblem::cutShort : HeadProblem::nothingSent);
    }
    if (!line.ends_with("\r\n")) return std::unexpected(HeadProblem::malformed);
    const std::string_view text(line.data(), line.size() - 2);
    if (!isHeaderValue(text)) return std::unexpected(HeadProblem::malformed);

    if (head.firstLine.empty()) {
      head.firstLine = text;
    } else if (text.empty()) {
      return head;
    } else {
      const std::size_t colon = text.find(':');
      if (colon == std::string_view::npos || !isHeaderName(text.substr(0, colon))) {
        return std::unexpected(HeadProblem::malformed);
      }
      head.headers.emplace_back(text.substr(0, colon), trim(text.substr(colon + 1)));
    }
  }
}

std::optional<int> statusIn(std::string_view line) {
  if (!line.starts_with("HTTP/1.1 ") && !line.starts_with("HTTP/1.0 ")) return std::nullopt;
  line.remove_prefix(line.find(' ') + 1);
  const std::int64_t status = parseInteger(line.substr(0, line.find(' '))).value_or(0);
  if (status < 100 || status > 999) return std::nullopt;
  return static_cast<int>(status);
}

bool isHeaderName(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](unsigned char byte) {
    return std::isalnum(byte) != 0 || std::string_view("-_!#$%&'*+.^`|~").contains(static_cast<char>(byte));
  });
}

bool isHeaderValue(std::string_view value) {
  return std::ranges::all_of(
      value, [](unsigned char byte) { return byte == '\t' || (byte >= ' ' && byte != 0x7F); });
}

bool listsItem(const Headers& headers, std::string_view name, std::string_view item) {
  const std::string_view list = headerValue(headers, name);
  return !list.empty() && std::ranges::any_of(split(list, ','), [&](std::string_view listed) {
    return equalsIgnoringCase(trim(listed), item);
  });
}

std::optional<Framing> framingOf(const Headers& headers) {
  Framing framing;
  for (const auto& [name, value] : headers) {
    if (equalsIgnoringCase(name, "Transfer-Encoding")) {
      if (framing.chunked || !equalsIgnoringCase(value, "chunked")) return std::nullopt;
      framing.chunked = true;
    } else if (equalsIgnoringCase(name, "Content-Length")) {
      const auto number = parseInteger(value);
      if (!number || value.starts_with('-')) return std::nullopt;
      const auto length = static_cast<std::size_t>(*number);
      if (framing.length.value_or(length) != length) return std::nullopt;
      framing.length = length;
    }
  }
  if (framing.chunked && framing.length) return std::nullopt;
  return framing;
}

std::string describeSize(std::size_t bytes) {
  constexpr std::size_t kibibyte = 1024;
  if (bytes == 0 || bytes % kibibyte != 0) return counted(static_cast<std::int64_t>(bytes), "byte");
  const std::size_t kibibytes = bytes / kibibyte;
  if (kibibytes % kibibyte != 0) return std::to_string(kibibytes) + " KiB";
  return std::to_string(kibibytes / kibibyte) + " MiB";
}

}  // namespace mcpstack::net
