#pragma once

#include <stop_token>

#include "native/base/failure.h"
#include "native/net/address_policy.h"
#include "native/net/connection.h"

// The steps that open a connection to a URL's host.
namespace mcpstack::net {

// What ends an exchange early.
struct Cutoff {
  explicit Cutoff(std::chrono::milliseconds timeout, std::stop_token stop = {})
      : timeout(timeout), deadline(deadlineIn(timeout)), stop(std::move(stop)) {}

  // Fails once a stop has been requested or the time is up.
  [[nodiscard]] Attempt<> check(const Url& url) const;

  std::chrono::milliseconds timeout;
  Deadline deadline;
  std::stop_token stop;
};

// The host's addresses that the policy permits; never an empty list.
Attempt<std::vector<std::string>> lookUp(const Url& url, const AddressPolicy& policy, const Cutoff& cutoff);
// Tries each of the addresses in turn.
Attempt<std::unique_ptr<Connection>> connectToAny(const Url& url, const std::vector<std::string>& ips,
                                                  const Cutoff& cutoff);
Attempt<> shakeHands(Connection& connection, const Url& url, const Cutoff& cutoff);

}  // namespace mcpstack::net
