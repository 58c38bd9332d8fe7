#pragma once

#include "native/docs/collection.h"

// HTML for the ways around the docs.
namespace mcpstack::site {

// The sidebar. Inner groups are closed unless they hold `current`, which may be null.
std::string renderContents(const docs::Collection& collection, const docs::Page* current);
// "On this page"
std::string renderOutline(const docs::Page& page);
// The pages before and after.
std::string renderNeighbours(const docs::Collection& collection, const docs::Page& page);
// Null if there are no pages.
const docs::Page* firstPageOf(std::span<const docs::Topic> topics);

}  // namespace mcpstack::site
