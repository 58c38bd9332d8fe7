#pragma once

#include "native/agent/transcript.h"

// Which links cannot carry a model's words to someone else.
namespace mcpstack::agent {

// A path on the site that shows the chat. It has no query, since that is what steers a redirect.
bool isPlainPath(std::string_view target);

// The text has the whole address, not just one that starts with it.
bool quotesAddress(std::string_view text, std::string_view address);

// The user or a tool gave the address, before the model had named its host in any call. A result that comes
// after such a call may only be an echo.
bool wasGivenToModel(const Transcript& transcript, std::string_view address);

}  // namespace mcpstack::agent
