#pragma once

#include "native/operations/framework/operation.h"

// How operations map to REST, for the server, its OpenAPI document and the command line alike.
namespace mcpstack::operations {

inline constexpr std::string_view apiPrefix = "/api/v1";

int httpStatus(Code code);

// Returns the names in braces in the operation's path, in order.
std::vector<std::string_view> pathParameters(const Operation& operation);
// Returns whether the arguments that are not in the path go in a JSON body instead of the query.
bool takesBody(const Operation& operation);
// Returns whether this is the schema of a views::CsvFile.
bool givesCsv(JsonView outputSchema);

// Converts an argument that came as text to the type that its schema wants. Text that is not of that type
// stays text, so that validation reports it.
Json argumentFromText(JsonView schema, std::string_view text);

struct RestCall {
  const Operation* operation = nullptr;
  Json arguments;
};

// Finds the operation for a request, or nothing. `path` is what follows apiPrefix, still percent-encoded.
std::optional<RestCall> matchRestRoute(std::string_view method, std::string_view path);
// Adds the arguments of query and body to those from the path.
Result<> addRestArguments(RestCall& call, std::string_view query, std::string_view body);

}  // namespace mcpstack::operations
