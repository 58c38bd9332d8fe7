#include "native/net/proxy.h"

#include <algorithm>
#include <format>

#include "native/base/crypto.h"
#include "native/base/environment.h"
#include "native/net/head.h"
#include "native/net/ip_address.h"

namespace mcpstack::net {
namespace {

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
  // To a proxy, the first three would mean its own machine.
  const std::string list =
      "localhost,127.0.0.1,::1," + environmentValue("NO_PROXY") + "," + environmentValue("no_proxy");
  const std::string entries = replaceAll(list, " ", ",");
  return std::ranges::any_of(split(entries, ','),
                             [&](std::string_view entry) { return exempts(entry, url); });
}

}  // namespace

Result<std::optional<Proxy>> Proxy::forUrl(const Url& url) {
  if (!url.secure || isExempt(url)) return std::nullopt;
  std::string setting = TRY(secretValue("HTTPS_PROXY"));
  if (setting.empty()) setting = environmentValue("https_proxy");
  if (setting.empty()) return std::nullopt;
  return TRY(parse(setting));
}

Result<Proxy> Proxy::parse(std::string_view setting) {
  // The setting stays out of the message, as it may hold a password.
  const auto unusable = invalid("HTTPS_PROXY must have the form http://[USER:PASSWORD@]HOST:PORT.");
  if (constexpr std::string_view scheme = "http://"; lowercase(setting).starts_with(scheme)) {
    setting.remove_prefix(scheme.size());
  }
  if (setting.contains("://")) return unusable;

  Proxy proxy;
  if (const std::size_t at = setting.rfind('@'); at != std::string_view::npos) {
    std::string credentials = percentDecode(setting.substr(0, at));
    if (!credentials.contains(':')) credentials += ':';
    proxy.authorization_ = "Proxy-Authorization: Basic " + encodeBase64(credentials) + "\r\n";
    setting.remove_prefix(at + 1);
  }
  auto address = Url::parse(std::format("http://{}", setting));
  if (!address || address->target() != "/") return unusable;
  proxy.address_ = *std::move(address);
  return proxy;
}

Attempt<std::vector<std::string>> Proxy::destinations(const Url& url, const AddressPolicy& policy,
                                                      const Cutoff& cutoff) {
  if (policy.allowsAnyAddressOf(url)) return std::vector{url.host};
  return lookUp(url, policy, cutoff);
}

Attempt<std::unique_ptr<Connection>> Proxy::tunnel(const Url& url,
                                                   const std::vector<std::string>& destinations,
                                                   const Cutoff& cutoff) const {
  const auto blameProxy = [](Failure failure) {
    if (failure.code != Code::cancelled) failure.message.insert(0, "The proxy cannot be reached. ");
    return failure;
  };
  const auto ips = TRY(lookUp(address_, AddressPolicy::unrestricted(), cutoff).transform_error(blameProxy));
  Attempt<> opened;
  for (const std::string& destination : destinations) {
    auto connection = TRY(connectToAny(address_, ips, cutoff).transform_error(blameProxy));
    opened = askFor(*connection, {.secure = true, .host = destination, .port = url.port}, cutoff);
    if (opened) return connection;
    TRY(cutoff.check(url));
  }
  return std::unexpected(opened.error());
}

Attempt<> Proxy::askFor(Connection& connection, const Url& target, const Cutoff& cutoff) const {
  connection.setDeadline(cutoff.deadline);
  const std::stop_callback onStop(cutoff.stop, [&] { connection.interrupt(); });
  connection.write(
      std::format("CONNECT {0} HTTP/1.1\r\nHost: {0}\r\n{1}\r\n", target.hostAndPort(), authorization_));
  const auto head = readHead(connection);
  const std::optional<int> status = head ? statusIn(head->firstLine) : std::nullopt;
  if (status && *status / 100 == 2) return {};
  const std::string answer = status ? std::format("answered {}", *status) : "gave no answer in HTTP";
  return upstreamFailure(Stage::connect,
                         std::format("Could not connect to {}: the proxy {}.", target.hostAndPort(), answer));
}

}  // namespace mcpstack::net
