#include "shared/session/receipts.h"

#include "shared/session/wording.h"

namespace mcpstack::session {
namespace {

Receipt* receiptOf(ToolCall* call) {
  return call && call->result && call->result->receipt ? &*call->result->receipt : nullptr;
}

}  // namespace

bool beginUndo(Transcript& transcript, std::string_view callId) {
  ToolCall* call = transcript.findCall(callId);
  Receipt* receipt = receiptOf(call);
  if (!receipt || receipt->undo != UndoState::available) return false;
  receipt->undo = UndoState::working;
  receipt->error.reset();
  transcript.show(*call);
  return true;
}

bool endUndo(Transcript& transcript, const UndoAnswered& response) {
  const bool undone = response.status == 200;
  ToolCall* call = transcript.findCall(response.id);
  Receipt* receipt = receiptOf(call);
  if (!receipt) return undone;

  receipt->undo = undone ? UndoState::done : UndoState::available;
  if (!undone) {
    const Error error = errorFromResponse(response.status, response.body.value_or(""));
    receipt->error = describeError(error);
    receipt->error->title = "Not undone";
    // The target has changed, so asking again would change nothing.
    if (error.code == Code::conflict) receipt->undo.reset();
  }
  transcript.show(*call);
  return undone;
}

}  // namespace mcpstack::session
