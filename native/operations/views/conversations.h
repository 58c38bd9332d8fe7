#pragma once

#include "native/store/tables/conversations.h"
#include "native/store/tables/messages.h"
#include "native/store/tables/threads.h"

namespace mcpstack::views {

NAMED_ENUM(StepSource, browser, server)

// `held` waits for approval, and `refused` never got it. `unknown` is a write that was sent and not answered.
NAMED_ENUM(StepStatus, waiting, held, refused, succeeded, failed, unknown)

// A file in a message or a result, without its content.
struct AttachedFile {
  std::optional<std::string> name;
  std::string mimeType;
  JSON_FIELDS(name, mimeType)
};

// One tool call, with its result if it has one.
struct ConversationStep {
  std::string tool;
  StepSource source = StepSource::server;
  std::optional<std::string> server;
  // The call's arguments, as JSON text.
  std::string arguments;
  std::optional<std::string> result;
  StepStatus status = StepStatus::waiting;
  std::optional<double> durationMs;
  std::optional<store::Decision> decision;
  std::optional<Plan> plan;
  // The files that came with the result.
  std::vector<AttachedFile> files;
  JSON_FIELDS(tool, source, server, arguments, result, status, durationMs, decision, plan, files)
};

struct ConversationMessage {
  Speaker role = Speaker::user;
  std::string text;
  Instant at;
  std::vector<ConversationStep> steps;
  std::optional<std::string> model;
  std::optional<std::int64_t> inputTokens;
  std::optional<std::int64_t> outputTokens;
  // It is absent unless the caller may see billing. It leaves out `unpricedTokens`, whose model has no price.
  std::optional<double> costUsd;
  std::int64_t unpricedTokens = 0;
  std::optional<store::Rating> rating;
  std::vector<AttachedFile> files;
  // Whether Retry has hidden the message from the user and the model.
  bool retried = false;
  // The error of an earlier run that failed after this message.
  std::optional<std::string> error;
  JSON_FIELDS(role, text, files, at, steps, model, inputTokens, outputTokens, costUsd, unpricedTokens, rating,
              retried, error)
};

struct ConversationDetail : store::Conversation {
  // The error of the latest run, if it failed.
  std::optional<std::string> error;
  std::int64_t inputTokens = 0;
  std::int64_t outputTokens = 0;
  std::optional<double> costUsd;
  std::int64_t unpricedTokens = 0;
  std::vector<ConversationMessage> messages;
  JSON_FIELDS(id, name, agentId, agentName, user, messageCount, reviewReason, at, error, inputTokens,
              outputTokens, costUsd, unpricedTokens, messages)
};

}  // namespace mcpstack::views
