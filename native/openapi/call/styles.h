#pragma once

#include "native/openapi/binding.h"
#include "shared/core/json.h"
#include "shared/core/text.h"

// The functions here write values in OpenAPI's parameter styles.
namespace mcpstack::openapi {

// Makes a name or a value safe for the place where it goes.
using Escape = std::string (*)(std::string_view);

std::string unescaped(std::string_view text);

// Writes the value as one piece of text, for a path or a header.
std::string styledText(const Parameter& parameter, JsonView value, Escape escape);
// Writes the value as names and values, for a query, cookies or a form.
QueryParameters styledPairs(const Parameter& parameter, JsonView value, Escape escape);

// Appends the value to a query string or a URL-encoded form.
void appendToQuery(std::string& query, const Parameter& parameter, JsonView value);
void appendPairs(std::string& text, const QueryParameters& pairs, std::string_view separator);

}  // namespace mcpstack::openapi
