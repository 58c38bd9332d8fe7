#include "native/agent/input/run_input.h"

#include <format>

#include "native/agent/input/content_input.h"
#include "shared/core/error_text.h"
#include "shared/core/schema.h"
#include "shared/core/text.h"

namespace mcpstack::agent {
namespace {

constexpr std::size_t maxFrontendResultBytes = 64'000;
constexpr std::size_t maxAppContextBytes = 32'000;
constexpr std::size_t maxOtherContextBytes = 64'000;
constexpr std::size_t maxFrontendToolBytes = 256'000;
constexpr std::size_t maxUserLabelBytes = 100;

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

Result<Content> userContent(JsonView message) {
  Content content = TRY(readContent(message["content"]));
  if (trim(content.text).empty() && content.attachments.empty()) return invalid("The message has no text.");
  if (countCharacters(content.text) > maxMessageCharacters) {
    return fail(Code::too_large,
                std::format("A message may have at most {} characters.", maxMessageCharacters));
  }
  return content;
}

Result<Content> frontendOutput(JsonView message) {
  if (const std::string_view error = message["error"].string(); !error.empty()) {
    return std::unexpected(errorFromText(shorten(error, 2000), Code::unavailable));
  }
  Content content = TRY(readContent(message["content"]));
  if (content.text.size() > maxFrontendResultBytes) {
    return fail(Code::too_large,
                std::format("The result is over {} bytes, and was withheld.", maxFrontendResultBytes));
  }
  return content;
}

Result<> readMessages(JsonView messages, RunInput& input) {
  for (std::size_t index = 0; index < messages.size(); ++index) {
    const JsonView message = messages.at(index);
    if (message["role"].string() == "tool") {
      input.frontendResults.push_back(
          {message["id"].copyString(), message["toolCallId"].copyString(), frontendOutput(message)});
    } else if (message["role"].string() == "user") {
      Result<Content> content = userContent(message);
      // Clients resend a message that was refused, and it must not block the ones after it.
      if (!content && index + 1 == messages.size()) return std::unexpected(content.error());
      if (content) input.userMessages.push_back({message["id"].copyString(), *std::move(content)});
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

Result<std::vector<Tool>> readFrontendTools(JsonView declared) {
  std::vector<Tool> tools;
  std::size_t bytes = 0;
  for (const JsonView entry : declared.items()) {
    const std::string_view name = entry["name"].string();
    if (name.empty() || std::ranges::contains(tools, name, &Tool::name)) {
      return invalid(std::format("Each tool needs a name of its own, and {} is not one.", quote(name)));
    }
    const JsonView parameters = entry["parameters"];
    const Tool& tool = tools.emplace_back(Tool{.name = std::string(name),
                                               .description = entry["description"].copyString(),
                                               .inputSchema = parameters.isObject() && parameters.size() > 0
                                                                  ? parameters.dump()
                                                                  : R"({"type":"object","properties":{}})",
                                               .destructive = entry["metadata"]["destructive"].boolean(),
                                               .inBrowser = true});
    bytes += tool.name.size() + tool.description.size() + tool.inputSchema.size();
  }
  if (bytes > maxFrontendToolBytes) {
    return fail(Code::too_large,
                std::format("The frontend tools may have at most {} bytes in all.", maxFrontendToolBytes));
  }
  return tools;
}

Result<Json> readAppContext(JsonView entries) {
  for (const JsonView entry : entries.items()) {
    if (entry["description"].string() != "appContext") continue;
    if (entry["value"].string().size() > maxAppContextBytes) {
      return fail(Code::too_large,
                  std::format("The appContext may have at most {} bytes.", maxAppContextBytes));
    }
    auto context = Json::parse(entry["value"].string());
    if (!context) return invalid("The appContext entry is not JSON. " + context.error().message);
    return context;
  }
  return Json::object();
}

Result<Json> readOtherContext(JsonView entries, JsonView state) {
  Json others;
  bool isPastAppContext = false;
  for (const JsonView entry : entries.items()) {
    if (entry["description"].string() == "appContext" && !std::exchange(isPastAppContext, true)) continue;
    others.push(Json::object({{"description", entry["description"]}, {"value", entry["value"]}}));
  }
  Json otherContext = Json::object();
  if (others.isArray()) otherContext.add("context", std::move(others));
  // The official client sends an empty object where an app has no state.
  if (state.exists() && !state.isNull() && state != Json::object()) otherContext.add("state", state);
  if (otherContext.dump().size() <= maxOtherContextBytes) return otherContext;
  return fail(Code::too_large,
              std::format("The state and the context entries besides appContext may have at most {} bytes.",
                          maxOtherContextBytes));
}

std::string claimedUserOf(JsonView identity) {
  for (const std::string_view key : {"email", "displayName", "subject"}) {
    const std::string_view label = trim(identity[key].string());
    if (!label.empty()) return shorten(label, maxUserLabelBytes);
  }
  return "";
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
  input.page.frontendTools = TRY(readFrontendTools(json["tools"]));
  input.page.appContext = TRY(readAppContext(json["context"]));
  input.page.otherContext = TRY(readOtherContext(json["context"], json["state"]));

  const JsonView forwarded = json["forwardedProps"];
  input.retries = forwarded["retry"].boolean();
  if (forwarded["model"].isString()) input.model = forwarded["model"].string();
  input.claimedUser = claimedUserOf(forwarded["userIdentity"]);
  return input;
}

}  // namespace mcpstack::agent
