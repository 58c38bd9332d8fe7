#pragma once

#include "native/agent/run/transcript.h"

// Which links cannot carry a model's words to someone else.
namespace mcpstack::agent {

// A path on the site that shows the chat. It has no query, since that is what steers a redirect.
bool isPlainPath(std::string_view target);

// The text has the whole address, not just one that starts with it.
bool quotesAddress(std::string_view text, std::string_view address);

// "https://host" of a web address, and "" of any other.
std::string_view siteOf(std::string_view address);

// The text has a web address that this one lies under, as "https://host/a/b" lies under "https://host/a".
bool quotesParentOf(std::string_view text, std::string_view address);

// It could end up elsewhere than its start suggests: it climbs with "..", or carries another address for a
// redirect to follow.
bool mayLeadAway(std::string_view address);

bool userWrote(const Transcript& transcript, std::string_view address);

// A tool gave the address before the model had named its host in any call. A result that comes after such a
// call may only be an echo.
bool toolGave(const Transcript& transcript, std::string_view address);

}  // namespace mcpstack::agent
