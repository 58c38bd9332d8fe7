#pragma once

#include <optional>

#include "native/net/dial.h"

namespace mcpstack::net {

// The HTTP proxy that https requests are tunnelled through.
class Proxy {
 public:
  // From HTTPS_PROXY and NO_PROXY, or their lower-case forms. Gives nothing if the URL is reached directly,
  // and fails if it should go through a proxy whose address is unusable.
  static Result<std::optional<Proxy>> forUrl(const Url& url);

  // What to ask the proxy for. It gets addresses that were resolved and checked here, so that its own DNS
  // cannot lead around the policy. Only a host that may have any address goes by its name.
  static Attempt<std::vector<std::string>> destinations(const Url& url, const AddressPolicy& policy,
                                                        const Cutoff& cutoff);
  // Tries each of the destinations in turn.
  [[nodiscard]] Attempt<std::unique_ptr<Connection>> tunnel(const Url& url,
                                                            const std::vector<std::string>& destinations,
                                                            const Cutoff& cutoff) const;

 private:
  static Result<Proxy> parse(std::string_view setting);
  [[nodiscard]] Attempt<> askFor(Connection& connection, const Url& target, const Cutoff& cutoff) const;

  Url address_;
  // A header line, or "".
  std::string authorization_;
};

}  // namespace mcpstack::net
