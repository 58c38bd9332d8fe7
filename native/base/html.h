#pragma once

#include <string>
#include <string_view>

// Proxies and web frameworks report errors as HTML pages, whose markup helps nobody in a message.
namespace mcpstack {

// Whether the text starts as an HTML page or a part of one. Other XML does not count.
bool looksLikeHtml(std::string_view text);

// Returns an HTML page's text on one line, with any text before the page. Text that is not HTML is unchanged.
std::string withoutMarkup(std::string_view text);

}  // namespace mcpstack
