#pragma once

#include "native/docs/collection.h"

namespace mcpstack::site {

// Renders the sidebar. Inner groups are closed unless they hold `current`, which may be null.
std::string renderSidebar(const docs::Collection& collection, const docs::Page* current);
// Renders the list of a page's headings, under "On this page".
std::string renderOutline(const docs::Page& page);
// Renders the links to the previous and the next page.
std::string renderPreviousAndNext(const docs::Collection& collection, const docs::Page& page);
// Returns the first page in sidebar order, or null if there is none.
const docs::Page* firstPageOf(std::span<const docs::NavItem> items);

}  // namespace mcpstack::site
