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
  // This is the id of the message, call or step that the event opens, continues or closes.
  std::string_view id;
  JsonView body;
};

// A span is something that one event opens and another closes, such as a message or a tool call.
struct Span;

// Turns a response's bytes into events whose order has been checked. Chunks arrive as the start, content
// and end that they stand for, and unknown events are dropped.
class EventReader {
 public:
  // The event is valid only until the callback returns.
  using OnEvent = std::function<void(const Event&)>;

  // Reads the next bytes of the response. After an error, every later call returns that error.
  Result<> feed(std::string_view bytes, const OnEvent& onEvent);

  // Returns true once a run has finished or failed. A stream that was cut short is not complete.
  [[nodiscard]] bool complete() const { return phase_ == Phase::finished || phase_ == Phase::failed; }
  [[nodiscard]] bool running() const { return phase_ == Phase::running; }
  // Returns true inside a reasoning span or a reasoning message. A server may send either alone.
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
  // Holds the event that opened each span. The key is one byte for the span's kind, followed by its id.
  std::map<std::string, Json> open_;
  int openReasoning_ = 0;
  // This is null unless a chunk event has opened a span.
  const Span* chunkedSpan_ = nullptr;
  std::string chunkedId_;
};

}  // namespace mcpstack::agui
