#pragma once

#include <string>
#include <string_view>

// Proxies and web frameworks report errors as HTML pages, whose markup helps nobody in a message.
namespace mcpstack {

// Whether the text starts as an HTML page or a part of one. Other XML does not count.
bool looksLikeHtml(std::string_view text);

// Gives the words of an HTML page on one line, with any words that introduce it. Other text stays as it is.
std::string withoutMarkup(std::string_view text);

}  // namespace mcpstack
