#pragma once

#include "native/agent/run/transcript.h"

// These functions tell where an address came from. Profiles use them to allow only links that cannot leak a
// model's words to a third party.
namespace mcpstack::agent {

// Whether the target is a path on the site that shows the chat. A query is refused, since it could steer a
// redirect.
bool isPlainPath(std::string_view target);

// Whether the text contains exactly this address, and not only a longer one that starts with it.
bool quotesAddress(std::string_view text, std::string_view address);

// Returns the "https://host" part of a web address, or "" if it is not a web address.
std::string_view siteOf(std::string_view address);

// Whether the text contains a parent of the address, as "https://host/a" is a parent of "https://host/a/b".
bool quotesParentOf(std::string_view text, std::string_view address);

// Whether the address could end up elsewhere than its start suggests: it climbs with "..", or carries another
// address for a redirect to follow.
bool mayRedirect(std::string_view address);

bool appearsInUserMessage(const Transcript& transcript, std::string_view address);

// Whether a tool result contained the address before the model had named its host in any call. A result that
// comes after such a call may only echo the model.
bool appearsInToolResult(const Transcript& transcript, std::string_view address);

}  // namespace mcpstack::agent
