#include "native/cli/eval/player.h"

#include <format>

#include "native/base/crypto.h"

namespace mcpstack::cli::eval {
namespace {

// A step may end its run, and an agent's step limit may be as high as 100.
constexpr int maxRunsPerTurn = 102;

class Player {
 public:
  Player(AgentClient& agent, Page& page, std::string_view model)
      : agent_(agent), page_(page), model_(model) {}

  Result<Playthrough> play(const std::vector<std::string>& messages) {
    for (const std::string& words : messages) {
      outbox_.push(Json::object({{"id", newId("msg")}, {"role", "user"}, {"content", words}}));
      TRY(takeTurn());
      playthrough_.lastTurn = std::exchange(turn_, {});
      if (playthrough_.lastTurn.awaitsApproval()) TRY(decline(playthrough_.lastTurn.interrupts));
      if (playthrough_.lastTurn.error) break;
    }
    return std::move(playthrough_);
  }

 private:
  Result<> takeTurn() {
    for (int runs = 0; runs < maxRunsPerTurn; ++runs) {
      TRY(run({}));
      if (turn_.error || turn_.awaitsApproval() || outbox_.size() == 0) return {};
    }
    turn_.error = std::format("The turn did not end within {} runs.", maxRunsPerTurn);
    return {};
  }

  // Declines the held writes. The agent's reply to that is not judged.
  Result<> decline(const std::vector<Json>& interrupts) {
    Json resume;
    for (const Json& interrupt : interrupts) {
      resume.push(Json::object({{"interruptId", interrupt["id"]}, {"status", "cancelled"}}));
    }
    TRY(run(std::move(resume)));
    turn_ = {};
    return {};
  }

  Result<> run(Json resume) {
    Json context = Json::object({{"description", "appContext"}, {"value", page_.appContext().dump()}});
    Json input = Json::object({{"threadId", threadId_},
                               {"runId", newId("run")},
                               {"messages", std::exchange(outbox_, Json::array())},
                               {"tools", page_.tools()},
                               {"context", Json::array({std::move(context)})}});
    if (resume.isArray()) input.add("resume", std::move(resume));
    if (!model_.empty()) input.add("forwardedProps", Json::object({{"model", model_}}));

    TRY(agent_.run(input, [this](const agui::Event& event) { take(event); }));
    answerBrowserCalls();
    return {};
  }

  void take(const agui::Event& event) {
    using enum agui::EventType;
    const JsonView body = event.body;
    const auto call = std::ranges::find(turn_.calls, body["toolCallId"].string(), &ToolCall::id);
    if (event.type == RUN_STARTED) {
      playthrough_.model = body["metadata"]["model"].string();
    } else if (event.type == TEXT_MESSAGE_START && !turn_.text.empty()) {
      turn_.text += '\n';
    } else if (event.type == TEXT_MESSAGE_CONTENT) {
      turn_.text += body["delta"].string();
    } else if (event.type == TOOL_CALL_START) {
      const std::string name = body["toolCallName"].copyString();
      const bool inBrowser = body["metadata"]["source"].string() == "browser";
      turn_.calls.push_back({{std::string(event.id), name}, inBrowser && !page_.isAppTool(name)});
      if (inBrowser) unanswered_.emplace_back(event.id);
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
    playthrough_.model = event.body["metadata"]["model"].string(playthrough_.model);
    if (event.type == agui::EventType::RUN_ERROR) turn_.error = event.body["message"].string();
    for (const JsonView interrupt : event.body["outcome"]["interrupts"].items()) {
      turn_.interrupts.emplace_back(interrupt);
    }
    for (const JsonView usage : event.body["usage"].items()) {
      playthrough_.inputTokens += usage["inputTokens"].integer();
      playthrough_.cachedInputTokens += usage["cachedInputTokens"].integer();
      playthrough_.outputTokens += usage["outputTokens"].integer();
    }
  }

  void answerBrowserCalls() {
    for (const std::string& id : std::exchange(unanswered_, {})) {
      Turn::Call& call = *std::ranges::find(turn_.calls, id, &ToolCall::id);
      call.heldByPage = page_.asksBefore(call.name);
      const Result<std::string> result =
          call.heldByPage ? fail(Code::declined, "The user declined.") : page_.answer(call);
      call.failed = !result;

      const std::string content = result ? *result : result.error().text();
      Json message =
          Json::object({{"id", newId("msg")}, {"role", "tool"}, {"toolCallId", id}, {"content", content}});
      if (call.failed) message.add("error", content);
      outbox_.push(std::move(message));
    }
  }

  AgentClient& agent_;
  Page& page_;
  std::string_view model_;
  // An anonymous visitor's thread is protected only by its id.
  std::string threadId_ = newToken("eval");
  // The messages for the next run.
  Json outbox_ = Json::array();
  std::vector<std::string> unanswered_;
  Turn turn_;
  Playthrough playthrough_;
};

}  // namespace

Result<Playthrough> play(AgentClient& agent, Page& page, std::string_view model,
                         const std::vector<std::string>& messages) {
  return Player(agent, page, model).play(messages);
}

}  // namespace mcpstack::cli::eval
