#pragma once

#include "native/operations/framework/operation.h"

// How operations map to REST, for the server, its description and the command line alike.
namespace mcpstack::operations {

inline constexpr std::string_view apiPrefix = "/api/v1";

int httpStatus(Code code);

// The names in braces in the operation's path, in order.
std::vector<std::string_view> pathParameters(const Operation& operation);
// Whether the other arguments go in a JSON body, and not in the query.
bool takesBody(const Operation& operation);
// Whether its output is a views::CsvFile.
bool givesCsv(JsonView outputSchema);

// Reads an argument that came as text as the type that its schema wants. Text that is not of that type
// stays text, for validation to name.
Json argumentFromText(JsonView schema, std::string_view text);

struct RestCall {
  const Operation* operation = nullptr;
  Json arguments;
};

// `path` follows the prefix, and is still percent-encoded. Gives nothing if no operation has this route.
std::optional<RestCall> matchRestRoute(std::string_view method, std::string_view path);
// Adds the arguments of query and body to those from the path.
Result<> addRestArguments(RestCall& call, std::string_view query, std::string_view body);

// OpenAPI 3.1.
Json describeRestApi();

}  // namespace mcpstack::operations
