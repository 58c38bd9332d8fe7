#include "native/operations/framework/arguments.h"

#include <algorithm>

namespace mcpstack::operations {

Json Argument::schema() const {
  Json schema = typeSchema();
  const bool isFreeForm = schema.size() == 0;
  schema.add("description", spec.description);
  // A field of type Json has no schema of its own, and takes any object.
  if (isFreeForm) schema.add("type", "object").add("additionalProperties", true);

  const auto addLimit = [&](std::string_view keyword, std::optional<std::int64_t> limit) {
    if (limit) schema.add(keyword, *limit);
  };
  addLimit("minLength", spec.minLength);
  addLimit("maxLength", spec.maxLength);
  addLimit("minimum", spec.minimum);
  addLimit("maximum", spec.maximum);
  addLimit("minItems", spec.minItems);
  addLimit("maxItems", spec.maxItems);
  if (spec.secret) schema.add("writeOnly", true);
  if (spec.peopleOnly) schema.add("x-people", true);
  return schema;
}

Json schemaOfArguments(std::initializer_list<const Argument*> arguments) {
  Json properties = Json::object();
  Json required = Json::array();
  for (const Argument* argument : arguments) {
    properties.add(argument->name, argument->schema());
    if (argument->required) required.push(argument->name);
  }
  return objectSchema(std::move(properties), std::move(required));
}

Json toolArguments(JsonView schema) {
  Json properties = Json::object();
  for (const auto [name, property] : schema["properties"].members()) {
    if (!property["writeOnly"].boolean() && !property["x-people"].boolean()) properties.add(name, property);
  }
  return std::move(Json(schema).set("properties", std::move(properties)));
}

bool isRequired(JsonView objectSchema, std::string_view name) {
  return std::ranges::any_of(objectSchema["required"].items(),
                             [&](JsonView each) { return each.string() == name; });
}

}  // namespace mcpstack::operations
