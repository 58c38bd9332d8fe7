#pragma once

#include <string>
#include <vector>

#include "native/net/url.h"

namespace mcpstack::net {

// Returns false for loopback, private, link-local, multicast and reserved addresses, in any spelling.
bool isPublicAddress(const std::string& ip);

// Decides which addresses an HttpClient may connect to: public ones, and those allowed by name.
class AddressPolicy {
 public:
  // Each entry is HOST:PORT, as given to --allow-upstream.
  static Result<AddressPolicy> allowing(const std::vector<std::string>& entries);
  // Allows every address. Use it where only the server's owner sets the address, as for a model.
  static AddressPolicy unrestricted();

  // Fails unless the policy allows connecting to `ip`, an address that the URL's host resolved to.
  [[nodiscard]] Result<> check(const Url& url, const std::string& ip) const;
  // Refuses what can be refused without a DNS lookup: a literal private address, or localhost.
  [[nodiscard]] Result<> precheck(const Url& url) const;
  [[nodiscard]] bool allowsAnyAddressOf(const Url& url) const;

 private:
  [[nodiscard]] bool lists(const std::string& host, int port) const;

  bool unrestricted_ = false;
  std::vector<Url> allowed_;
};

}  // namespace mcpstack::net
