#include "native/net/url.h"

#include <algorithm>

#include "native/net/ip_address.h"
#include "shared/core/text.h"

namespace mcpstack::net {
namespace {

constexpr std::size_t maxHostLength = 253;
constexpr int maxPort = 65535;

int defaultPort(bool secure) {
  return secure ? 443 : 80;
}

std::string_view withoutFragment(std::string_view text) {
  return text.substr(0, text.find('#'));
}

// Escapes only what cannot stand in a request line, as a browser does with a pasted address.
std::string escapeUnsendable(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte <= ' ' || byte >= 0x7F || std::string_view("\"<>\\").contains(character)) {
      escaped += percentEncode({&character, 1});
    } else {
      escaped += character;
    }
  }
  return escaped;
}

// RFC 3986, section 5.2.4. `path` starts with "/".
std::string removeDotSegments(std::string_view path) {
  std::vector<std::string_view> kept;
  const auto segments = split(path.substr(1), '/');
  for (const std::string_view& segment : segments) {
    if (segment != "." && segment != "..") {
      kept.push_back(segment);
      continue;
    }
    if (segment == ".." && !kept.empty()) kept.pop_back();
    if (&segment == &segments.back()) kept.emplace_back("");
  }
  return "/" + join(kept, "/");
}

// Every spelling of an IP address becomes its usual one, so that addresses can be compared as text.
Result<std::string> readHost(std::string_view text) {
  if (text.empty()) return invalid("The address has no host.");
  const bool bracketed = text.starts_with('[') && text.ends_with(']');
  std::string host = lowercase(bracketed ? text.substr(1, text.size() - 2) : text);
  if (bracketed == host.contains(':')) {
    if (const auto address = IpAddress::parse(host)) return address->text();
  }
  if (bracketed || host.size() > maxHostLength ||
      host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-._") != std::string::npos) {
    return invalid(quote(text) + " is not a host name or an IP address.");
  }
  return host;
}

Result<> readAuthority(std::string_view authority, Url& url) {
  if (authority.contains('@')) return invalid("The address must not hold a user name or password.");
  const std::size_t colon = authority.ends_with(']') ? std::string_view::npos : authority.rfind(':');
  url.host = TRY(readHost(authority.substr(0, colon)));

  const std::string_view digits = colon == std::string_view::npos ? "" : authority.substr(colon + 1);
  const std::int64_t port = digits.empty() ? defaultPort(url.secure) : parseInteger(digits).value_or(0);
  if (port < 1 || port > maxPort) return invalid("The address's port must be a number from 1 to 65535.");
  url.port = static_cast<int>(port);
  return {};
}

// Takes "?query" off the end of `target`, if it has one.
std::optional<std::string> takeQuery(std::string_view& target) {
  const std::size_t mark = target.find('?');
  if (mark == std::string_view::npos) return std::nullopt;
  std::string query = escapeUnsendable(target.substr(mark + 1));
  target = target.substr(0, mark);
  return query;
}

}  // namespace

Result<Url> Url::parse(std::string_view text) {
  text = withoutFragment(trim(text));
  Url url;
  url.query = takeQuery(text).value_or("");

  const std::size_t schemeEnd = text.find("://");
  const std::string scheme = lowercase(text.substr(0, schemeEnd));
  if (schemeEnd == std::string_view::npos || (scheme != "http" && scheme != "https")) {
    return invalid("The address must start with http:// or https://.");
  }
  url.secure = scheme == "https";
  text.remove_prefix(schemeEnd + 3);

  const std::size_t slash = text.find('/');
  TRY(readAuthority(text.substr(0, slash), url));
  if (slash != std::string_view::npos) url.path = escapeUnsendable(text.substr(slash));
  return url;
}

Result<Url> Url::resolve(std::string_view reference) const {
  reference = withoutFragment(trim(reference));
  const std::size_t delimiter = reference.find_first_of(":/?");
  Url url = *this;
  if (delimiter != std::string_view::npos && reference[delimiter] == ':') {
    url = TRY(parse(reference));
  } else if (reference.starts_with("//")) {
    url = TRY(parse(std::string(secure ? "https:" : "http:").append(reference)));
  } else {
    if (!reference.empty()) url.query = takeQuery(reference).value_or("");
    if (!reference.empty()) {
      const std::size_t folderLength = reference.starts_with('/') ? 0 : path.rfind('/') + 1;
      url.path = path.substr(0, folderLength) + escapeUnsendable(reference);
    }
  }
  url.path = removeDotSegments(url.path);
  return url;
}

std::string Url::hostAndPort() const {
  return (host.contains(':') ? "[" + host + "]" : host) + ":" + std::to_string(port);
}

std::string Url::authority() const {
  std::string text = hostAndPort();
  if (port == defaultPort(secure)) text.resize(text.rfind(':'));
  return text;
}

std::string Url::origin() const {
  return (secure ? "https://" : "http://") + authority();
}

std::string Url::target() const {
  return query.empty() ? path : path + "?" + query;
}

std::string Url::text() const {
  return origin() + target();
}

}  // namespace mcpstack::net
