#include "native/oauth/redirects.h"

#include <algorithm>
#include <array>
#include <format>

#include "native/net/url.h"
#include "shared/core/text.h"

namespace mcpstack::oauth {
namespace {

constexpr std::size_t maxRedirectLength = 1000;

// A browser or the system acts on these itself, so none can be an app's callback.
constexpr auto reservedSchemes = std::to_array<std::string_view>(
    {"about", "blob", "chrome", "data", "file", "filesystem", "ftp", "intent", "jar", "javascript", "mailto",
     "smb", "vbscript", "view-source", "ws", "wss"});

// Browsers drop or rewrite other characters, and could then go to an address that was not checked.
bool isUriCharacter(char character) {
  return character > ' ' && character <= '~' && !std::string_view("\"<>\\").contains(character);
}

bool isAppScheme(std::string_view scheme) {
  return !scheme.empty() && scheme.front() >= 'a' &&
         scheme.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+-.") == std::string_view::npos &&
         !std::ranges::contains(reservedSchemes, scheme);
}

std::optional<net::Url> loopbackUrl(std::string_view uri) {
  auto url = net::Url::parse(uri);
  if (!url || url->secure) return std::nullopt;
  if (url->host != "localhost" && url->host != "127.0.0.1" && url->host != "::1") return std::nullopt;
  return *std::move(url);
}

bool hasAllowedScheme(std::string_view uri) {
  const std::size_t schemeEnd = uri.find(":/");
  if (schemeEnd == std::string_view::npos) return false;
  const std::string scheme = lowercase(uri.substr(0, schemeEnd));
  if (scheme == "https") return net::Url::parse(uri).has_value();
  if (scheme == "http") return isLoopbackUri(uri);
  return isAppScheme(scheme);
}

}  // namespace

OAuthResult<> checkRedirectUri(std::string_view uri) {
  constexpr ErrorCode code = ErrorCode::invalid_redirect_uri;
  if (uri.size() > maxRedirectLength) {
    return refuse(code, std::format("A redirect URI may have at most {} characters.", maxRedirectLength));
  }
  if (uri.contains('#')) return refuse(code, "A redirect URI must not have a fragment.");
  if (!std::ranges::all_of(uri, isUriCharacter)) {
    return refuse(code, "A redirect URI has a character that must be percent-encoded.");
  }
  if (!hasAllowedScheme(uri)) {
    return refuse(code,
                  "A redirect URI must be an https URL, an http URL on loopback, or use an app's scheme.");
  }
  return {};
}

bool isLoopbackUri(std::string_view uri) {
  return loopbackUrl(uri).has_value();
}

bool redirectMatches(std::string_view registered, std::string_view asked) {
  if (registered == asked) return true;
  const auto known = loopbackUrl(registered);
  const auto wanted = loopbackUrl(asked);
  return known && wanted && checkRedirectUri(asked) && known->host == wanted->host &&
         known->target() == wanted->target();
}

}  // namespace mcpstack::oauth
