#include "shared/agui/conversation.h"

#include "shared/agui/json_patch.h"

namespace mcpstack::agui {
namespace {

bool isKnownPart(JsonView part) {
  constexpr std::string_view known[] = {"text", "image", "audio", "video", "document"};
  return std::ranges::find(known, part["type"].string()) != std::end(known);
}

void copyMember(Json& to, JsonView from, std::string_view key) {
  if (from[key].exists()) to.set(key, from[key]);
}

bool patchInPlace(Json& document, JsonView patch) {
  std::optional<Json> patched = applyPatch(document, patch);
  if (patched) document = std::move(*patched);
  return patched.has_value();
}

bool hasRole(JsonView messages, std::string_view role) {
  return std::ranges::any_of(messages.items(), [&](JsonView each) { return each["role"].string() == role; });
}

}  // namespace

Json Conversation::Part::fieldsWithMetadata() const {
  Json whole = fields;
  if (metadata.empty()) return whole;
  Json merged;
  for (const auto [key, value] : fields["metadata"].members()) {
    if (!metadata.contains(std::string(key))) merged.add(key, value);
  }
  for (const auto& [key, value] : metadata) {
    merged.add(key, value);
  }
  whole.set("metadata", std::move(merged));
  return whole;
}

Conversation::Part* Conversation::find(std::string_view id, bool isCall) {
  const auto& positions = isCall ? callAt_ : messageAt_;
  const auto found = positions.find(std::string(id));
  return found == positions.end() ? nullptr : &parts_[found->second];
}

Conversation::Part& Conversation::store(Json fields, bool isCall, std::size_t leader) {
  (isCall ? callAt_ : messageAt_)[fields["id"].copyString()] = parts_.size();
  parts_.push_back({.fields = std::move(fields), .leader = leader});
  return parts_.back();
}

Conversation::Part& Conversation::addCall(std::size_t message, JsonView call) {
  parts_[message].calls.push_back(parts_.size());
  return store(call, true, parts_[message].leader);
}

Conversation::Part& Conversation::addMessage(JsonView message, const Part* call) {
  Json fields = message;
  fields.take("toolCalls");
  if (message["content"].isArray()) {
    Json content = Json::array();
    for (const JsonView part : message["content"].items()) {
      if (isKnownPart(part)) content.push(part);
    }
    fields.set("content", std::move(content));
  }

  const std::size_t position = parts_.size();
  if (!call && message["role"].string() != "tool") lastLeader_ = position;
  const std::size_t leader = call ? call->leader : lastLeader_;
  if (leader != position) parts_[leader].results.push_back(position);
  store(std::move(fields), false, leader);
  for (const JsonView each : message["toolCalls"].items()) {
    addCall(position, each);
  }
  return parts_[position];
}

void Conversation::add(JsonView message) {
  if (find(message["id"].string(), false)) return;
  const JsonView callId = message["toolCallId"];
  addMessage(message, callId.isString() ? find(callId.string(), true) : nullptr);
}

Json Conversation::takeMessages() {
  Json taken = messages();
  parts_.clear();
  messageAt_.clear();
  callAt_.clear();
  lastLeader_ = 0;
  return taken;
}

void Conversation::remove(std::string_view messageId) {
  const Json earlier = takeMessages();
  for (const JsonView message : earlier.items()) {
    if (message["id"].string() != messageId) addMessage(message);
  }
}

void Conversation::dropAfter(std::string_view messageId) {
  const Json earlier = takeMessages();
  for (const JsonView message : earlier.items()) {
    addMessage(message);
    if (message["id"].string() == messageId) break;
  }
}

void Conversation::takeSnapshot(JsonView messages) {
  std::map<std::string_view, JsonView> unplaced;
  for (const JsonView message : messages.items()) {
    unplaced[message["id"].string()] = message;
  }
  const auto place = [&](std::string_view id) {
    const JsonView message = std::exchange(unplaced[id], {});
    if (message.exists()) addMessage(message);
    return message.exists();
  };

  // Servers often leave these roles out of their snapshots.
  const bool keepsActivity = !hasRole(messages, "activity");
  const bool keepsReasoning = !hasRole(messages, "reasoning");
  const Json earlier = takeMessages();
  for (const JsonView message : earlier.items()) {
    if (place(message["id"].string())) continue;
    const std::string_view role = message["role"].string();
    if ((keepsActivity && role == "activity") || (keepsReasoning && role == "reasoning")) addMessage(message);
  }
  for (const JsonView message : messages.items()) {
    place(message["id"].string());
  }
}

Conversation::Part& Conversation::openMessage(std::string_view id, std::string_view role, JsonView event) {
  if (Part* known = find(id, false)) return *known;
  Json fields = Json::object({{"id", id}, {"role", role}});
  copyMember(fields, event, "name");
  copyMember(fields, event, "subagentRunId");
  return addMessage(fields);
}

Conversation::Part& Conversation::openCall(const Event& event) {
  if (Part* known = find(event.id, true)) return *known;
  const Part& parent = openMessage(event.body["parentMessageId"].string(event.id), "assistant", event.body);
  Json function = Json::object({{"name", event.body["toolCallName"]}});
  return addCall(static_cast<std::size_t>(&parent - parts_.data()),
                 Json::object({{"id", event.id}, {"type", "function"}, {"function", std::move(function)}}));
}

bool Conversation::applyActivity(const Event& event) {
  const std::string_view id = event.body["messageId"].string();
  Part* known = find(id, false);
  if (event.type == EventType::ACTIVITY_DELTA) {
    if (!known) return true;
    Json content = known->fields["content"];
    const bool applies = patchInPlace(content, event.body["patch"]);
    known->fields.set("content", std::move(content));
    return applies;
  }
  if (known && !event.body["replace"].boolean(true)) return true;
  Json& fields = openMessage(id, "activity", event.body).fields;
  copyMember(fields, event.body, "activityType");
  copyMember(fields, event.body, "content");
  return true;
}

bool Conversation::apply(const Event& event) {
  using enum EventType;
  const JsonView body = event.body;
  Part* part = nullptr;
  switch (event.type) {
    case TEXT_MESSAGE_START:
    case REASONING_MESSAGE_START: {
      const std::string_view role = event.type == TEXT_MESSAGE_START ? "assistant" : "reasoning";
      part = &openMessage(event.id, body["role"].string(role), body);
      if (!part->text) part->text = part->fields["content"].copyString();
      break;
    }
    case TOOL_CALL_START:
      part = &openCall(event);
      part->text = std::string();
      break;
    case TEXT_MESSAGE_CONTENT:
    case REASONING_MESSAGE_CONTENT:
    case TOOL_CALL_ARGS:
      part = find(event.id, event.type == TOOL_CALL_ARGS);
      if (part && part->text) *part->text += body["delta"].string();
      break;
    case TEXT_MESSAGE_END:
    case REASONING_MESSAGE_END:
    case TOOL_CALL_END:
      part = find(event.id, event.type == TOOL_CALL_END);
      break;
    case TOOL_CALL_RESULT: {
      const std::string_view id = body["messageId"].string(body["toolCallId"].string());
      add(Json::object(
          {{"id", id}, {"role", "tool"}, {"toolCallId", body["toolCallId"]}, {"content", body["content"]}}));
      part = find(id, false);
      break;
    }
    case REASONING_ENCRYPTED_VALUE:
      part = find(body["entityId"].string(), body["subtype"].string() == "tool-call");
      if (part) copyMember(part->fields, body, "encryptedValue");
      break;
    case MESSAGES_SNAPSHOT:
      takeSnapshot(body["messages"]);
      break;
    case STATE_SNAPSHOT:
      state_ = body["snapshot"];
      break;
    case STATE_DELTA:
      return patchInPlace(state_, body["delta"]);
    case ACTIVITY_SNAPSHOT:
    case ACTIVITY_DELTA:
      return applyActivity(event);
    default:
      break;
  }
  if (!part) return true;
  for (const auto [key, value] : body["metadata"].members()) {
    part->metadata[std::string(key)] = value;
  }
  return true;
}

Json Conversation::describe(const Part& message) const {
  Json described = message.fieldsWithMetadata();
  if (message.text) described.set("content", *message.text);
  Json calls;
  for (const std::size_t position : message.calls) {
    Json call = parts_[position].fieldsWithMetadata();
    if (const auto& arguments = parts_[position].text) {
      call.set("function", Json::object({{"name", call["function"]["name"]}, {"arguments", *arguments}}));
    }
    calls.push(std::move(call));
  }
  if (calls.isArray()) described.add("toolCalls", std::move(calls));
  return described;
}

Json Conversation::messages() const {
  Json messages = Json::array();
  for (std::size_t position = 0; position < parts_.size(); ++position) {
    const Part& part = parts_[position];
    if (part.leader != position) continue;
    messages.push(describe(part));
    for (const std::size_t result : part.results) {
      messages.push(describe(parts_[result]));
    }
  }
  return messages;
}

}  // namespace mcpstack::agui
