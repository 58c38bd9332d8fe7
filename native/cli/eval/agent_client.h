#pragma once

#include <functional>

#include "native/cli/login_file.h"
#include "native/net/http_client.h"
#include "shared/agui/events.h"

namespace mcpstack::cli::eval {

// The credentials of one user: a member's session or API key, or the embed key and app token of an app's
// visitor.
struct Identity {
  Login login;
  // The origin of the app's page, which is empty for a member.
  std::string origin;
  std::string appToken;
  // Obtains a new app token. It is unset if the token cannot be renewed.
  std::function<Result<std::string>()> renewAppToken;
};

// Talks to one agent as one user. When the app token is refused, it gets a new one and tries once more.
class AgentClient {
 public:
  AgentClient(net::HttpClient& http, Identity& user, std::string agentId)
      : http_(&http), user_(&user), agentId_(std::move(agentId)) {}

  [[nodiscard]] const std::string& agentId() const { return agentId_; }
  [[nodiscard]] const std::string& serverUrl() const { return user_->login.url; }

  // Fails if the user may not talk to the agent.
  Result<> checkAccess();
  // Sends a RunAgentInput, and reads the run to its end.
  Result<> run(JsonView input, const std::function<void(const agui::Event&)>& take);

 private:
  Result<> send(std::string_view path, net::Request request, const net::BodyReader& reader);
  Result<> sendOnce(net::Request request, const net::BodyReader& reader);

  net::HttpClient* http_;
  Identity* user_;
  std::string agentId_;
};

}  // namespace mcpstack::cli::eval
