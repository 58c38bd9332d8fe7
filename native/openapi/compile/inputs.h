#pragma once

#include "native/openapi/binding.h"
#include "native/openapi/compile/schema_converter.h"

namespace mcpstack::openapi {

// Collects the properties of an object schema.
class Arguments {
 public:
  [[nodiscard]] bool has(std::string_view name) const { return names_.contains(std::string(name)); }
  // Returns the name if it is unused, and otherwise the name with the suffix added.
  [[nodiscard]] std::string freeName(std::string name, std::string_view suffix) const;
  void add(std::string_view name, Json schema, bool required);
  // Returns the schema, which allows no other property so that a misspelt one is an error.
  Json takeSchema();

 private:
  std::unordered_set<std::string> names_;
  Json properties_ = Json::object();
  Json required_ = Json::array();
};

// One operation of the spec, with the binding and arguments that have been built for it so far.
struct ToolDraft {
  Document& document;
  SchemaConverter& schemas;
  JsonView operation;
  // The parameters of the operation and of its path, with references followed.
  std::vector<JsonView> parameters;
  Binding binding;
  Arguments arguments;
};

using HeaderNames = std::unordered_set<std::string>;

// Returns the headers, in lower case, that the spec's security schemes use. Stored credentials fill them.
HeaderNames credentialHeaders(Document& document);

// Reads the path template and the path, query, header and cookie parameters.
Result<> addParameters(ToolDraft& draft, std::string_view path, JsonView pathItem,
                       const HeaderNames& credentials);
// Adds the body's arguments. Call it after addParameters, whose arguments get first choice of names.
Result<> addBody(ToolDraft& draft);

// Reads `style` and `explode`, or Swagger's `collectionFormat`.
Parameter styledParameter(std::string_view name, Location location, JsonView declared, bool isSwagger);
// Returns the media types that a Swagger operation `consumes` or `produces`.
std::vector<std::string_view> swaggerMedia(const ToolDraft& draft, std::string_view keyword);

}  // namespace mcpstack::openapi
