#include "native/openapi/compile/servers.h"

#include "native/openapi/syntax.h"
#include "shared/core/text.h"

namespace mcpstack::openapi {
namespace {

// RFC 2606 reserves this name, so no real server has it.
constexpr std::string_view unknownHost = "source.invalid";
constexpr std::size_t serversConsidered = 32;

// Returns the server's URL with its variables filled in, or nothing if a variable has no value.
std::optional<std::string> serverAddress(JsonView server) {
  constexpr std::size_t longest = 4096;
  std::string_view rest = trim(server.isString() ? server.string() : server["url"].string());
  std::string address;
  for (std::size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
    const std::size_t close = rest.find('}', open);
    const JsonView variable = server["variables"][rest.substr(open + 1, close - open - 1)];
    const JsonView value = variable["default"].exists() ? variable["default"] : variable["enum"].at(0);
    if (close == std::string_view::npos || !value.exists() || address.size() > longest) return std::nullopt;
    address.append(rest.substr(0, open)).append(scalarText(value));
    rest.remove_prefix(close + 1);
  }
  address += rest;

  // "api.example.com/v1" is a relative path by the rules, but nobody means that.
  const std::string_view first = split(address, '/').front();
  if (!address.contains("://")) {
    if (first == "localhost" || first.starts_with("localhost:")) return "http://" + address;
    if (first.contains('.') && isLetter(first.back()) && first.front() != '.') return "https://" + address;
  }
  return address.empty() ? "/" : address;
}

std::string swaggerAddress(JsonView spec, const net::Url& source) {
  std::string path(trim(spec["basePath"].string()));
  if (!path.starts_with('/')) path.insert(0, "/");
  const std::string host(withoutTrailingSlash(trim(spec["host"].string())));
  if (host.empty()) return source.origin() + path;
  if (host.contains("://")) return host + path;

  const auto lists = [&](std::string_view scheme) {
    return std::ranges::contains(spec["schemes"].items(), scheme,
                                 [](JsonView each) { return each.string(); });
  };
  const bool secure = lists("https") || (!lists("http") && source.secure);
  return (secure ? "https://" : "http://") + host + path;
}

std::optional<std::string> pathBelow(const net::Url& base, const std::vector<net::Url>& candidates) {
  const std::string basePath(withoutTrailingSlash(base.path));
  for (const net::Url& url : candidates) {
    const std::string path(withoutTrailingSlash(url.path));
    const bool sameOrigin = url.origin() == base.origin() || url.host == unknownHost;
    if (sameOrigin && (path + "/").starts_with(basePath + "/")) return path.substr(basePath.size());
  }
  return std::nullopt;
}

}  // namespace

Servers::Servers(JsonView spec, JsonView fallback, const std::optional<net::Url>& source,
                 std::optional<net::Url> chosen)
    : source_(source.value_or(net::Url{.secure = true, .host = std::string(unknownHost), .port = 443})),
      chosen_(std::move(chosen)) {
  // The spec's query may hold a key, and is no part of the API's address.
  source_.query.clear();
  const JsonView listed = spec["servers"].at(0).exists() ? spec["servers"] : fallback;
  if (listed.at(0).exists()) {
    declared_ = resolveAll(listed);
  } else if (auto url = net::Url::parse(swaggerAddress(spec, source_))) {
    declared_.push_back(*std::move(url));
  }
}

std::vector<net::Url> Servers::resolveAll(JsonView servers) const {
  std::vector<net::Url> urls;
  for (const JsonView server : servers.items() | std::views::take(serversConsidered)) {
    const auto address = serverAddress(server);
    if (!address) continue;
    if (auto url = source_.resolve(*address)) urls.push_back(*std::move(url));
  }
  std::ranges::stable_partition(urls, [](const net::Url& url) { return url.host != unknownHost; });
  return urls;
}

std::optional<net::Url> Servers::baseUrl() const {
  if (declared_.empty() || declared_.front().host == unknownHost) return std::nullopt;
  return declared_.front();
}

Result<std::string> Servers::prefixFor(JsonView servers) const {
  const std::vector<net::Url> own = resolveAll(servers);
  if (own.empty()) return "";
  if (auto prefix = chosen_ ? pathBelow(*chosen_, own) : std::nullopt) return *std::move(prefix);
  for (const net::Url& base : declared_) {
    if (auto prefix = pathBelow(base, own)) return *std::move(prefix);
  }
  // An address that the spec does not know, such as a proxy or a mock, stands in for all of its servers.
  const bool isStandIn = chosen_ && !std::ranges::contains(declared_, chosen_->origin(), &net::Url::origin);
  if (isStandIn || declared_.empty()) return "";

  const net::Url& first = own.front();
  return invalid("The operation is served from " +
                 quote(first.host == unknownHost ? first.path : first.text()) +
                 ", outside the API's base URL.");
}

}  // namespace mcpstack::openapi
