#pragma once

#include "shared/session/transcript.h"

// Tracks the Undo of a write whose result has a receipt. The server decides whether it may still be undone.
namespace mcpstack::session {

// Marks a call's receipt as being undone. Returns false if the call has nothing to undo.
bool beginUndo(Transcript& transcript, std::string_view callId);

// Shows the server's response on the receipt. Returns true if the write was undone.
bool endUndo(Transcript& transcript, const UndoAnswered& response);

}  // namespace mcpstack::session
