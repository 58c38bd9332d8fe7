#pragma once

#include <map>

#include "shared/agui/sse.h"
#include "shared/core/json.h"

namespace mcpstack::agui {

// The events of AG-UI 1.0.
NAMED_ENUM(EventType, RUN_STARTED, RUN_FINISHED, RUN_ERROR, TEXT_MESSAGE_START, TEXT_MESSAGE_CONTENT,
           TEXT_MESSAGE_END, TEXT_MESSAGE_CHUNK, TOOL_CALL_START, TOOL_CALL_ARGS, TOOL_CALL_END,
           TOOL_CALL_CHUNK, TOOL_CALL_RESULT, REASONING_MESSAGE_START, REASONING_MESSAGE_CONTENT,
           REASONING_MESSAGE_END, REASONING_MESSAGE_CHUNK, STEP_STARTED, STEP_FINISHED, MESSAGES_SNAPSHOT,
           STATE_SNAPSHOT, STATE_DELTA, CUSTOM, RAW, REASONING_START, REASONING_END,
           REASONING_ENCRYPTED_VALUE, ACTIVITY_SNAPSHOT, ACTIVITY_DELTA, SUBAGENT_STARTED, SUBAGENT_FINISHED,
           SUBAGENT_ERROR)

struct Event {
  EventType type = EventType::CUSTOM;
  // The message, call or step that it opens, continues or closes.
  std::string_view id;
  JsonView body;
};

// Something that one event opens and another closes.
struct Span;

// Turns a response's bytes into events whose order has been checked. Chunks arrive as the start, content
// and end that they stand for, and unknown events are dropped.
class EventReader {
 public:
  // The event lasts only for the call.
  using OnEvent = std::function<void(const Event&)>;

  // After an error, every later call gives that error.
  Result<> feed(std::string_view bytes, const OnEvent& onEvent);

  // False of a stream that was cut short, or held no run at all.
  [[nodiscard]] bool complete() const { return phase_ == Phase::finished || phase_ == Phase::failed; }
  [[nodiscard]] bool running() const { return phase_ == Phase::running; }
  // True while the run is inside a reasoning span or a reasoning message. A server may send either alone.
  [[nodiscard]] bool reasoning() const { return running() && openReasoning_ > 0; }

 private:
  enum class Phase : std::uint8_t { before, running, finished, failed };

  Result<> read(std::string_view data, const OnEvent& onEvent);
  Result<> expandChunk(const Span& span, JsonView body, const OnEvent& onEvent);
  Result<> endChunks(const OnEvent& onEvent);
  Result<> deliver(const Event& event, const OnEvent& onEvent);
  Result<> checkPhase(EventType type);
  Result<> checkSpan(const Event& event);

  SseParser frames_;
  Result<> state_;
  Phase phase_ = Phase::before;
  // The event that opened each span, by one byte for its kind and then its id.
  std::map<std::string, Json> open_;
  int openReasoning_ = 0;
  // The span that chunks have opened, if any.
  const Span* chunkedSpan_ = nullptr;
  std::string chunkedId_;
};

}  // namespace mcpstack::agui
