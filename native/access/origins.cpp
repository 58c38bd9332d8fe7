#include "native/access/origins.h"

#include <algorithm>
#include <format>

#include "native/net/url.h"
#include "shared/core/text.h"

namespace mcpstack::access {

Result<std::vector<std::string>> readOrigins(const std::vector<std::string>& addresses) {
  std::vector<std::string> origins;
  for (const std::string& address : addresses) {
    const auto url = net::Url::parse(address);
    if (!url) {
      const std::string cause =
          address.contains('*') ? "Wildcards are not allowed: list each origin." : url.error().message;
      return invalid(
          std::format("{} is not an origin such as https://app.example.com. {}", quote(address), cause));
    }
    if (!std::ranges::contains(origins, url->origin())) origins.push_back(url->origin());
  }
  return origins;
}

}  // namespace mcpstack::access
