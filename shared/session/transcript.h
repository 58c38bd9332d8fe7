#pragma once

#include <map>
#include <optional>
#include <vector>

#include "shared/session/host_page.h"

namespace mcpstack::session {

// `approving` and `declining` last from the click until the server's result.
NAMED_ENUM(ApprovalState, pending, approving, declining, approved, declined, expired, failed, unknown)

struct ToolResult {
  std::string content;
  bool isError = false;
  std::optional<std::int64_t> durationMs;
  // For a held write: "approved", "declined" or "expired".
  std::string decision;
  Json plan;
  // For a write that was made: {auditId, at, undo?, error?}.
  Json receipt;

  [[nodiscard]] ApprovalState outcome() const;
};

// From a TOOL_CALL_RESULT event or a tool message.
ToolResult readToolResult(JsonView message);

struct ToolCall {
  std::string id;
  std::string name;
  // JSON text, unless the model got it wrong.
  std::string arguments;
  // The name of the server whose tool it is.
  std::string server;
  bool onServer = false;
  bool held = false;
  std::optional<ToolResult> result;

  [[nodiscard]] Result<Json> parseArguments() const;
};

// The messages and tool calls of a thread. Each change becomes one small patch to the view, which holds the
// text; a delta costs the same however long the thread is.
class Transcript {
 public:
  Transcript(Commands& commands, const HostPage& page) : commands_(commands), page_(page) {}

  // `parts` is the message's content, if that came as a list. Those that are not text are its attachments.
  void addMessage(std::string_view id, std::string_view role, std::string_view text, JsonView parts = {});
  void appendText(std::string_view id, std::string_view delta);
  void removeMessage(std::string_view id);
  [[nodiscard]] bool hasMessage(std::string_view id) const { return messages_.contains(id); }
  // The last message of the user's, or "".
  [[nodiscard]] const std::string& lastQuestionId() const { return lastQuestionId_; }

  // A call that is streamed again keeps its result.
  void startCall(std::string_view id, std::string_view name, JsonView metadata);
  void appendArguments(std::string_view id, std::string_view delta);
  void setResult(ToolCall& call, ToolResult result);
  void show(const ToolCall& call);
  ToolCall* findCall(std::string_view id);
  // Oldest first. The pointers last until `replace`.
  [[nodiscard]] const std::vector<ToolCall*>& calls() const { return callOrder_; }
  // True if the model has written a whole call since the last message, and the server still owes its result.
  [[nodiscard]] bool awaitsServerTool() const;

  // Takes a snapshot's messages in place of everything so far.
  void replace(JsonView messages);

 private:
  ToolCall& openCall(std::string_view id, std::string_view name, JsonView metadata);

  Commands& commands_;
  const HostPage& page_;
  std::string lastQuestionId_;
  // The role of each message.
  std::map<std::string, std::string, std::less<>> messages_;
  std::map<std::string, ToolCall, std::less<>> calls_;
  std::vector<ToolCall*> callOrder_;
  // Those since the last message. Some servers never send a result, so an older call may lack one for good.
  std::vector<ToolCall*> latestCalls_;
};

}  // namespace mcpstack::session
