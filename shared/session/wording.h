#pragma once

#include "shared/core/json.h"

// How the session words things for the person in front of it.
namespace mcpstack::session {

// "openApiUrl" and "open_api_url" both give "OpenAPI URL".
std::string labelFor(std::string_view name);

// A string as it is, nothing for null, and anything else as JSON.
std::string displayText(JsonView value);

// A tool's name as a label. The product's own prefix says nothing.
std::string stepLabel(std::string_view name);

// A plan with every member in place, whatever the server sent.
Json completePlan(JsonView plan);
// The changes of a call that has no plan: [{label, after}].
Json labelledArguments(JsonView arguments);

// Reads the body of a refused request. Status 0 means that no answer came.
Error errorFromResponse(std::int64_t status, std::string_view body);

// {code, title, message, tone}. The title tells a lack of permission from a plan's limit and from an outage.
// A limit has the tone of a warning; something broken is critical.
Json describeError(const Error& error, std::string_view upstream = "The upstream service");

}  // namespace mcpstack::session
