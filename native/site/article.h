#pragma once

#include "native/docs/collection.h"

namespace mcpstack::site {

// Renders a page's text as HTML, under one h1. Links lead only to pages, web addresses and mail, and images
// come only from the collection.
std::string renderArticle(const docs::Collection& collection, const docs::Page& page);

}  // namespace mcpstack::site
