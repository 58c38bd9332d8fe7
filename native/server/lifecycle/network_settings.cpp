#include "native/server/lifecycle/network_settings.h"

#include <format>

#include "native/access/origins.h"
#include "native/base/environment.h"
#include "native/http/tls_identity.h"
#include "native/net/tls.h"

namespace mcpstack::server {
namespace {

constexpr std::size_t shortestMetricsToken = 16;

Result<std::optional<net::Url>> parseOrigin(std::string_view flag, const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  const auto url = net::Url::parse(*text);
  if (!url || url->path != "/" || !url->query.empty()) {
    return invalid(
        std::format("{} must be an origin such as https://mcp.example.com, not {}.", flag, quote(*text)));
  }
  return *url;
}

Result<> checkContactUrl(const std::optional<std::string>& url) {
  if (!url) return {};
  const bool isLink = net::Url::parse(*url) || (url->starts_with("mailto:") && url->contains('@'));
  if (isLink && !url->contains(' ')) return {};
  return invalid(
      std::format("--support-contact must be a web address or a mailto: link, not {}.", quote(*url)));
}

}  // namespace

Result<NetworkSettings> NetworkSettings::read(const Options& options) {
  NetworkSettings settings;
  settings.policy = TRY(net::AddressPolicy::allowing(options.allowedUpstreams));
  settings.proxies = TRY(TrustedProxies::parse(options.trustedProxies));
  settings.publicUrl = TRY(parseOrigin("--public-url", options.publicUrl));
  settings.dashboardUrl = TRY(parseOrigin("--dashboard-url", options.dashboardUrl));
  settings.supportOrigins = TRY(access::readOrigins(options.support.origins));
  TRY(checkContactUrl(options.support.contactUrl));

  if (options.tlsCertificate) {
    settings.tls = TRY(http::TlsIdentity::load(*options.tlsCertificate, options.tlsKey.value_or("")));
  }
  if (options.caFile) TRY(net::trustAuthorities(*options.caFile));
  settings.metricsToken = TRY(secretValue("MCPSTACK_METRICS_TOKEN"));
  if (!settings.metricsToken.empty() && settings.metricsToken.size() < shortestMetricsToken) {
    return invalid(
        std::format("MCPSTACK_METRICS_TOKEN must have at least {} characters.", shortestMetricsToken));
  }
  return settings;
}

}  // namespace mcpstack::server
