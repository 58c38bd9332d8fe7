#pragma once

#include <variant>

#include "shared/agui/plan.h"
#include "shared/core/typed_json.h"

// These records describe what a chat shows. The SDK publishes each as a type, with these comments.
namespace mcpstack::session {

NAMED_ENUM(FailureTone, warning, critical)

struct Failure {
  std::string_view code;
  std::string title;
  std::string message;
  // A limit that was reached is a warning. Something that is broken is critical.
  FailureTone tone = FailureTone::critical;
  // This is set if trying again may help.
  std::optional<bool> retry;
  // This is set if the built-in planner could answer in the model's place.
  std::optional<bool> offerPlanner;
  JSON_FIELDS(code, title, message, tone, retry, offerPlanner)
};

NAMED_ENUM(FieldKind, text, multiline, number, choice, lines, json)

// A field is one argument in the form that edits a held call. Its value is text, as a person types it.
struct Field {
  std::string_view name;
  std::string_view label;
  FieldKind kind = FieldKind::text;
  std::string_view value;
  bool required = false;
  // A locked field names the write's target, which an edit must not change.
  bool locked = false;
  std::optional<std::string_view> description;
  std::optional<JsonArrayOf<std::variant<std::string, double, bool>>> choices;
  JSON_FIELDS(name, label, kind, value, required, locked, description, choices)
};

NAMED_ENUM(UndoState, available, working, done)

// A receipt is the record of a write that was made.
struct Receipt {
  std::int64_t auditId = 0;
  std::string at;
  // A write that cannot be undone has no `undo`.
  std::optional<UndoState> undo;
  // The error says why the last Undo was refused.
  std::optional<Failure> error;
  JSON_FIELDS(auditId, at, undo, error)
};

NAMED_ENUM(ApprovalKind, approval)
NAMED_ENUM(ApprovalState, pending, approving, declining, approved, declined, expired, failed, unknown)

// An approval is the card of a write, from its plan to its receipt.
struct Approval {
  ApprovalKind kind = ApprovalKind::approval;
  std::string_view id;
  // The states `approving` and `declining` last from the user's click until the server's result.
  ApprovalState state = ApprovalState::pending;
  JsonOf<Plan> plan;
  // The fields are the arguments that may be edited.
  std::optional<JsonArrayOf<Field>> fields_;
  // The time is in milliseconds since 1970, by the browser's clock.
  std::optional<std::int64_t> expiresAt;
  std::optional<Failure> error;
  // These arguments were sent in place of the proposed ones. They are shown until the server gives their
  // plan.
  std::optional<JsonArrayOf<PlannedChange>> edited;
  std::optional<Receipt> receipt;
  JSON_FIELDS(kind, id, state, plan, fields_, expiresAt, error, edited, receipt)
};

NAMED_ENUM(AttachmentType, image, audio, video, document)

// An attachment is a file that came with a message. Its data is in the chat's `messages`.
struct Attachment {
  JsonOf<AttachmentType> type;
  // The name is empty if the sender gave none.
  std::string_view filename;
  JSON_FIELDS(type, filename)
};

NAMED_ENUM(Phase, idle, stopped, loading, working, reconnecting, stopping)
NAMED_ENUM(AwaitedParty, model, tool, server)

struct QueuedMessage {
  std::string_view content;
  JSON_FIELDS(content)
};

// The status says what the chat is doing.
struct Status {
  static constexpr std::string_view type = "status";
  Phase phase = Phase::loading;
  // These messages wait for the turn to end.
  JsonArrayOf<QueuedMessage> queued;
  // This is true if the last answer can be asked for again.
  std::optional<bool> canRetry;
  // This is true while a card waits for the user's decision.
  std::optional<bool> awaitsApproval;
  std::optional<std::string_view> threadId;
  // This is set while the model is reasoning.
  std::optional<bool> thinking;
  // This says who is holding up a run that has brought nothing for 15 seconds.
  std::optional<AwaitedParty> waitingFor;
  // The failure is what ended the last turn.
  std::optional<Failure> failure;
  // This is set if the thread is too long to be sent whole, so that its oldest messages are not shown.
  std::optional<bool> truncated;
  // This is the model of the last run.
  std::optional<std::string_view> model;
  JSON_FIELDS(phase, queued, canRetry, awaitsApproval, threadId, thinking, waitingFor, failure, truncated,
              model)
};

// A chip shows one fact that the agent can see of the page.
struct Chip {
  std::string_view label;
  std::string value;
  JSON_FIELDS(label, value)
};

// The context says what the agent can see of the page, and what one might ask there.
struct Context {
  static constexpr std::string_view type = "context";
  JsonArrayOf<Chip> chips;
  JsonArrayOf<std::string_view> suggestions;
  // With the `debug` option, this holds the `tools` and `context` that a run would send now.
  std::optional<JsonObject> sent;
  JSON_FIELDS(chips, suggestions, sent)
};

}  // namespace mcpstack::session
