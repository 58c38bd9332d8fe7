#include "native/agent/run_input.h"

#include <format>

#include "shared/core/error_text.h"
#include "shared/core/schema.h"
#include "shared/core/text.h"

namespace mcpstack::agent {
namespace {

constexpr std::size_t maxFrontendResultBytes = 64'000;

const Json& inputSchema() {
  static const Json schema = Json::literal(R"({
    "type": "object",
    "required": ["threadId", "runId", "messages"],
    "properties": {
      "threadId": {"$ref": "#/$defs/id"},
      "runId": {"$ref": "#/$defs/id"},
      "messages": {"type": "array", "maxItems": 20000, "items": {
        "type": "object",
        "required": ["id", "role"],
        "properties": {"id": {"$ref": "#/$defs/id"}, "role": {"type": "string"}}}},
      "tools": {"type": ["array", "null"], "maxItems": 1000},
      "context": {"type": ["array", "null"]},
      "resume": {"type": ["array", "null"], "maxItems": 100, "items": {
        "type": "object",
        "required": ["interruptId", "status"],
        "properties": {
          "interruptId": {"$ref": "#/$defs/id"},
          "status": {"enum": ["resolved", "cancelled"]},
          "payload": {"type": ["object", "null"], "properties": {
            "approved": {"type": "boolean"},
            "reason": {"type": ["string", "null"], "maxLength": 2000},
            "editedArgs": {"type": ["object", "null"]}}}}}}
    },
    "$defs": {"id": {"type": "string", "minLength": 1, "maxLength": 200}}
  })");
  return schema;
}

// Content is a string, or a list of parts of which the text ones count.
std::string textOf(JsonView content) {
  std::vector<std::string_view> pieces;
  if (content.isString()) pieces.push_back(content.string());
  for (const JsonView part : content.items()) {
    if (part["text"].isString()) pieces.push_back(part["text"].string());
  }
  return join(pieces, "\n");
}

Result<> checkUserText(std::string_view text) {
  if (trim(text).empty()) return invalid("The message has no text.");
  if (countCharacters(text) > maxMessageCharacters) {
    return fail(Code::too_large,
                std::format("A message may have at most {} characters.", maxMessageCharacters));
  }
  return {};
}

Result<std::string> frontendOutput(JsonView message) {
  if (const std::string_view error = message["error"].string(); !error.empty()) {
    return std::unexpected(errorFromText(shorten(error, 2000), Code::unavailable));
  }
  std::string text = textOf(message["content"]);
  if (text.size() > maxFrontendResultBytes) {
    return fail(Code::too_large,
                std::format("The result is over {} bytes, and was withheld.", maxFrontendResultBytes));
  }
  return text;
}

Result<> readMessages(JsonView messages, RunInput& input) {
  for (std::size_t index = 0; index < messages.size(); ++index) {
    const JsonView message = messages.at(index);
    if (message["role"].string() == "tool") {
      input.frontendResults.push_back(
          {message["id"].copyString(), message["toolCallId"].copyString(), frontendOutput(message)});
    } else if (message["role"].string() == "user") {
      std::string text = textOf(message["content"]);
      const Result<> usable = checkUserText(text);
      // Clients resend a message that was refused, and it must not block the ones after it.
      if (index + 1 == messages.size()) TRY(usable);
      if (usable) input.userMessages.push_back({message["id"].copyString(), std::move(text)});
    }
  }
  return {};
}

Result<RunInput::Answer> readAnswer(JsonView entry) {
  const JsonView payload = entry["payload"];
  const bool resolved = entry["status"].string() == "resolved";
  if (resolved && !payload["approved"].isBool()) {
    return invalid(R"(A resolved interrupt needs a payload with "approved": true or false.)");
  }
  RunInput::Answer answer{entry["interruptId"].copyString(), resolved && payload["approved"].boolean(),
                          payload["reason"].copyString()};
  if (payload["editedArgs"].isObject()) answer.editedArguments = payload["editedArgs"];
  return answer;
}

}  // namespace

Result<RunInput> RunInput::parse(std::string_view body) {
  const Json json = TRY(Json::parse(body));
  if (!json.isObject()) return invalid("The body must be a JSON object: an AG-UI RunAgentInput.");
  TRY(validate(inputSchema(), json));

  RunInput input{.threadId = json["threadId"].copyString(), .runId = json["runId"].copyString()};
  TRY(readMessages(json["messages"], input));
  for (const JsonView entry : json["resume"].items()) {
    Answer answer = TRY(readAnswer(entry));
    if (std::ranges::contains(input.answers, answer.approvalId, &Answer::approvalId)) {
      return invalid(std::format("The interrupt {} is answered twice.", quote(answer.approvalId)));
    }
    input.answers.push_back(std::move(answer));
  }
  for (const JsonView tool : json["tools"].items()) {
    input.frontendTools.push_back(tool["name"].copyString());
  }
  for (const JsonView entry : json["context"].items()) {
    if (entry["description"].string() != "appContext") continue;
    const auto context = Json::parse(entry["value"].string());
    if (!context) return invalid("The appContext entry is not JSON. " + context.error().message);
    input.route = (*context)["route"].string();
  }
  return input;
}

}  // namespace mcpstack::agent
