#include "shared/agui/conversation.h"

#include <map>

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

// The last write of each key wins.
void mergeMetadata(Json& fields, JsonView event) {
  if (event["metadata"].members().empty()) return;
  Json metadata = fields.take("metadata");
  for (const auto [key, value] : event["metadata"].members()) {
    metadata.set(key, value);
  }
  fields.add("metadata", std::move(metadata));
}

bool patchInPlace(Json& document, JsonView patch) {
  std::optional<Json> patched = applyPatch(document, patch);
  if (patched) document = std::move(*patched);
  return patched.has_value();
}

// Servers often leave these roles out of their snapshots.
bool outlivesSnapshot(std::string_view role, JsonView snapshot) {
  if (role != "activity" && role != "reasoning") return false;
  return std::ranges::none_of(snapshot.items(), [&](JsonView each) { return each["role"].string() == role; });
}

}  // namespace

// What is being streamed is at the end, or close to it.
Conversation::Part* Conversation::find(std::string_view id, bool isCall) {
  for (Part& part : std::views::reverse(parts_)) {
    if (part.isCall == isCall && part.id == id) return &part;
  }
  return nullptr;
}

std::size_t Conversation::endOf(const Part* part, bool withResults) const {
  if (!part) return parts_.size();
  auto end = static_cast<std::size_t>(part - parts_.data()) + 1;
  while (end < parts_.size() &&
         (parts_[end].isCall || (withResults && parts_[end].fields["role"].string() == "tool"))) {
    ++end;
  }
  return end;
}

Conversation::Part& Conversation::insert(std::size_t position, Json fields, bool isCall) {
  parts_.push_back({fields["id"].copyString(), isCall, std::move(fields)});
  for (std::size_t index = parts_.size() - 1; index > position; --index) {
    std::swap(parts_[index], parts_[index - 1]);
  }
  return parts_[position];
}

void Conversation::insertMessage(std::size_t position, JsonView message) {
  Json fields = message;
  fields.take("toolCalls");
  if (message["content"].isArray()) {
    Json content = Json::array();
    for (const JsonView part : message["content"].items()) {
      if (isKnownPart(part)) content.push(part);
    }
    fields.set("content", std::move(content));
  }
  insert(position, std::move(fields), false);
  for (const JsonView call : message["toolCalls"].items()) {
    insert(++position, call, true);
  }
}

void Conversation::add(JsonView message) {
  if (find(message["id"].string(), false)) return;
  const JsonView callId = message["toolCallId"];
  insertMessage(endOf(callId.isString() ? find(callId.string(), true) : nullptr, true), message);
}

void Conversation::remove(std::string_view messageId) {
  if (const Part* part = find(messageId, false)) parts_.erase(parts_.begin() + (part - parts_.data()));
}

void Conversation::dropAfter(std::string_view messageId) {
  const std::size_t end = endOf(find(messageId, false), false);
  while (parts_.size() > end) {
    parts_.pop_back();
  }
}

void Conversation::takeSnapshot(JsonView messages) {
  std::map<std::string_view, JsonView> unplaced;
  for (const JsonView message : messages.items()) {
    unplaced[message["id"].string()] = message;
  }
  const auto place = [&](std::string_view id) {
    const JsonView message = std::exchange(unplaced[id], {});
    if (message.exists()) insertMessage(parts_.size(), message);
    return message.exists();
  };

  const Json earlier = this->messages();
  parts_.clear();
  for (const JsonView message : earlier.items()) {
    if (!place(message["id"].string()) && outlivesSnapshot(message["role"].string(), messages)) {
      insertMessage(parts_.size(), message);
    }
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
  return insert(parts_.size(), std::move(fields), false);
}

Conversation::Part& Conversation::openCall(const Event& event) {
  if (Part* known = find(event.id, true)) return *known;
  const Part& parent = openMessage(event.body["parentMessageId"].string(event.id), "assistant", event.body);
  Json function = Json::object({{"name", event.body["toolCallName"]}});
  return insert(endOf(&parent, false),
                Json::object({{"id", event.id}, {"type", "function"}, {"function", std::move(function)}}),
                true);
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
  if (part) mergeMetadata(part->fields, body);
  return true;
}

Json Conversation::messages() const {
  Json messages = Json::array();
  for (std::size_t index = 0; index < parts_.size();) {
    const Part& part = parts_[index];
    Json message = part.fields;
    if (part.text) message.set("content", *part.text);
    Json calls;
    for (++index; index < parts_.size() && parts_[index].isCall; ++index) {
      Json call = parts_[index].fields;
      if (const auto& arguments = parts_[index].text) {
        call.set("function", Json::object({{"name", call["function"]["name"]}, {"arguments", *arguments}}));
      }
      calls.push(std::move(call));
    }
    if (calls.isArray()) message.add("toolCalls", std::move(calls));
    messages.push(std::move(message));
  }
  return messages;
}

}  // namespace mcpstack::agui
