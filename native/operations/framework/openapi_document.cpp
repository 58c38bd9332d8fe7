#include "native/operations/framework/openapi_document.h"

#include "native/base/version.h"
#include "native/operations/all_operations.h"
#include "native/operations/framework/arguments.h"
#include "native/operations/framework/rest.h"
#include "shared/core/text.h"

namespace mcpstack::operations {
namespace {

Json contentOf(std::string_view type, Json schema) {
  return Json::object({{type, Json::object({{"schema", std::move(schema)}})}});
}

Json describeResponses(const Operation& operation) {
  const Json output = operation.outputSchema();
  Json content =
      givesCsv(output) ? contentOf("text/csv", typeSchema("string")) : contentOf("application/json", output);
  const Json problem = Json::object({{"$ref", "#/components/schemas/Problem"}});
  return Json::object({{"200", Json::object({{"description", "Success"}, {"content", std::move(content)}})},
                       {"default", Json::object({{"description", "Failure"},
                                                 {"content", contentOf("application/json", problem)}})}});
}

Json describeOperation(const Operation& operation) {
  const auto inPath = pathParameters(operation);
  Json parameters = Json::array();
  Json bodyProperties = Json::object();
  Json bodyRequired = Json::array();
  for (const auto [name, schema] : operation.inputSchema["properties"].members()) {
    const bool required = isRequired(operation.inputSchema, name);
    const bool isPath = std::ranges::contains(inPath, name);
    if (isPath || !takesBody(operation)) {
      parameters.push(Json::object(
          {{"name", name}, {"in", isPath ? "path" : "query"}, {"required", required}, {"schema", schema}}));
    } else {
      bodyProperties.add(name, schema);
      if (required) bodyRequired.push(name);
    }
  }

  Json entry = Json::object({{"operationId", operation.spec.name}, {"summary", operation.spec.summary}});
  if (operation.spec.audience == Audience::anyone) entry.add("security", Json::array());
  if (!operation.spec.command.empty()) entry.add("x-command", operation.spec.command);
  if (parameters.size() > 0) entry.add("parameters", std::move(parameters));
  if (bodyProperties.size() > 0) {
    const bool required = bodyRequired.size() > 0;
    Json body =
        contentOf("application/json", objectSchema(std::move(bodyProperties), std::move(bodyRequired)));
    entry.add("requestBody", Json::object({{"required", required}, {"content", std::move(body)}}));
  }
  entry.add("responses", describeResponses(operation));
  return entry;
}

struct ProblemDetail : Error {
  JSON_FIELDS(code, message)
};

struct Problem {
  ProblemDetail error;
  JSON_FIELDS(error)
};

}  // namespace

Json describeRestApi() {
  Json paths = Json::object();
  for (const Operation& operation : allOperations()) {
    const std::string path = std::string(apiPrefix).append(operation.path());
    Json methods = paths[path];
    methods.add(lowercase(operation.method()), describeOperation(operation));
    paths.set(path, std::move(methods));
  }
  Json components = Json::literal(R"({"securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}}})");
  components.add("schemas", Json::object({{"Problem", schemaOf<Problem>()}}));
  return Json::object({{"openapi", "3.1.0"},
                       {"info", Json::object({{"title", "MCP Stack"}, {"version", productVersion()}})},
                       {"security", Json::literal(R"([{"bearer": []}])")},
                       {"paths", std::move(paths)},
                       {"components", std::move(components)}});
}

}  // namespace mcpstack::operations
