#include "native/net/proxy.h"

#include <algorithm>
#include <format>

#include "native/base/environment.h"
#include "native/net/ip_address.h"
#include "shared/core/text.h"

namespace mcpstack::net {
namespace {

// libcurl reads NO_PROXY too, but knows no ports, and the address rule must know whether the proxy is used.
// An entry is "*", a range of addresses, or a host with its subdomains and optionally a port.
bool exempts(std::string_view entry, const Url& url) {
  if (entry == "*") return true;
  if (const auto range = IpRange::parse(entry)) {
    const auto address = IpAddress::parse(url.host);
    return address && range->holds(*address);
  }
  entry.remove_prefix(std::min(entry.find_first_not_of("*."), entry.size()));
  const auto named = Url::parse(std::format("https://{}", entry));
  if (!named || (entry.ends_with(std::format(":{}", named->port)) && named->port != url.port)) return false;
  return url.host == named->host || url.host.ends_with("." + named->host);
}

bool isExempt(const Url& url) {
  // Loopback hosts are always exempt, since a proxy would take them for its own machine.
  const std::string list =
      "localhost,127.0.0.1,::1," + environmentValue("NO_PROXY") + "," + environmentValue("no_proxy");
  const std::string entries = replaceAll(list, " ", ",");
  return std::ranges::any_of(split(entries, ','),
                             [&](std::string_view entry) { return exempts(entry, url); });
}

Result<Proxy> parseProxy(std::string_view setting) {
  // The setting stays out of the message, as it may hold a password.
  const auto unusable = invalid("HTTPS_PROXY must have the form http://[USER:PASSWORD@]HOST:PORT.");
  if (constexpr std::string_view scheme = "http://"; lowercase(setting).starts_with(scheme)) {
    setting.remove_prefix(scheme.size());
  }
  if (setting.contains("://")) return unusable;

  Proxy proxy;
  if (const std::size_t at = setting.rfind('@'); at != std::string_view::npos) {
    proxy.credentials = setting.substr(0, at);
    setting.remove_prefix(at + 1);
  }
  auto address = Url::parse(std::format("http://{}", setting));
  if (!address || address->target() != "/") return unusable;
  proxy.address = *std::move(address);
  return proxy;
}

}  // namespace

Result<std::optional<Proxy>> proxyFor(const Url& url) {
  if (!url.secure || isExempt(url)) return std::nullopt;
  std::string setting = TRY(secretValue("HTTPS_PROXY"));
  if (setting.empty()) setting = environmentValue("https_proxy");
  if (setting.empty()) return std::nullopt;
  return TRY(parseProxy(setting));
}

}  // namespace mcpstack::net
