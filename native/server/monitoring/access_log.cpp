#include "native/server/monitoring/access_log.h"

#include <format>

#include "native/base/log.h"
#include "shared/core/json.h"

namespace mcpstack::server {
namespace {

// Every token is at least this long, and so is the id of an anonymous thread, which is its only secret.
constexpr std::size_t shortestSecret = 20;
constexpr std::size_t maxPathBytes = 200;
constexpr std::size_t maxMethodBytes = 16;

// Secrets are recognised by their length and not by the route, so that a mistyped address leaks none either.
std::string withoutSecrets(std::string_view path) {
  std::vector<std::string_view> segments = split(path.substr(0, maxPathBytes * 2), '/');
  for (std::string_view& segment : segments) {
    const bool isWellKnown = segment == "oauth-authorization-server" || segment == "oauth-protected-resource";
    if (segment.size() >= shortestSecret && !isWellKnown) segment = "*";
  }
  // Cutting the path may have left the start of a secret.
  if (path.size() > maxPathBytes * 2) segments.back() = "*";
  return shorten(join(segments, "/"), maxPathBytes);
}

}  // namespace

void logRequest(const http::Request& request, const TrustedProxies& proxies, int status,
                std::chrono::microseconds duration) {
  const log::Level level = status >= 500 ? log::Level::warning : log::Level::info;
  if (!log::isEnabled(level)) return;

  std::string members =
      std::format(R"(,"method":"{}","status":{},"durationMs":{}.{:03},"client":"{}","path":)",
                  std::string_view(request.method).substr(0, maxMethodBytes), status, duration.count() / 1000,
                  duration.count() % 1000, proxies.clientOf(request));
  Json(withoutSecrets(request.path)).appendTo(members);
  log::write(level, "request", members);
}

}  // namespace mcpstack::server
