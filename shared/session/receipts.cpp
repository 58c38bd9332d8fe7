#include "shared/session/receipts.h"

#include "shared/session/wording.h"

namespace mcpstack::session {

bool beginUndo(Transcript& transcript, std::string_view callId) {
  ToolCall* call = transcript.findCall(callId);
  if (!call || !call->result || call->result->receipt["undo"].string() != "available") return false;
  call->result->receipt.set("undo", "working").take("error");
  transcript.show(*call);
  return true;
}

bool endUndo(Transcript& transcript, JsonView answer) {
  const std::int64_t status = answer["status"].integer();
  ToolCall* call = transcript.findCall(answer["id"].string());
  if (!call || !call->result) return status == 200;

  Json& receipt = call->result->receipt;
  receipt.set("undo", status == 200 ? "done" : "available");
  if (status != 200) {
    const Error error = errorFromResponse(status, answer["body"].string());
    receipt.set("error", describeError(error).set("title", "Not undone"));
    // The target has changed, so asking again would change nothing.
    if (error.code == Code::conflict) receipt.take("undo");
  }
  transcript.show(*call);
  return status == 200;
}

}  // namespace mcpstack::session
