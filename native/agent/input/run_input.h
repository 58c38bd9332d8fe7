#pragma once

#include <vector>

#include "native/tools/tool.h"

namespace mcpstack::agent {

inline constexpr std::size_t maxMessageCharacters = 32'000;

// What a client says about its page.
struct PageInput {
  Json appContext;
  // An object with the members `context` (the entries besides appContext) and `state`, each only if it was
  // given.
  Json otherContext;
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
  // Whether the user asked to replace the last answer.
  bool retries = false;
  // The model to use in place of the agent's.
  std::optional<std::string> model;
  // The unverified name that the page gives for its user, or "".
  std::string claimedUser;

  static Result<RunInput> parse(std::string_view body);
};

}  // namespace mcpstack::agent
