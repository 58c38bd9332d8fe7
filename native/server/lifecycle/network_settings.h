#pragma once

#include "native/net/address_policy.h"
#include "native/server/admission/client_address.h"
#include "native/server/options.h"

namespace mcpstack::server {

// The options that concern the network, in checked and parsed form.
struct NetworkSettings {
  // Checks and parses the options. As a side effect, it makes every outbound call trust the --ca-file.
  static Result<NetworkSettings> read(const Options& options);

  net::AddressPolicy policy;
  TrustedProxies proxies;
  std::optional<net::Url> publicUrl;
  std::optional<net::Url> dashboardUrl;
  std::vector<std::string> supportOrigins;
  std::shared_ptr<http::TlsIdentity> tls;
  std::string metricsToken;
};

}  // namespace mcpstack::server
