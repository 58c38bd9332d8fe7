#pragma once

#include "native/net/deadline.h"
#include "native/net/http_client.h"
#include "native/net/proxy.h"

namespace mcpstack::net {

// An idle connection is not used again after this long.
inline constexpr std::chrono::seconds maxIdleTime(30);

// The way to a host: directly, or through a tunnel that the proxy opens to `destination`.
struct Route {
  std::optional<Proxy> proxy;
  std::string destination;
};

// Where one transfer goes, and the limits on getting there.
struct Target {
  const Url& url;
  const AddressPolicy& policy;
  const Deadline& deadline;
  Route route;
};

// A libcurl handle, which keeps its connection open between transfers. One thread uses it at a time.
class CurlHandle {
 public:
  // Returns the host's addresses that the policy permits, without connecting. The list is never empty.
  Attempt<std::vector<std::string>> resolve(const Target& target);
  // Connects, and shakes hands if the URL is https, without sending a request.
  Attempt<> connect(const Target& target);
  // Sends the request and reads its response. It follows no redirect.
  Attempt<Response> send(const Target& target, const Request& request, const BodyReader& reader);

  // Whether the last transfer ran to its end. Otherwise the handle is to be destroyed, to close its
  // connection.
  [[nodiscard]] bool isReusable() const { return reusable_; }

 private:
  friend class Transfer;
  using Owner = std::unique_ptr<void, void (*)(void*)>;

  // The multi interface is what lets another thread wake a transfer to cancel it.
  Owner multi_{nullptr, nullptr};
  Owner easy_{nullptr, nullptr};
  bool reusable_ = false;
};

}  // namespace mcpstack::net
