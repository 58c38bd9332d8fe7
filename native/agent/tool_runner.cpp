#include "native/agent/tool_runner.h"

#include <format>
#include <future>

#include "native/agent/operator.h"
#include "shared/dashboard/client_tools.h"

namespace mcpstack::agent {
namespace {

constexpr std::size_t maxCallsPerStep = 32;
constexpr std::size_t maxParallelCalls = 8;

// What every provider accepts as the id of a call, or the name of a tool.
bool suitsProviders(std::string_view text, std::size_t maxLength) {
  return text.size() <= maxLength && isPlainName(text);
}

Result<Json> parseArguments(std::string_view text) {
  if (trim(text).empty()) return Json::object();
  Json arguments = TRY(Json::parse(text));
  if (!arguments.isObject()) return invalid("The arguments must be a JSON object.");
  return arguments;
}

std::unexpected<Error> unknownTool(std::string_view name) {
  return fail(Code::not_found, std::format("No tool is named {}.", quote(name)));
}

Result<std::string> outputOf(const std::optional<ToolResult>& result, std::string_view name) {
  if (!result) return unknownTool(name);
  if (!*result) return std::unexpected<Error>(result->error());
  return (*result)->text();
}

}  // namespace

ToolRunner::ToolRunner(store::Database& database, gateway::Gateway& gateway, const access::Caller& caller,
                       const std::vector<std::string>& frontendToolNames, Clock clock)
    : database_(database),
      gateway_(gateway),
      caller_(caller),
      clock_(std::move(clock)),
      server_(store::findServer(database.read(), store::operationsServerId).value()),
      tools_(gateway.builtInTools(server_.id)) {
  std::ranges::move(frontendTools(frontendToolNames), std::back_inserter(tools_));
}

std::vector<CallInFlight> ToolRunner::screen(std::vector<ToolCall> calls,
                                             const Transcript& transcript) const {
  std::vector<CallInFlight> screened;
  for (ToolCall& call : calls) {
    const bool repeatsId =
        transcript.findCall(call.id) ||
        std::ranges::any_of(screened, [&](const auto& other) { return other.call.id == call.id; });
    if (repeatsId || !suitsProviders(call.id, 40)) call.id = newId("call");

    const Result<Json> arguments = parseArguments(call.arguments);
    CallInFlight& flight = screened.emplace_back(std::move(call), arguments.value_or(Json::object()));
    flight.call.arguments = flight.arguments.dump();

    if (!arguments) {
      flight.result = std::unexpected(arguments.error());
    } else if (screened.size() > maxCallsPerStep) {
      flight.result =
          fail(Code::too_large, std::format("A step may have at most {} calls.", maxCallsPerStep));
    } else if (const Result<> allowed = check(flight); !allowed) {
      flight.result = std::unexpected(allowed.error());
    }
    if (!suitsProviders(flight.call.name, 64)) flight.call.name = "unknown_tool";
  }
  return screened;
}

Result<> ToolRunner::check(const CallInFlight& call) const {
  if (!std::ranges::contains(tools_, call.call.name, &Tool::name)) return unknownTool(call.call.name);
  if (isFrontendTool(call.call.name)) return dashboard::checkClientCall(call.call.name, call.arguments);
  return {};
}

void ToolRunner::dispatch(std::vector<CallInFlight>& calls) {
  std::vector<CallInFlight*> queue;
  for (CallInFlight& call : calls) {
    if (!call.result && !isFrontendTool(call.call.name)) queue.push_back(&call);
  }
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < queue.size(); index = next++) {
      dispatchOne(*queue[index]);
    }
  };

  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min(queue.size(), maxParallelCalls)) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  work();
  for (std::future<void>& helper : helpers) {
    helper.get();
  }
}

void ToolRunner::dispatchOne(CallInFlight& call) {
  const Stopwatch stopwatch;
  const Tool& tool = *std::ranges::find(tools_, call.call.name, &Tool::name);
  if (tool.readOnly) {
    call.result = outputOf(gateway_.call(caller_, server_, tool.name, call.arguments), tool.name);
  } else if (auto approval = gateway_.propose(caller_, server_, tool, call.arguments)) {
    approval->id = newId("apr");
    approval->callId = call.call.id;
    approval->expiresAt = clock_() + approvalLifetime;
    call.approval = *std::move(approval);
  } else {
    call.result = std::unexpected(approval.error());
  }
  call.durationMs = stopwatch.elapsedMs();
}

void ToolRunner::runApproved(const Admission::ApprovedWrite& write, const Transcript& transcript) {
  const Stopwatch stopwatch;
  // Read afresh: an earlier write of this run may have carried it forward.
  const store::Approval approval =
      store::findApproval(database_.read(), write.approval.threadId, write.approval.id).value();
  const ToolCall& call = *transcript.findCall(approval.callId);
  const Json proposed = Json::literal(call.arguments);
  const Json arguments = write.editedArguments.value_or(proposed);
  const bool edited = arguments != proposed;

  const auto close = [&](store::Transaction& transaction, const Result<std::string>& output) -> Result<> {
    if (!store::advanceApproval(transaction, approval.id, store::ApprovalStatus::closed)) {
      return fail(Code::conflict, "This approval was already answered.");
    }
    StoredMessage message = transcript.composeResult(call.id, output, clock_());
    message.decision = store::Decision::approved;
    message.durationMs = stopwatch.elapsedMs();
    store::addMessage(transaction, message);
    return {};
  };
  const auto spend = [&](store::Transaction& transaction, JsonView result) {
    Json reported = result;
    if (edited) reported.add("editedArguments", arguments);
    return close(transaction, reported.dump());
  };

  const gateway::Consent consent{approval, edited, spend};
  Result<std::string> output =
      fail(Code::cancelled, "The run was stopped before this write, so it was not made.");
  if (!caller_.stop.stop_requested()) {
    output = outputOf(gateway_.call(caller_, server_, call.name, arguments, &consent), call.name);
  }
  if (!output) {
    // If it is closed already, so is its call.
    std::ignore =
        database_.write([&](store::Transaction& transaction) { return close(transaction, output); });
  }
}

}  // namespace mcpstack::agent
