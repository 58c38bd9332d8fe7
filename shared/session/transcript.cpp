#include "shared/session/transcript.h"

#include "shared/agui/unknown_outcome.h"
#include "shared/core/text.h"
#include "shared/session/wording.h"

namespace mcpstack::session {
namespace {

// Content is a string, or a list of parts. Each text part begins a line.
std::string textOfContent(JsonView content) {
  std::string text = content.copyString();
  for (const JsonView part : content.items()) {
    const std::string_view partText = part["text"].string();
    if (!text.empty() && !partText.empty()) text += '\n';
    text += partText;
  }
  return text;
}

// The data stays behind, since the view only names each attachment. Null if there is none.
Json attachmentsOf(JsonView parts) {
  Json attachments;
  for (const JsonView part : parts.items()) {
    const std::string_view type = part["type"].string("text");
    if (type == "text") continue;
    attachments.push(Json::object({{"type", type}, {"filename", part["metadata"]["filename"].string()}}));
  }
  return attachments;
}

bool isShown(std::string_view role) {
  return role == "user" || role == "assistant";
}

std::string_view stateOf(const ToolCall& call) {
  if (!call.result) return call.held ? "held" : "running";
  if (!call.result->isError) return "done";
  if (isOutcomeUnknown(call.result->content)) return "unknown";
  const bool declined = call.result->decision == "declined" || call.result->decision == "expired";
  const Code code = errorFromText(call.result->content, Code::internal).code;
  return declined || code == Code::declined || code == Code::cancelled ? "skipped" : "failed";
}

// The card of a decided write, as the server recorded it.
Json decidedApproval(std::string_view id, const ToolResult& result) {
  Json approval = Json::object({{"kind", "approval"},
                                {"id", id},
                                {"state", nameOf(result.outcome())},
                                {"plan", completePlan(result.plan)}});
  if (result.receipt.isObject()) approval.add("receipt", result.receipt);
  return approval;
}

// Only a page that the agent has read counts as a source of its answer.
std::string pageReadBy(const ToolCall& call) {
  if (call.name != "getMcpStackDoc" || call.result->isError) return "";
  return Json::parse(call.result->content).value_or(Json())["url"].copyString();
}

}  // namespace

ToolResult readToolResult(JsonView message) {
  const JsonView metadata = message["metadata"];
  ToolResult result{.content = textOfContent(message["content"]),
                    .isError = metadata["isError"].boolean() || message["error"].isString(),
                    .decision = metadata["decision"].copyString(),
                    .plan = metadata["plan"],
                    .receipt = metadata["receipt"]};
  if (result.content.empty()) result.content = message["error"].string();
  if (metadata["durationMs"].isNumber()) result.durationMs = metadata["durationMs"].integer();
  return result;
}

ApprovalState ToolResult::outcome() const {
  if (decision == "expired") return ApprovalState::expired;
  if (decision == "declined") return ApprovalState::declined;
  if (!isError) return ApprovalState::approved;
  return isOutcomeUnknown(content) ? ApprovalState::unknown : ApprovalState::failed;
}

Result<Json> ToolCall::parseArguments() const {
  if (trim(arguments).empty()) return Json::object();
  return Json::parse(arguments);
}

void Transcript::addMessage(std::string_view id, std::string_view role, std::string_view text,
                            JsonView parts) {
  const bool isNew = messages_.emplace(id, role).second;
  if (!isNew || !isShown(role)) return;
  if (role == "user") lastQuestionId_ = id;
  latestCalls_.clear();
  Json message = Json::object({{"id", id}, {"role", role}, {"text", text}});
  if (const Json attachments = attachmentsOf(parts); attachments.isArray())
    message.add("attachments", attachments);
  commands_.add("message", message);
}

void Transcript::appendText(std::string_view id, std::string_view delta) {
  const auto message = messages_.find(id);
  if (message != messages_.end() && isShown(message->second)) commands_.appendText(id, delta);
}

void Transcript::removeMessage(std::string_view id) {
  messages_.erase(std::string(id));
  commands_.add("remove", Json::object({{"id", id}}));
}

ToolCall& Transcript::openCall(std::string_view id, std::string_view name, JsonView metadata) {
  const auto [entry, isNew] = calls_.try_emplace(std::string(id));
  ToolCall& call = entry->second;
  if (isNew) callOrder_.push_back(&call);
  call.id = id;
  call.name = name;
  call.arguments.clear();
  // A plain AG-UI server does not say which calls are its own.
  call.onServer =
      metadata["source"].string() == "server" || (page_.option("plain").boolean() && !page_.hasTool(name));
  call.server = metadata["server"].string();
  return call;
}

void Transcript::startCall(std::string_view id, std::string_view name, JsonView metadata) {
  latestCalls_.push_back(&openCall(id, name, metadata));
  show(*latestCalls_.back());
}

void Transcript::appendArguments(std::string_view id, std::string_view delta) {
  if (ToolCall* call = findCall(id)) call->arguments += delta;
}

void Transcript::setResult(ToolCall& call, ToolResult result) {
  call.result = std::move(result);
  show(call);
}

ToolCall* Transcript::findCall(std::string_view id) {
  const auto found = calls_.find(id);
  return found == calls_.end() ? nullptr : &found->second;
}

bool Transcript::awaitsServerTool() const {
  return std::ranges::any_of(latestCalls_, [](const ToolCall* call) {
    return call->onServer && !call->result && call->parseArguments();
  });
}

void Transcript::show(const ToolCall& call) {
  const std::string_view state = stateOf(call);
  Json step = Json::object({{"id", call.id},
                            {"name", call.name},
                            {"label", stepLabel(call.name)},
                            {"source", call.onServer ? "server" : "browser"},
                            {"state", state},
                            {"arguments", call.arguments}});
  if (!call.server.empty()) step.add("server", call.server);
  if (const auto& result = call.result) {
    step.add("result", result->content);
    if (result->durationMs) step.add("durationMs", *result->durationMs);
    if (!result->decision.empty()) step.add("decision", result->decision);
    if (result->plan.isObject()) step.add("approval", decidedApproval(call.id, *result));
    if (const std::string page = pageReadBy(call); !page.empty()) step.add("docsPage", page);
    if (state == "failed" || state == "unknown") {
      step.add("error", describeError(errorFromText(result->content, Code::internal)));
    }
  }
  commands_.add("step", step);
}

void Transcript::replace(JsonView messages) {
  messages_.clear();
  calls_.clear();
  callOrder_.clear();
  latestCalls_.clear();
  lastQuestionId_.clear();

  // Results come first, so that each step is shown once, as it stands.
  for (const JsonView message : messages.items()) {
    for (const JsonView call : message["toolCalls"].items()) {
      const JsonView function = call["function"];
      openCall(call["id"].string(), function["name"].string(), call["metadata"]).arguments =
          function["arguments"].string();
    }
    if (ToolCall* call = findCall(message["toolCallId"].string())) call->result = readToolResult(message);
  }

  // The view keeps what it has of the entries between these two commands, and drops the others.
  commands_.add("snapshotStart");
  for (const JsonView message : messages.items()) {
    const JsonView content = message["content"];
    const std::string text = textOfContent(content);
    if (!text.empty() || content.size() > 0)
      addMessage(message["id"].string(), message["role"].string(), text, content);
    if (const JsonView rating = message["metadata"]["rating"]; rating.isString()) {
      commands_.add("rating", Json::object({{"id", message["id"]}, {"rating", rating}}));
    }
    for (const JsonView call : message["toolCalls"].items()) {
      latestCalls_.push_back(findCall(call["id"].string()));
      show(*latestCalls_.back());
    }
  }
  commands_.add("snapshotEnd");
}

}  // namespace mcpstack::session
