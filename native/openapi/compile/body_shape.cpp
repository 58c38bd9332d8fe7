#include "native/openapi/compile/body_shape.h"

#include "native/openapi/compile/value_keywords.h"
#include "native/openapi/syntax.h"
#include "shared/core/codec.h"
#include "shared/core/text.h"

namespace mcpstack::openapi {
namespace {

bool isPlainObject(JsonView part) {
  const JsonView others = part["additionalProperties"];
  return (!part["type"].exists() || declaresType(part, "object")) && !part["oneOf"].exists() &&
         !part["anyOf"].exists() && !part["patternProperties"].exists() && !others.isObject() &&
         !isTrue(others);
}

}  // namespace

Result<BodyShape> shapeOf(Document& document, SchemaConverter& schemas, JsonView schema, bool alternatives) {
  BodyShape shape;
  std::unordered_map<std::string_view, std::size_t> positions;
  const auto fieldNamed = [&](std::string_view name) -> BodyField& {
    const auto [position, isNew] = positions.try_emplace(name, shape.fields.size());
    if (isNew) shape.fields.push_back({name});
    return shape.fields[position->second];
  };

  const std::vector<JsonView> parts = TRY(document.partsOf(schema, alternatives));
  for (const JsonView part : parts) {
    TRY(document.spend(part["properties"].size() + part["required"].size()));
    shape.isPlain = shape.isPlain && isPlainObject(part);
    for (const auto [name, property] : part["properties"].members()) {
      fieldNamed(name).schemas.push_back(property);
    }
  }
  // An object that names no properties accepts any.
  if (shape.fields.empty()) shape.isPlain = false;

  for (const JsonView part : parts) {
    for (const JsonView name : part["required"].items()) {
      if (!name.isString()) continue;
      // A required name that is declared nowhere is often a mistake, so it is allowed but not demanded.
      BodyField& field = fieldNamed(name.string());
      field.required = !field.schemas.empty();
    }
  }
  std::erase_if(shape.fields, [&](const BodyField& field) {
    return std::ranges::any_of(field.schemas, [&](JsonView each) { return schemas.isResponseOnly(each); });
  });
  return shape;
}

Result<FileUse> fileUseOf(Document& document, JsonView schema) {
  FileUse use;
  for (const JsonView part : TRY(document.partsOf(schema, true))) {
    const bool isList = declaresType(part, "array");
    use.single = use.single || (isBinary(part) && !isList);
    use.list = use.list || (isList && (isBinary(part) || isBinary(TRY(document.follow(part["items"])))));
  }
  return use;
}

Json fileSchema(FileUse use, std::string_view description) {
  Json schema = Json::literal(R"({
    "type": ["string", "object"], "contentEncoding": "base64", "additionalProperties": false,
    "properties": {"base64": {"type": "string"}, "text": {"type": "string"},
                   "filename": {"type": "string"}, "contentType": {"type": "string"}}})");
  if (use.list) {
    Json list = arraySchema(schema);
    schema = use.single ? Json::object({{"anyOf", Json::array({schema, list})}}) : std::move(list);
  }
  const std::string help = " A file is a base64 string, or an object with either base64 or text.";
  schema.add("description", trim(std::string(description) + help));
  return schema;
}

}  // namespace mcpstack::openapi
