#pragma once

#include <map>
#include <optional>
#include <vector>

#include "shared/session/host_page.h"

namespace mcpstack::session {

struct ToolResult {
  std::string content;
  bool isError = false;
  std::optional<std::int64_t> durationMs;
  // Only a write that was held for approval has a decision and a plan.
  std::optional<Verdict> decision;
  Json plan;
  std::optional<Receipt> receipt;

  [[nodiscard]] ApprovalState outcome() const;
};

// Reads a result from a TOOL_CALL_RESULT event or from a tool message.
ToolResult readToolResult(JsonView message);

struct ToolCall {
  std::string id;
  std::string name;
  // The arguments are JSON text, unless the model got it wrong.
  std::string arguments;
  // This is the name of the server that the tool belongs to.
  std::string server;
  CallSource source = CallSource::browser;
  // A held call waits for the user's approval.
  bool held = false;
  std::optional<ToolResult> result;

  [[nodiscard]] Result<Json> parseArguments() const;
};

// Tracks the messages and tool calls of a thread. Each change becomes one small patch to the view, which
// holds the text; a delta costs the same however long the thread is.
class Transcript {
 public:
  Transcript(Commands& commands, const HostPage& page) : commands_(commands), page_(page) {}

  // `parts` is the message's content, if that came as a list. Those that are not text are its attachments.
  void addMessage(std::string_view id, std::string_view role, std::string_view text, JsonView parts = {});
  void appendText(std::string_view id, std::string_view delta);
  void removeMessage(std::string_view id);
  [[nodiscard]] bool hasMessage(std::string_view id) const { return messages_.contains(id); }
  // Returns the id of the user's last message, which is empty if there is none.
  [[nodiscard]] const std::string& lastQuestionId() const { return lastQuestionId_; }

  // Adds a call and shows its step. A call that is streamed again keeps its result.
  void startCall(std::string_view id, std::string_view name, JsonView metadata);
  void appendArguments(std::string_view id, std::string_view delta);
  void setResult(ToolCall& call, ToolResult result);
  void show(const ToolCall& call);
  ToolCall* findCall(std::string_view id);
  // Returns all calls, the oldest first. The pointers last until `replace`.
  [[nodiscard]] const std::vector<ToolCall*>& calls() const { return callOrder_; }
  // Returns true if the model has written a whole call since the last message, and the server owes its
  // result.
  [[nodiscard]] bool awaitsServerTool() const;

  // Takes a snapshot's messages in place of everything so far.
  void replace(JsonView messages);
  // A transcript is truncated if the server's last snapshot left out the oldest messages.
  [[nodiscard]] bool isTruncated() const { return isTruncated_; }
  void setTruncated(bool isTruncated) { isTruncated_ = isTruncated; }

 private:
  ToolCall& openCall(std::string_view id, std::string_view name, JsonView metadata);

  Commands& commands_;
  const HostPage& page_;
  std::string lastQuestionId_;
  bool isTruncated_ = false;
  // This maps the id of each message to its role.
  std::map<std::string, std::string, std::less<>> messages_;
  std::map<std::string, ToolCall, std::less<>> calls_;
  std::vector<ToolCall*> callOrder_;
  // These are the calls since the last message. An older call may lack its result for good, because some
  // servers never send one.
  std::vector<ToolCall*> latestCalls_;
};

}  // namespace mcpstack::session
