#include "shared/session/tool_runner.h"

#include "shared/core/schema.h"
#include "shared/core/text.h"
#include "shared/dashboard/client_tools.h"

namespace mcpstack::session {
namespace {

constexpr std::size_t maxResultBytes = 64'000;

bool lists(JsonView ids, std::string_view id) {
  return std::ranges::any_of(ids.items(), [&](JsonView listed) { return listed.string() == id; });
}

}  // namespace

void ToolRunner::queuePending(JsonView listed) {
  queue_.clear();
  for (const ToolCall* call : transcript_.calls()) {
    if (call->result || call->onServer || call->held) continue;
    if (!listed.isArray() || lists(listed, call->id)) queue_.push_back(call->id);
  }
}

void ToolRunner::run(std::int64_t now) {
  while (!running_ && !queue_.empty()) {
    const ToolCall* call = transcript_.findCall(queue_.front());
    queue_.erase(queue_.begin());
    if (!call || call->result) continue;

    running_ = Running{call->id, now, std::string(page_.route())};
    // Stands unless the call ends while this page is still open, so that a reload cannot run it again.
    record(call->id,
           fail(Code::cancelled, "The page was reloaded while the tool ran. It may have had its effect."));
    Result<Started> started = start(*call);
    if (!started) {
      finish(call->id, std::unexpected(std::move(started).error()), now);
    } else if (*started) {
      finish(call->id, std::move(**started), now);
    } else {
      commands_.wait("tool", timeoutMs);
    }
  }
}

Result<ToolRunner::Started> ToolRunner::start(const ToolCall& call) {
  const JsonView schema = page_.parametersOf(call.name);
  if (!schema.exists() && !page_.isDashboard()) {
    return fail(Code::not_found, "No browser tool is named " + quote(call.name) + ".");
  }
  Json arguments = TRY(call.parseArguments());
  if (!schema.exists()) return startClientOperation(call, arguments);

  TRY(validate(schema, arguments));
  commands_.add("execute",
                Json::object({{"id", call.id}, {"name", call.name}, {"arguments", std::move(arguments)}}));
  return std::nullopt;
}

Result<ToolRunner::Started> ToolRunner::startClientOperation(const ToolCall& call, JsonView arguments) {
  TRY(dashboard::checkClientCall(call.name, arguments));
  if (call.name == "getDashboardContext") return page_.dashboardContext().dump();
  if (call.name == "refreshDashboardView") {
    commands_.add("refresh", Json::object({{"id", call.id}}));
    return std::nullopt;
  }
  if (call.name == "navigateDashboard") {
    running_->destination = TRY(dashboard::resolveRoute(arguments["route"].string())).route;
    commands_.add("navigate", Json::object({{"id", call.id}, {"route", running_->destination}}));
    return std::nullopt;
  }

  TRY(cards_.show(call, arguments, page_.context()));
  Table* table = cards_.findTable(call.id);
  if (!table) return R"({"shown":true})";
  if (!table->awaitsFirstPage()) return table->summary().dump();
  // The model should learn of an empty list or a refusal, so the call lasts until the first page is in.
  table->loadMore(commands_);
  return std::nullopt;
}

void ToolRunner::finish(std::string_view callId, Result<std::string> outcome, std::int64_t now) {
  if (!running_ || running_->callId != callId) return;
  const Running ended = *std::exchange(running_, std::nullopt);

  if (outcome && outcome->size() > maxResultBytes) {
    outcome = fail(Code::too_large, "The tool ran, but its result is over 64 kB and was withheld.");
  }
  if (outcome && !ended.destination.empty()) {
    if (page_.route() == ended.routeBefore) page_.setRoute(ended.destination);
    outcome = Json::object({{"route", page_.route()}}).dump();
  }
  record(ended.callId, outcome);
  if (ToolCall* call = transcript_.findCall(ended.callId)) {
    ToolResult result = readToolResult(ledger_[ended.callId]);
    result.durationMs = now - ended.startedAt;
    transcript_.setResult(*call, std::move(result));
  }
}

void ToolRunner::record(std::string_view callId, const Result<std::string>& outcome) {
  const std::string content = outcome ? *outcome : shorten(outcome.error().text(), maxResultBytes);
  Json message = Json::object({{"id", "result_" + std::string(callId)},
                               {"role", "tool"},
                               {"toolCallId", callId},
                               {"content", content}});
  if (!outcome) message.add("error", content);
  ledger_.set(callId, std::move(message));
}

void ToolRunner::abandon(Error reason, std::int64_t now) {
  if (!running_) return;
  const std::string callId = running_->callId;
  commands_.add("abortTool");
  finish(callId, std::unexpected(std::move(reason)), now);
}

void ToolRunner::timeOut(std::int64_t now) {
  abandon({Code::unavailable, "The tool did not finish within 30 seconds."}, now);
}

void ToolRunner::cancel(std::int64_t now) {
  abandon({Code::cancelled, "The user stopped the tool while it ran."}, now);
  for (const std::string& callId : std::exchange(queue_, {})) {
    ToolCall* call = transcript_.findCall(callId);
    if (!call || call->result) continue;
    record(callId, fail(Code::cancelled, "The user stopped the turn before the tool ran."));
    transcript_.setResult(*call, readToolResult(ledger_[callId]));
  }
}

void ToolRunner::loadMore(std::string_view tableId) {
  if (Table* table = cards_.findTable(tableId)) table->loadMore(commands_);
}

void ToolRunner::takePage(JsonView answer, std::int64_t now) {
  const std::string_view id = answer["id"].string();
  Table* table = cards_.findTable(id);
  if (!table) return;
  const Result<> taken = table->takePage(answer["status"].integer(), answer["body"].string(), commands_);
  finish(id, taken.transform([&] { return table->summary().dump(); }), now);
}

void ToolRunner::restoreLedger(JsonView saved) {
  if (saved.isObject()) ledger_ = saved;
}

void ToolRunner::reconcile() {
  const Json earlier = std::exchange(ledger_, Json::object());
  for (ToolCall* call : transcript_.calls()) {
    if (const JsonView message = earlier[call->id]; message.exists() && !call->result) {
      ledger_.add(call->id, message);
      transcript_.setResult(*call, readToolResult(message));
    }
    if (page_.isDashboard() && !call->onServer) cards_.restore(*call);
  }
}

}  // namespace mcpstack::session
