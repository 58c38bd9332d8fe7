#pragma once

#include "shared/session/transcript.h"

// Undo of a write whose result has a receipt. The server decides whether it may still be undone.
namespace mcpstack::session {

// True if the request should go out.
bool beginUndo(Transcript& transcript, std::string_view callId);

// Takes the server's answer: {id, status, body}. True if the write was undone.
bool endUndo(Transcript& transcript, JsonView answer);

}  // namespace mcpstack::session
