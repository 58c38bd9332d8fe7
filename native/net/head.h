#pragma once

#include "native/base/headers.h"
#include "native/net/connection.h"

namespace mcpstack::net {

// What comes before the body of a request or a response.
struct Head {
  std::string firstLine;
  // In their order, and with their values as sent: httplib's reader would percent-decode them.
  Headers headers;
};

enum class HeadProblem : std::uint8_t { nothingSent, cutShort, tooLarge, malformed };

inline constexpr std::size_t maxHeadBytes = std::size_t{64} << 10;

std::expected<Head, HeadProblem> readHead(Connection& connection);
// From "HTTP/1.1 200 OK".
std::optional<int> statusIn(std::string_view line);

bool isHeaderName(std::string_view name);
bool isHeaderValue(std::string_view value);

// Whether a header that holds a list, such as Connection, has this item.
bool listsItem(const Headers& headers, std::string_view name, std::string_view item);

// How the end of a body is found. With neither, a request has no body and a response ends at the close.
struct Framing {
  bool chunked = false;
  std::optional<std::size_t> length;
};

// Gives nothing if the headers could be read in more than one way.
std::optional<Framing> framingOf(const Headers& headers);

// "10 MiB", for naming a limit in a message.
std::string describeSize(std::size_t bytes);

}  // namespace mcpstack::net
