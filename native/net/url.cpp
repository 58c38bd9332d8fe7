#include "native/net/url.h"

#include <curl/curl.h>

#include <memory>

#include "native/net/ip_address.h"
#include "shared/core/text.h"

namespace mcpstack::net {
namespace {

constexpr std::size_t maxHostLength = 253;

using CurlUrl = std::unique_ptr<CURLU, void (*)(CURLU*)>;

int defaultPort(bool secure) {
  return secure ? 443 : 80;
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

std::unexpected<Error> urlError(CURLUcode code) {
  switch (code) {
    case CURLUE_BAD_SCHEME:
    case CURLUE_BAD_SLASHES:
    case CURLUE_UNSUPPORTED_SCHEME:
      return invalid("The address must start with http:// or https://.");
    case CURLUE_NO_HOST:
      return invalid("The address has no host.");
    case CURLUE_USER_NOT_ALLOWED:
      return invalid("The address must not hold a user name or password.");
    case CURLUE_BAD_PORT_NUMBER:
      return invalid("The address's port must be a number from 1 to 65535.");
    case CURLUE_BAD_HOSTNAME:
    case CURLUE_BAD_IPV6:
      return invalid("The address's host is not a host name or an IP address.");
    default:
      return invalid(std::string("The address cannot be read: ") + curl_url_strerror(code) + ".");
  }
}

std::string partOf(const CurlUrl& url, CURLUPart part) {
  char* text = nullptr;
  curl_url_get(url.get(), part, &text, CURLU_DEFAULT_PORT);
  const std::unique_ptr<char, void (*)(void*)> owner(text, curl_free);
  return text != nullptr ? text : "";
}

// Every spelling of an IP address becomes its usual one, so that addresses can be compared as text.
Result<std::string> normalizeHost(std::string_view text) {
  std::string host = lowercase(text.starts_with('[') ? text.substr(1, text.size() - 2) : text);
  if (const auto address = IpAddress::parse(host)) return address->text();
  const bool isName = host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-._") == std::string::npos;
  if (!isName || host.size() > maxHostLength) return urlError(CURLUE_BAD_HOSTNAME);
  return host;
}

// Reads `text`, relative to the address that `parsed` holds, if it holds one.
Result<Url> readUrl(const CurlUrl& parsed, std::string_view text, unsigned flags) {
  const CURLUcode code =
      curl_url_set(parsed.get(), CURLUPART_URL, escapeUnsendable(text).c_str(), flags | CURLU_DISALLOW_USER);
  if (code != CURLUE_OK) return urlError(code);
  const std::string scheme = partOf(parsed, CURLUPART_SCHEME);
  if (scheme != "http" && scheme != "https") return urlError(CURLUE_BAD_SCHEME);
  if (!partOf(parsed, CURLUPART_ZONEID).empty()) return urlError(CURLUE_BAD_IPV6);
  const auto port = static_cast<int>(parseInteger(partOf(parsed, CURLUPART_PORT)).value_or(0));
  if (port == 0) return urlError(CURLUE_BAD_PORT_NUMBER);
  std::string host = TRY(normalizeHost(partOf(parsed, CURLUPART_HOST)));
  return Url{.secure = scheme == "https",
             .host = std::move(host),
             .port = port,
             .path = partOf(parsed, CURLUPART_PATH),
             .query = partOf(parsed, CURLUPART_QUERY)};
}

}  // namespace

Result<Url> Url::parse(std::string_view text) {
  text = trim(text);
  // libcurl forgives one slash or three, and would take the first folder of "http:///path" for the host.
  const std::string start = lowercase(text.substr(0, text.find_first_not_of('/', text.find('/'))));
  if (start.starts_with("http:///") || start.starts_with("https:///")) return urlError(CURLUE_NO_HOST);
  if (start != "http://" && start != "https://") return urlError(CURLUE_BAD_SCHEME);
  return readUrl(CurlUrl(curl_url(), curl_url_cleanup), text, CURLU_PATH_AS_IS);
}

Result<Url> Url::resolve(std::string_view reference) const {
  const CurlUrl base(curl_url(), curl_url_cleanup);
  TRY(readUrl(base, text(), CURLU_PATH_AS_IS));
  return readUrl(base, trim(reference), 0);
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
