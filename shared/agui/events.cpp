#include "shared/agui/events.h"

#include "shared/core/text.h"

namespace mcpstack::agui {

struct Span {
  std::string_view idField;
  EventType start;
  EventType end;
  std::optional<EventType> content;
  std::optional<EventType> chunk;
};

namespace {

using enum EventType;

constexpr Span spans[] = {
    {"messageId", TEXT_MESSAGE_START, TEXT_MESSAGE_END, TEXT_MESSAGE_CONTENT, TEXT_MESSAGE_CHUNK},
    {"toolCallId", TOOL_CALL_START, TOOL_CALL_END, TOOL_CALL_ARGS, TOOL_CALL_CHUNK},
    {"messageId", REASONING_MESSAGE_START, REASONING_MESSAGE_END, REASONING_MESSAGE_CONTENT,
     REASONING_MESSAGE_CHUNK},
    {"messageId", REASONING_START, REASONING_END},
    {"stepName", STEP_STARTED, STEP_FINISHED},
    {"subagentRunId", SUBAGENT_STARTED, SUBAGENT_FINISHED},
};

// Events of the type must have this member. It is an array if `isList` is set, and otherwise a string.
struct RequiredField {
  const char* name;
  EventType type;
  bool isList = false;
};

constexpr RequiredField requiredFields[] = {
    {"delta", TEXT_MESSAGE_CONTENT},       {"delta", REASONING_MESSAGE_CONTENT}, {"delta", TOOL_CALL_ARGS},
    {"toolCallName", TOOL_CALL_START},     {"toolCallId", TOOL_CALL_RESULT},     {"name", SUBAGENT_STARTED},
    {"messageId", ACTIVITY_SNAPSHOT},      {"patch", ACTIVITY_DELTA, true},      {"delta", STATE_DELTA, true},
    {"messages", MESSAGES_SNAPSHOT, true},
};

// A later event of a span may repeat these members of its first event, but not change them.
constexpr const char* fixedFields[] = {"role", "toolCallName", "parentMessageId", "subagentRunId"};

const Span* spanOf(EventType type) {
  if (type == SUBAGENT_ERROR) type = SUBAGENT_FINISHED;
  for (const Span& span : spans) {
    if (type == span.start || type == span.end || type == span.content || type == span.chunk) return &span;
  }
  return nullptr;
}

std::unexpected<Error> misplaced(EventType type, std::string_view problem) {
  return invalid(std::string(nameOf(type)).append(" ").append(problem).append("."));
}

Result<> requireText(const Event& event, std::string_view field) {
  if (event.body[field].isString()) return {};
  return misplaced(event.type, "has no " + quote(field));
}

Result<> checkFields(const Event& event) {
  for (const auto& [name, type, isList] : requiredFields) {
    if (type != event.type || (isList ? event.body[name].isArray() : event.body[name].isString())) continue;
    return misplaced(type, "has no " + quote(name));
  }
  if (event.type == REASONING_MESSAGE_START && event.body["role"].string("reasoning") != "reasoning") {
    return misplaced(event.type, R"(has a role other than "reasoning")");
  }
  if (event.type == RUN_FINISHED) {
    const JsonView outcome = event.body["outcome"];
    if (outcome.exists() && !outcome.isNull() && !outcome.isObject()) {
      return misplaced(event.type, "has an outcome that is no object");
    }
  }
  return {};
}

Result<> checkFixedFields(const Event& event, JsonView start) {
  for (const std::string_view name : fixedFields) {
    const JsonView given = event.body[name];
    if (given.isString() && given.string() != start[name].string(given.string())) {
      return misplaced(event.type, "changes the " + quote(name) + " of " + quote(event.id));
    }
  }
  return {};
}

}  // namespace

Result<> EventReader::feed(std::string_view bytes, const OnEvent& onEvent) {
  TRY(frames_.feed(bytes, [&](std::string_view /*type*/, std::string_view data) {
    if (state_) state_ = read(data, onEvent);
  }));
  return state_;
}

Result<> EventReader::read(std::string_view data, const OnEvent& onEvent) {
  const Json body = TRY(Json::parse(data));
  if (!body["type"].isString()) return invalid("An event has no type.");
  const auto type = enumFrom<EventType>(body["type"].string());
  if (!type) return {};

  const Span* span = spanOf(*type);
  if (span && type == span->chunk) return expandChunk(*span, body, onEvent);
  if (type != RAW) TRY(endChunks(onEvent));
  Event event{.type = *type, .body = body};
  if (span) {
    const JsonView id = body[span->idField];
    if (!id.isString()) return requireText(event, span->idField);
    event.id = id.string();
  }
  return deliver(event, onEvent);
}

Result<> EventReader::expandChunk(const Span& span, JsonView body, const OnEvent& onEvent) {
  const JsonView id = body[span.idField];
  if (chunkedSpan_ != &span || id.string(chunkedId_) != chunkedId_) {
    TRY(requireText({.type = *span.chunk, .body = body}, span.idField));
    TRY(endChunks(onEvent));
    chunkedSpan_ = &span;
    chunkedId_ = id.string();
    TRY(deliver({span.start, chunkedId_, body}, onEvent));
  }
  if (!body["delta"].exists()) return {};
  return deliver({*span.content, chunkedId_, body}, onEvent);
}

Result<> EventReader::endChunks(const OnEvent& onEvent) {
  const Span* span = std::exchange(chunkedSpan_, nullptr);
  if (!span) return {};
  return deliver({span->end, chunkedId_}, onEvent);
}

Result<> EventReader::deliver(const Event& event, const OnEvent& onEvent) {
  TRY(checkFields(event));
  TRY(checkPhase(event.type));
  TRY(checkSpan(event));
  if (event.type == REASONING_START || event.type == REASONING_MESSAGE_START) ++openReasoning_;
  if (event.type == REASONING_END || event.type == REASONING_MESSAGE_END) --openReasoning_;
  onEvent(event);
  return {};
}

Result<> EventReader::checkPhase(EventType type) {
  if (type == RUN_STARTED) {
    if (phase_ == Phase::running) return misplaced(type, "came inside a run");
    phase_ = Phase::running;
    open_.clear();
    openReasoning_ = 0;
  } else if (type == RUN_ERROR && phase_ != Phase::failed) {
    phase_ = Phase::failed;
  } else if (phase_ != Phase::running) {
    return misplaced(type, "came outside a run");
  } else if (type == RUN_FINISHED) {
    if (!open_.empty()) {
      const std::string_view key = open_.begin()->first;
      return misplaced(type, "came while " + quote(key.substr(1)) + " was open");
    }
    phase_ = Phase::finished;
  }
  return {};
}

Result<> EventReader::checkSpan(const Event& event) {
  const Span* span = spanOf(event.type);
  if (!span) return {};
  std::string key(event.id);
  key.insert(0, 1, static_cast<char>(span->start));
  const auto found = open_.find(key);

  if (event.type == span->start) {
    if (found != open_.end()) return misplaced(event.type, "opened " + quote(event.id) + " twice");
    open_[key] = event.body;
    return {};
  }
  if (found == open_.end()) return misplaced(event.type, "names " + quote(event.id) + ", which is not open");
  TRY(checkFixedFields(event, found->second));
  if (event.type != span->content) open_.erase(found);
  return {};
}

}  // namespace mcpstack::agui
