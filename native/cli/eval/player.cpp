#include "native/cli/eval/player.h"

#include <format>

#include "native/base/crypto.h"
#include "native/cli/rest_client.h"
#include "native/store/agents.h"
#include "shared/agui/events.h"
#include "shared/dashboard/client_tools.h"

namespace mcpstack::cli::eval {
namespace {

constexpr int maxRunsPerTurn = 12;

Json browserToolsOf(std::string_view agentId) {
  Json tools = Json::array();
  // The server has its own description and schema of each.
  const auto add = [&](std::string_view name) {
    tools.push(Json::object({{"name", name}, {"description", ""}, {"parameters", typeSchema("object")}}));
  };
  if (agentId == store::supportAgentId) {
    add("getSupportPageContext");
  } else if (agentId == store::operatorAgentId) {
    for (const dashboard::ClientTool& tool : dashboard::clientTools()) {
      add(tool.name);
    }
  }
  return tools;
}

class Player {
 public:
  Player(net::HttpClient& http, const Login& login, std::string_view agentId, std::string_view model,
         std::string route)
      : http_(http), login_(login), agentId_(agentId), model_(model), route_(std::move(route)) {}

  Result<Played> play(const std::vector<std::string>& messages) {
    for (const std::string& words : messages) {
      outbox_.push(Json::object({{"id", newId("msg")}, {"role", "user"}, {"content", words}}));
      TRY(takeTurn());
      played_.lastTurn = std::exchange(turn_, {});
      if (!played_.lastTurn.interrupts.empty()) TRY(decline(played_.lastTurn.interrupts));
      if (played_.lastTurn.error) break;
    }
    return std::move(played_);
  }

 private:
  Result<> takeTurn() {
    for (int runs = 0; runs < maxRunsPerTurn; ++runs) {
      TRY(run({}));
      if (turn_.error || !turn_.interrupts.empty() || outbox_.size() == 0) return {};
    }
    turn_.error = std::format("The turn did not end within {} runs.", maxRunsPerTurn);
    return {};
  }

  // What the agent says to that is not judged.
  Result<> decline(const std::vector<Json>& interrupts) {
    Json resume = Json::array();
    for (const Json& interrupt : interrupts) {
      resume.push(Json::object({{"interruptId", interrupt["id"]}, {"status", "cancelled"}}));
    }
    TRY(run(std::move(resume)));
    turn_ = {};
    return {};
  }

  [[nodiscard]] std::string pageContext() const { return Json::object({{"route", route_}}).dump(); }

  Result<net::Request> requestFor(Json resume) {
    Json input = Json::object(
        {{"threadId", threadId_},
         {"runId", newId("run")},
         {"messages", std::exchange(outbox_, Json::array())},
         {"tools", browserToolsOf(agentId_)},
         {"context",
          Json::array({Json::object({{"description", "appContext"}, {"value", pageContext()}})})}});
    if (resume.isArray()) input.add("resume", std::move(resume));
    if (!model_.empty()) input.add("forwardedProps", Json::object({{"model", model_}}));

    net::Request request{.method = "POST",
                         .body = input.dump(),
                         .timeout = std::chrono::hours(1),
                         .maxResponseBytes = std::size_t{256} << 20};
    request.url = TRY(net::Url::parse(login_.url + "/api/v1/agents/" + percentEncode(agentId_) + "/ag-ui"));
    request.headers = {{"Content-Type", "application/json"}, {"Origin", request.url.origin()}};
    if (!login_.token.empty()) request.credentials = {{"Authorization", "Bearer " + login_.token}};
    return request;
  }

  Result<> run(Json resume) {
    agui::EventReader reader;
    Result<> read;
    const auto feed = [&](const net::Response& /*head*/, std::string_view piece) {
      read = reader.feed(piece, [this](const agui::Event& event) { take(event); });
      return read.has_value();
    };
    const auto response = http_.send(TRY(requestFor(std::move(resume))), feed);
    if (!response || !response->ok()) {
      Error error = failureOf(response, login_.url);
      if (error.code == Code::unauthenticated) error.message += signInHint(login_.url);
      return std::unexpected(std::move(error));
    }
    TRY(read);
    if (!reader.complete()) return fail(Code::unavailable, "The server's answer broke off.");
    answerBrowserCalls();
    return {};
  }

  void take(const agui::Event& event) {
    using enum agui::EventType;
    const JsonView body = event.body;
    const auto call = std::ranges::find(turn_.calls, body["toolCallId"].string(), &ToolCall::id);
    if (event.type == RUN_STARTED) {
      played_.model = body["metadata"]["model"].string();
    } else if (event.type == TEXT_MESSAGE_START && !turn_.text.empty()) {
      turn_.text += '\n';
    } else if (event.type == TEXT_MESSAGE_CONTENT) {
      turn_.text += body["delta"].string();
    } else if (event.type == TOOL_CALL_START) {
      turn_.calls.push_back({{std::string(event.id), body["toolCallName"].copyString()},
                             body["metadata"]["source"].string() == "browser"});
      if (turn_.calls.back().inBrowser) unanswered_.emplace_back(event.id);
    } else if (event.type == TOOL_CALL_ARGS && call != turn_.calls.end()) {
      call->arguments += body["delta"].string();
    } else if (event.type == TOOL_CALL_RESULT && call != turn_.calls.end()) {
      call->failed = body["metadata"]["isError"].boolean();
      std::erase(unanswered_, call->id);
    } else if (event.type == RUN_FINISHED || event.type == RUN_ERROR) {
      takeEnd(event);
    }
  }

  void takeEnd(const agui::Event& event) {
    played_.model = event.body["metadata"]["model"].string(played_.model);
    if (event.type == agui::EventType::RUN_ERROR) turn_.error = event.body["message"].string();
    for (const JsonView interrupt : event.body["outcome"]["interrupts"].items()) {
      turn_.interrupts.emplace_back(interrupt);
    }
    for (const JsonView usage : event.body["usage"].items()) {
      played_.inputTokens += usage["inputTokens"].integer();
      played_.outputTokens += usage["outputTokens"].integer();
    }
  }

  void answerBrowserCalls() {
    for (const std::string& id : std::exchange(unanswered_, {})) {
      const Turn::Call& call = *std::ranges::find(turn_.calls, id, &ToolCall::id);
      if (call.name == "navigateDashboard") route_ = Json::literal(call.arguments)["route"].string();
      const std::string result = call.name.starts_with("get") ? pageContext() : R"({"ok":true})";
      outbox_.push(
          Json::object({{"id", newId("msg")}, {"role", "tool"}, {"toolCallId", id}, {"content", result}}));
    }
  }

  net::HttpClient& http_;
  const Login& login_;
  std::string_view agentId_;
  std::string_view model_;
  std::string route_;
  // An anonymous visitor's thread is protected only by its id.
  std::string threadId_ = newToken("eval");
  // The messages for the next run.
  Json outbox_ = Json::array();
  std::vector<std::string> unanswered_;
  Turn turn_;
  Played played_;
};

}  // namespace

Result<Played> play(net::HttpClient& http, const Login& login, std::string_view agentId,
                    std::string_view model, const Case& script) {
  return Player(http, login, agentId, model, script.route).play(script.say);
}

}  // namespace mcpstack::cli::eval
