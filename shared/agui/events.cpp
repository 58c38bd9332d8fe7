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
    {"stepName", STEP_STARTED, STEP_FINISHED},
};

const Span* spanOf(EventType type) {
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
  switch (event.type) {
    case TEXT_MESSAGE_CONTENT:
    case TOOL_CALL_ARGS:
      return requireText(event, "delta");
    case TOOL_CALL_START:
      return requireText(event, "toolCallName");
    case TOOL_CALL_RESULT:
      return requireText(event, "toolCallId");
    case MESSAGES_SNAPSHOT:
      if (!event.body["messages"].isArray()) return misplaced(event.type, R"(has no "messages")");
      return {};
    default:
      return {};
  }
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
  TRY(endChunks(onEvent));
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
  if (chunked_.span != &span || id.string(chunked_.id) != chunked_.id) {
    TRY(requireText({.type = *span.chunk, .body = body}, span.idField));
    TRY(endChunks(onEvent));
    chunked_ = {&span, id.copyString()};
    TRY(deliver({span.start, chunked_.id, body}, onEvent));
  }
  if (!body["delta"].exists()) return {};
  return deliver({*span.content, chunked_.id, body}, onEvent);
}

Result<> EventReader::endChunks(const OnEvent& onEvent) {
  const Span* span = std::exchange(chunked_.span, nullptr);
  if (!span) return {};
  return deliver({span->end, chunked_.id}, onEvent);
}

Result<> EventReader::deliver(const Event& event, const OnEvent& onEvent) {
  TRY(checkFields(event));
  TRY(checkPhase(event.type));
  TRY(checkSpan(event));
  onEvent(event);
  return {};
}

Result<> EventReader::checkPhase(EventType type) {
  if (type == RUN_STARTED) {
    if (phase_ == Phase::running) return misplaced(type, "came inside a run");
    phase_ = Phase::running;
    open_.clear();
  } else if (type == RUN_ERROR && phase_ != Phase::failed) {
    phase_ = Phase::failed;
  } else if (phase_ != Phase::running) {
    return misplaced(type, "came outside a run");
  } else if (type == RUN_FINISHED) {
    if (!open_.empty()) return misplaced(type, "came while " + quote(open_.front().id) + " was open");
    phase_ = Phase::finished;
  }
  return {};
}

Result<> EventReader::checkSpan(const Event& event) {
  const Span* span = spanOf(event.type);
  if (!span) return {};
  const auto found = std::ranges::find_if(
      open_, [&](const OpenSpan& candidate) { return candidate.span == span && candidate.id == event.id; });

  if (event.type == span->start) {
    if (found != open_.end()) return misplaced(event.type, "opened " + quote(event.id) + " twice");
    open_.push_back({span, std::string(event.id)});
  } else if (found == open_.end()) {
    return misplaced(event.type, "names " + quote(event.id) + ", which is not open");
  } else if (event.type == span->end) {
    open_.erase(found);
  }
  return {};
}

}  // namespace mcpstack::agui
