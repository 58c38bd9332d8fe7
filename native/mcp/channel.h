#pragma once

#include "native/mcp/client.h"
#include "native/net/dial.h"

namespace mcpstack::mcp {

// The terms on which the client speaks with an upstream.
struct Session {
  // Empty during a handshake.
  std::string revision;
  // Empty if the upstream gave none.
  std::string id;

  [[nodiscard]] bool isStateless() const;
  friend bool operator==(const Session&, const Session&) = default;
};

struct Call {
  std::string_view method;
  Json params = Json::object();
  // What the stateless revision repeats from the parameters.
  Headers mirrored;
  bool repeatable = true;
};

// What an upstream said to one request, be it good or bad.
struct Answer {
  int status = 0;
  std::string sessionId;
  // The JSON-RPC response, or null.
  Json message;
  // The body, if it was anything else.
  std::string otherBody;

  [[nodiscard]] JsonView error() const { return message["error"]; }
};

// Carries JSON-RPC messages to one upstream over Streamable HTTP, all within one timeout.
class Channel {
 public:
  Channel(net::HttpClient& http, const Upstream& upstream)
      : http_(http), upstream_(upstream), cutoff_(upstream.timeout, upstream.stop) {}

  // Fails only if no answer came. Sends the request once, unless it is repeatable.
  Attempt<Answer> ask(const Session& session, const Call& call);
  // Sends a notification or a response.
  Attempt<> tell(const Session& session, Json message);

  // The answer's result, or its HTTP or JSON-RPC error in words.
  [[nodiscard]] Attempt<Json> resultOf(Answer answer) const;
  // "The MCP server at example.com {what}: {the upstream's own words}", without the credentials.
  [[nodiscard]] std::unexpected<Failure> failure(std::string_view what, std::string_view words = "",
                                                 std::optional<int> status = std::nullopt) const;

  [[nodiscard]] const Upstream& upstream() const { return upstream_; }
  [[nodiscard]] const net::Cutoff& cutoff() const { return cutoff_; }

 private:
  [[nodiscard]] net::Request post(const Session& session, std::string body) const;
  Attempt<net::Response> send(const net::Request& request, const net::BodyReader& reader = {});
  Attempt<Answer> awaitAnswer(const Session& session, const net::Request& request, const Json& id);
  void replyToUpstream(const Session& session, JsonView request);
  void cancel(const Session& session, const Json& id);

  net::HttpClient& http_;
  const Upstream& upstream_;
  net::Cutoff cutoff_;
};

}  // namespace mcpstack::mcp
