#pragma once

#include "native/net/dial.h"
#include "native/net/http_client.h"

namespace mcpstack::net {

// One request to one address, and its response.
//
// httplib's own client is not used because it rewrites queries, cannot be stopped while it connects, and
// resends a request by itself.
class Exchange {
 public:
  // Sends `request` to `url`, which a redirect may have made another than the request's own.
  Exchange(const Request& request, const Url& url, const Cutoff& cutoff, const BodyReader& reader)
      : request_(request), url_(url), cutoff_(cutoff), reader_(reader) {}

  // Refuses a request that could not be written as it stands. Call it first.
  Attempt<> prepare(bool withCredentials);
  Attempt<Response> runOn(Connection& connection);

  // Whether the last run failed with the connection closed before any answer.
  [[nodiscard]] bool wentUnanswered() const { return unanswered_; }
  // Whether the last run left the connection fit for another request.
  [[nodiscard]] bool leftReusable() const { return reusable_; }

 private:
  Attempt<> addHeader(std::string_view name, std::string_view value);
  Attempt<Response> receiveHead(Connection& connection);
  Attempt<> receiveBody(Connection& connection, Response& response);
  [[nodiscard]] std::unexpected<Failure> broken(std::string_view what, std::optional<int> status = {}) const;

  const Request& request_;
  const Url& url_;
  const Cutoff& cutoff_;
  const BodyReader& reader_;
  std::string head_;
  bool unanswered_ = false;
  bool reusable_ = false;
};

}  // namespace mcpstack::net
