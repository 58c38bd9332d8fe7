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

// Lists the parts that are not text, without their data, since the view only names each attachment.
JsonArrayOf<Attachment> attachmentsOf(JsonView parts) {
  JsonArrayOf<Attachment> attachments;
  for (const JsonView part : parts.items()) {
    const std::string_view type = part["type"].string("text");
    if (type == "text") continue;
    attachments.push({JsonOf<AttachmentType>(type), part["metadata"]["filename"].string()});
  }
  return attachments;
}

StepState stateOf(const ToolCall& call) {
  if (!call.result) return call.held ? StepState::held : StepState::running;
  if (!call.result->isError) return StepState::done;
  if (isOutcomeUnknown(call.result->content)) return StepState::unknown;
  const bool declined = call.result->decision.value_or(Verdict::approved) != Verdict::approved;
  const Code code = errorFromText(call.result->content, Code::internal).code;
  return declined || code == Code::declined || code == Code::cancelled ? StepState::skipped
                                                                       : StepState::failed;
}

// Returns the address of the docs page that a call has read, or "". Only such a page counts as a source.
std::string pageReadBy(const ToolCall& call) {
  if (call.name != "getMcpStackDoc" || !call.result || call.result->isError) return "";
  return Json::parse(call.result->content).value_or(Json())["url"].copyString();
}

}  // namespace

ToolResult readToolResult(JsonView message) {
  const JsonView metadata = message["metadata"];
  ToolResult result{.content = textOfContent(message["content"]),
                    .isError = metadata["isError"].boolean() || message["error"].isString(),
                    .decision = enumFrom<Verdict>(metadata["decision"].string()),
                    .plan = metadata["plan"]};
  if (const JsonView receipt = metadata["receipt"]; receipt.isObject()) {
    result.receipt = Receipt{.auditId = receipt["auditId"].integer(),
                             .at = receipt["at"].copyString(),
                             .undo = enumFrom<UndoState>(receipt["undo"].string())};
  }
  if (result.content.empty()) result.content = message["error"].string();
  if (metadata["durationMs"].isNumber()) result.durationMs = metadata["durationMs"].integer();
  return result;
}

ApprovalState ToolResult::outcome() const {
  if (decision == Verdict::expired) return ApprovalState::expired;
  if (decision == Verdict::declined) return ApprovalState::declined;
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
  const std::optional<Role> shownRole = enumFrom<Role>(role);
  if (!isNew || !shownRole) return;
  if (shownRole == Role::user) lastQuestionId_ = id;
  latestCalls_.clear();
  AddMessage message{id, *shownRole, text, attachmentsOf(parts)};
  if (message.attachments->size() == 0) message.attachments.reset();
  commands_.add(message);
}

void Transcript::appendText(std::string_view id, std::string_view delta) {
  const auto message = messages_.find(id);
  if (message != messages_.end() && enumFrom<Role>(message->second)) commands_.appendText(id, delta);
}

void Transcript::removeMessage(std::string_view id) {
  messages_.erase(std::string(id));
  commands_.add(RemoveMessage{id});
}

ToolCall& Transcript::openCall(std::string_view id, std::string_view name, JsonView metadata) {
  const auto [entry, isNew] = calls_.try_emplace(std::string(id));
  ToolCall& call = entry->second;
  if (isNew) callOrder_.push_back(&call);
  call.id = id;
  call.name = name;
  call.arguments.clear();
  // A plain AG-UI server does not say which calls are its own.
  const bool onServer =
      metadata["source"].string() == "server" || (page_.option("plain").boolean() && !page_.hasTool(name));
  call.source = onServer ? CallSource::server : CallSource::browser;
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
    return call->source == CallSource::server && !call->result && call->parseArguments();
  });
}

void Transcript::show(const ToolCall& call) {
  const std::string label = stepLabel(call.name);
  const std::string docsPage = pageReadBy(call);
  PutStep step{.id = call.id,
               .name = call.name,
               .label = label,
               .source = call.source,
               .state = stateOf(call),
               .arguments = call.arguments,
               .server = absentIfEmpty(call.server),
               .docsPage = absentIfEmpty(docsPage)};
  if (const auto& result = call.result) {
    step.result = result->content;
    step.durationMs = result->durationMs;
    step.decision = result->decision;
    if (result->plan.isObject()) {
      step.approval.emplace(Approval{.id = call.id,
                                     .state = result->outcome(),
                                     .plan = completePlan(result->plan),
                                     .receipt = result->receipt});
    }
    if (step.state == StepState::failed || step.state == StepState::unknown) {
      step.error = describeError(errorFromText(result->content, Code::internal));
    }
  }
  commands_.add(step);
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

  commands_.add(BeginSnapshot());
  for (const JsonView message : messages.items()) {
    const JsonView content = message["content"];
    const std::string text = textOfContent(content);
    if (!text.empty() || content.size() > 0) {
      addMessage(message["id"].string(), message["role"].string(), text, content);
    }
    if (const JsonView rating = message["metadata"]["rating"]; rating.isString()) {
      commands_.add(SetRating{message["id"].string(), JsonOf<Rating>(rating)});
    }
    for (const JsonView call : message["toolCalls"].items()) {
      latestCalls_.push_back(findCall(call["id"].string()));
      show(*latestCalls_.back());
    }
  }
  commands_.add(EndSnapshot());
}

}  // namespace mcpstack::session
