#pragma once

#include "shared/core/type_list.h"
#include "shared/core/typed_json.h"

// A message is what the host sends to the session: a JSON object with the record's `type` and its fields.
// Each record borrows from the JSON that it was read from. `configure` has no record, because it carries the
// chat's options as the host gave them.
namespace mcpstack::session {

NAMED_ENUM(Timer, tool, expiry, reconnect, stop, silence)
NAMED_ENUM(FallbackModel, planner)

// The session asks the host to store this, and gets it back after a reload.
struct SavedSession {
  static constexpr std::string_view type = "save";
  std::optional<std::string_view> threadId;
  std::optional<bool> stopped;
  std::optional<bool> usePlanner;
  // The host sets this for a thread that the user has picked from the history.
  std::optional<bool> revisited;
  std::optional<JsonView> queued;
  std::optional<JsonView> sent;
  std::optional<JsonView> results;
  JSON_FIELDS(threadId, stopped, usePlanner, revisited, queued, sent, results)
};

struct Start {
  static constexpr std::string_view type = "start";
  std::optional<std::string_view> agentId;
  // The session has no randomness, so the host supplies an unused thread id and a seed for all other ids.
  std::string_view freshThreadId;
  std::string_view idSeed;
  std::optional<SavedSession> saved;
  // A chat with a plain AG-UI server may go on from this thread id, these messages and this state.
  std::optional<JsonView> initial;
  JSON_FIELDS(agentId, freshThreadId, idSeed, saved, initial)
};

struct Say {
  static constexpr std::string_view type = "say";
  std::string_view text;
  JSON_FIELDS(text)
};

// A decision is the user's answer to an approval.
struct Decision {
  static constexpr std::string_view type = "decide";
  std::string_view id;
  bool approved = false;
  std::optional<std::string_view> reason;
  // These are the fields that the user has changed, as typed.
  std::optional<JsonOf<std::map<std::string, std::string>>> fields_;
  JSON_FIELDS(id, approved, reason, fields_)
};

struct Stop {
  static constexpr std::string_view type = "stop";
  JSON_FIELDS()
};

struct Retry {
  static constexpr std::string_view type = "retry";
  std::optional<FallbackModel> model;
  JSON_FIELDS(model)
};

struct Undo {
  static constexpr std::string_view type = "undo";
  // This is the id of the call that made the write.
  std::string_view id;
  JSON_FIELDS(id)
};

struct LoadMore {
  static constexpr std::string_view type = "loadMore";
  // This is the id of the call that shows the table.
  std::string_view id;
  JSON_FIELDS(id)
};

using UserActions = TypeList<Say, Decision, Stop, Retry, Undo, LoadMore>;

// The response to an `open` command has ended. Status 0 means that no response came.
struct StreamClosed {
  static constexpr std::string_view type = "closed";
  std::int64_t stream = 0;
  std::int64_t status = 0;
  std::optional<std::string_view> body;
  JSON_FIELDS(stream, status, body)
};

// This is the response to the request that a command with the same id asked for. Status 0 means that none
// came.
struct HttpResponse {
  std::string_view id;
  std::int64_t status = 0;
  std::optional<std::string_view> body;
  JSON_FIELDS(id, status, body)
};

struct PageLoaded : HttpResponse {
  static constexpr std::string_view type = "page";
};

struct UndoAnswered : HttpResponse {
  static constexpr std::string_view type = "undone";
};

// A frontend tool has ended. A tool that returned nothing has neither a result nor an error.
struct ToolDone {
  static constexpr std::string_view type = "toolDone";
  std::string_view id;
  std::optional<std::string_view> result;
  std::optional<std::string_view> error;
  JSON_FIELDS(id, result, error)
};

struct TimerFired {
  static constexpr std::string_view type = "timer";
  Timer timer = Timer::silence;
  JSON_FIELDS(timer)
};

using HostReports = TypeList<Start, StreamClosed, PageLoaded, UndoAnswered, ToolDone, TimerFired>;

}  // namespace mcpstack::session
