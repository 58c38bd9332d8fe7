#pragma once

#include <vector>

#include "native/tools/tool.h"

namespace mcpstack::agent {

inline constexpr std::size_t maxMessageCharacters = 32'000;

// What a client says about its page.
struct PageInput {
  Json appContext;
  // The other context entries and the state, as the members `context` and `state`, where there are any.
  Json more;
  std::vector<Tool> frontendTools;
};

// The parts of an AG-UI RunAgentInput that the server uses. None of it is trusted.
struct RunInput {
  struct UserMessage {
    std::string id;
    Content content;
  };

  struct FrontendResult {
    std::string id;
    std::string callId;
    Result<Content> output;
  };

  struct Answer {
    std::string approvalId;
    bool approved = false;
    std::string reason;
    std::optional<Json> editedArguments;
  };

  std::string threadId;
  std::string runId;
  std::vector<UserMessage> userMessages;
  std::vector<FrontendResult> frontendResults;
  std::vector<Answer> answers;
  PageInput page;
  // The last answer is to be replaced.
  bool retries = false;
  // The model to use in place of the agent's.
  std::optional<std::string> model;
  // Who the page says the user is, or "".
  std::string claimedUser;

  static Result<RunInput> parse(std::string_view body);
};

}  // namespace mcpstack::agent
