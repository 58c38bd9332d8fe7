#pragma once

#include "native/cli/eval/cases.h"
#include "native/cli/login_file.h"
#include "native/net/http_client.h"
#include "native/tools/message.h"

namespace mcpstack::cli::eval {

// What an agent did in answer to one message.
struct Turn {
  struct Call : ToolCall {
    bool inBrowser = false;
    bool failed = false;
  };

  std::string text;
  std::vector<Call> calls;
  // The AG-UI interrupts of its held writes.
  std::vector<Json> interrupts;
  // Why it ended with an error.
  std::optional<std::string> error;
};

struct Played {
  Turn lastTurn;
  std::string model;
  // Of all its turns.
  std::int64_t inputTokens = 0;
  std::int64_t outputTokens = 0;
};

// Plays a case in a new thread, as a browser would. Every held write is declined: nothing here can approve.
// `model` may be empty, for the agent's own. Fails if the server refuses a request or cannot be reached.
Result<Played> play(net::HttpClient& http, const Login& login, std::string_view agentId,
                    std::string_view model, const Case& script);

}  // namespace mcpstack::cli::eval
