#include "native/cli/eval/agent_client.h"

#include <format>

#include "native/cli/rest_client.h"
#include "shared/core/text.h"

namespace mcpstack::cli::eval {

Result<> AgentClient::checkAccess() {
  return send("info", {}, {});
}

Result<> AgentClient::run(JsonView input, const std::function<void(const agui::Event&)>& take) {
  agui::EventReader reader;
  Result<> read;
  const auto feed = [&](const net::Response& /*head*/, std::string_view piece) {
    read = reader.feed(piece, take);
    return read.has_value();
  };
  net::Request request{.method = "POST",
                       .headers = {{"Content-Type", "application/json"}},
                       .body = input.dump(),
                       .timeout = std::chrono::hours(1),
                       .maxResponseBytes = std::size_t{256} << 20};
  TRY(send("ag-ui", std::move(request), feed));
  TRY(read);
  if (!reader.complete()) return fail(Code::unavailable, "The server's answer broke off.");
  return {};
}

Result<> AgentClient::send(std::string_view path, net::Request request, const net::BodyReader& reader) {
  request.url =
      TRY(net::Url::parse(std::format("{}/api/v1/agents/{}/{}", serverUrl(), percentEncode(agentId_), path)));
  Result<> sent = sendOnce(request, reader);
  if (sent || sent.error().code != Code::unauthenticated) return sent;

  if (user_->renewAppToken) {
    user_->appToken = TRY(user_->renewAppToken());
    return sendOnce(std::move(request), reader);
  }
  if (user_->origin.empty()) sent.error().message += signInHint(serverUrl());
  return sent;
}

Result<> AgentClient::sendOnce(net::Request request, const net::BodyReader& reader) {
  const Identity& user = *user_;
  request.headers.emplace_back("Origin", user.origin.empty() ? request.url.origin() : user.origin);
  if (!user.login.token.empty())
    request.credentials.emplace_back("Authorization", "Bearer " + user.login.token);
  if (!user.appToken.empty()) request.credentials.emplace_back("X-MCPStack-App-Token", user.appToken);

  const auto response = http_->send(request, reader);
  if (response && response->ok()) return {};
  return std::unexpected(failureOf(response, serverUrl()));
}

}  // namespace mcpstack::cli::eval
