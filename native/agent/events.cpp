#include "native/agent/events.h"

#include "native/agent/operator.h"

namespace mcpstack::agent::events {
namespace {

std::string frame(std::initializer_list<JsonMember> members) {
  std::string text = "data: ";
  Json::object(members).appendTo(text);
  text += "\n\n";
  return text;
}

Json callMetadata(const ToolCall& call) {
  return Json::object({{"source", isFrontendTool(call.name) ? "browser" : "server"}});
}

Json resultMetadata(const StoredMessage& message) {
  Json metadata = Json::object({{"isError", message.failed}});
  if (message.durationMs) metadata.add("durationMs", *message.durationMs);
  if (message.decision) metadata.add("decision", nameOf(*message.decision));
  return metadata;
}

Json snapshotOf(const StoredMessage& message) {
  Json json =
      Json::object({{"id", message.id}, {"role", nameOf(message.role)}, {"content", message.content}});
  if (message.callId) {
    json.add("toolCallId", *message.callId).add("metadata", resultMetadata(message));
    if (message.failed) json.add("error", message.content);
  }
  Json calls;
  for (const ToolCall& call : message.calls) {
    calls.push(Json::object({{"id", call.id},
                             {"type", "function"},
                             {"function", Json::object({{"name", call.name}, {"arguments", call.arguments}})},
                             {"metadata", callMetadata(call)}}));
  }
  if (calls.isArray()) json.add("toolCalls", std::move(calls));
  return json;
}

Json interruptOf(const store::Approval& approval, const Tool& tool) {
  Json answers = Json::object({{"approved", typeSchema("boolean")},
                               {"reason", typeSchema("string")},
                               {"editedArgs", Json::literal(tool.inputSchema)}});
  return Json::object({{"id", approval.id},
                       {"reason", "tool_call"},
                       {"toolCallId", approval.callId},
                       {"message", approval.plan.title},
                       {"expiresAt", formatInstant(approval.expiresAt)},
                       {"responseSchema", objectSchema(std::move(answers), Json::array({"approved"}))},
                       {"metadata", Json::object({{"plan", toJson(approval.plan)}})}});
}

}  // namespace

std::string runStarted(const RunIds& ids) {
  return frame({{"type", "RUN_STARTED"},
                {"threadId", ids.threadId},
                {"runId", ids.runId},
                {"protocolVersion", "1.0"}});
}

std::string runFinished(const RunIds& ids, Json outcome, Instant now) {
  return frame({{"type", "RUN_FINISHED"},
                {"timestamp", now.time_since_epoch().count()},
                {"threadId", ids.threadId},
                {"runId", ids.runId},
                {"outcome", std::move(outcome)}});
}

std::string runError(const Error& error) {
  return frame({{"type", "RUN_ERROR"}, {"message", error.message}, {"code", nameOf(error.code)}});
}

std::string textStart(std::string_view messageId) {
  return frame({{"type", "TEXT_MESSAGE_START"}, {"messageId", messageId}, {"role", "assistant"}});
}

std::string textContent(std::string_view messageId, std::string_view delta) {
  return frame({{"type", "TEXT_MESSAGE_CONTENT"}, {"messageId", messageId}, {"delta", delta}});
}

std::string textEnd(std::string_view messageId) {
  return frame({{"type", "TEXT_MESSAGE_END"}, {"messageId", messageId}});
}

std::string toolCalls(const StoredMessage& message) {
  std::string frames;
  for (const ToolCall& call : message.calls) {
    frames += frame({{"type", "TOOL_CALL_START"},
                     {"toolCallId", call.id},
                     {"toolCallName", call.name},
                     {"parentMessageId", message.id},
                     {"metadata", callMetadata(call)}});
    frames += frame({{"type", "TOOL_CALL_ARGS"}, {"toolCallId", call.id}, {"delta", call.arguments}});
    frames += frame({{"type", "TOOL_CALL_END"}, {"toolCallId", call.id}});
  }
  return frames;
}

std::string toolResult(const StoredMessage& message) {
  return frame({{"type", "TOOL_CALL_RESULT"},
                {"messageId", message.id},
                {"toolCallId", message.callId.value()},
                {"content", message.content},
                {"metadata", resultMetadata(message)}});
}

std::string messagesSnapshot(std::span<const StoredMessage> messages) {
  Json list = Json::array();
  for (const StoredMessage& message : messages) {
    list.push(snapshotOf(message));
  }
  return frame({{"type", "MESSAGES_SNAPSHOT"}, {"messages", std::move(list)}});
}

Json cancelledOutcome() {
  return Json::object({{"type", "cancelled"}});
}

Json waitingOutcome(const Transcript& transcript, const std::vector<store::Approval>& pending,
                    const std::vector<Tool>& serverTools) {
  Json interrupts;
  for (const store::Approval& approval : pending) {
    const ToolCall* call = transcript.findCall(approval.callId);
    const auto tool = call ? std::ranges::find(serverTools, call->name, &Tool::name) : serverTools.end();
    if (tool != serverTools.end()) interrupts.push(interruptOf(approval, *tool));
  }
  if (interrupts.isArray()) {
    return Json::object({{"type", "interrupt"}, {"interrupts", std::move(interrupts)}});
  }

  Json outcome = Json::object({{"type", "success"}});
  Json callIds;
  for (const ToolCall& call : transcript.openCalls()) {
    if (isFrontendTool(call.name)) callIds.push(call.id);
  }
  if (callIds.isArray()) outcome.add("pendingToolCallIds", std::move(callIds));
  return outcome;
}

}  // namespace mcpstack::agent::events
