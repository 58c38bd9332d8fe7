#pragma once

#include "native/agent/run/transcript.h"
#include "native/store/tables/approvals.h"
#include "native/tools/tool.h"

// AG-UI events, each as Server-Sent Events frames.
namespace mcpstack::agent::events {

// Clients refuse an event of more than 10 MiB, and JSON can take six bytes to write one.
inline constexpr std::size_t maxShownResultBytes = std::size_t{1536} << 10;

struct RunIds {
  std::string threadId;
  std::string runId;
};

struct ModelUse {
  // The one that answered last, or "". It is not the one that the run began with if the planner stood in.
  std::string model;
  std::int64_t inputTokens = 0;
  std::int64_t outputTokens = 0;
  std::int64_t cachedTokens = 0;
};

// `model` is "" where nothing is being run.
std::string runStarted(const RunIds& ids, std::string_view model = "");
// `now` lets a client with a wrong clock tell when an interrupt expires.
std::string runFinished(const RunIds& ids, Json outcome, Instant now, const ModelUse& use);
std::string runError(const Error& error, std::string_view agentId, const ModelUse& use);

// A model is thinking between these two. What it thinks is never sent.
std::string reasoningStart(std::string_view messageId);
std::string reasoningEnd(std::string_view messageId);

std::string textStart(std::string_view messageId);
std::string textContent(std::string_view messageId, std::string_view delta);
std::string textEnd(std::string_view messageId);

// The calls of an assistant's message, each whole.
std::string toolCalls(const StoredMessage& message);
std::string toolResult(const StoredMessage& message);
// The failed result for a second answer to an approval. It is not stored, since the call has its result.
std::string replayedApproval(const std::string& callId);

// As a snapshot has it.
Json describeMessage(const StoredMessage& message, std::size_t maxResultBytes);
// What a client is told of a write that was made.
Json describeReceipt(const store::Receipt& receipt);

Json cancelledOutcome();
// Says what the thread waits for: approvals, frontend results, or nothing.
Json waitingOutcome(const Transcript& transcript, const std::vector<store::Approval>& pending,
                    const std::vector<Tool>& serverTools);

}  // namespace mcpstack::agent::events
