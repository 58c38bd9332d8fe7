#pragma once

#include "native/agent/transcript.h"
#include "native/tools/tool.h"

// AG-UI events, each as Server-Sent Events frames.
namespace mcpstack::agent::events {

struct RunIds {
  std::string threadId;
  std::string runId;
};

// What language models have used in a run.
struct TokensUsed {
  std::int64_t input = 0;
  std::int64_t output = 0;
};

// `model` is "" where nothing is being run.
std::string runStarted(const RunIds& ids, std::string_view model = "");
// `now` lets a client with a wrong clock tell when an interrupt expires.
std::string runFinished(const RunIds& ids, Json outcome, Instant now, TokensUsed tokens = {});
std::string runError(const Error& error, std::string_view agentId, TokensUsed tokens = {});

std::string textStart(std::string_view messageId);
std::string textContent(std::string_view messageId, std::string_view delta);
std::string textEnd(std::string_view messageId);

// The calls of an assistant's message, each whole.
std::string toolCalls(const StoredMessage& message);
std::string toolResult(const StoredMessage& message);
std::string messagesSnapshot(std::span<const StoredMessage> messages);

// What a client is told of a write that was made.
Json describeReceipt(const store::Receipt& receipt);

Json cancelledOutcome();
// Says what the thread waits for: approvals, frontend results, or nothing.
Json waitingOutcome(const Transcript& transcript, const std::vector<store::Approval>& pending,
                    const std::vector<Tool>& serverTools);

}  // namespace mcpstack::agent::events
