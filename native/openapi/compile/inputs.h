#pragma once

#include "native/openapi/binding.h"
#include "native/openapi/compile/schema_converter.h"

namespace mcpstack::openapi {

// The properties of an object schema, as they are gathered.
class Arguments {
 public:
  [[nodiscard]] bool has(std::string_view name) const { return names_.contains(std::string(name)); }
  // The name itself if it is free, and otherwise with the suffix.
  [[nodiscard]] std::string freeName(std::string name, std::string_view suffix) const;
  void add(std::string_view name, Json schema, bool required);
  // Allows no other property, so that a misspelt one is an error.
  Json takeSchema();

 private:
  std::unordered_set<std::string> names_;
  Json properties_ = Json::object();
  Json required_ = Json::array();
};

// One operation of the spec, and what has been made of it so far.
struct Draft {
  Document& document;
  SchemaConverter& schemas;
  JsonView operation;
  // The operation's and its path's, with references followed.
  std::vector<JsonView> parameters;
  Binding binding;
  Arguments arguments;
};

using HeaderNames = std::unordered_set<std::string>;

// The headers, in lower case, that the spec's security schemes use. Stored credentials fill them.
HeaderNames credentialHeaders(Document& document);

// Reads the path template and the path, query, header and cookie parameters.
Result<> addParameters(Draft& draft, std::string_view path, JsonView pathItem,
                       const HeaderNames& credentials);
// Call after addParameters, whose arguments have the first claim to a name.
Result<> addBody(Draft& draft);

// Reads `style` and `explode`, or Swagger's `collectionFormat`.
Parameter styledParameter(std::string_view name, Location location, JsonView declared, bool isSwagger);
// The media types that a Swagger operation `consumes` or `produces`.
std::vector<std::string_view> swaggerMedia(const Draft& draft, std::string_view keyword);

}  // namespace mcpstack::openapi
