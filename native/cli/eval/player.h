#pragma once

#include "native/cli/eval/agent_client.h"
#include "native/cli/eval/page.h"

namespace mcpstack::cli::eval {

// What an agent did in answer to one message.
struct Turn {
  struct Call : ToolCall {
    // Whether this is one of the SDK's own frontend tools, which navigate and render.
    bool isSdkTool = false;
    bool failed = false;
    // Whether the page asked its user before running the tool. Calls that the server held are in
    // `interrupts`.
    bool heldByPage = false;
  };

  std::string text;
  std::vector<Call> calls;
  // The AG-UI interrupts of the writes that the server held for approval.
  std::vector<Json> interrupts;
  // The error that ended the turn, if one did.
  std::optional<std::string> error;

  [[nodiscard]] bool awaitsApproval() const {
    return !interrupts.empty() || std::ranges::any_of(calls, &Call::heldByPage);
  }
};

struct Playthrough {
  Turn lastTurn;
  std::string model;
  // The token counts are summed over all turns.
  std::int64_t inputTokens = 0;
  std::int64_t cachedInputTokens = 0;
  std::int64_t outputTokens = 0;
};

// Plays messages in a new thread, as a browser would. Every held write is declined: nothing here can approve.
// `model` may be empty, for the agent's own. Fails if the server refuses a request or cannot be reached.
Result<Playthrough> play(AgentClient& agent, Page& page, std::string_view model,
                         const std::vector<std::string>& messages);

}  // namespace mcpstack::cli::eval
