#include "shared/core/codec.h"

namespace mcpstack {

Json typeSchema(std::string_view type) {
  return Json::object({{"type", type}});
}

Json enumSchema(std::span<const std::string_view> names) {
  Json choices = Json::array();
  for (const std::string_view name : names) {
    choices.push(name);
  }
  return Json::object({{"type", "string"}, {"enum", std::move(choices)}});
}

Json arraySchema(Json items) {
  return Json::object({{"type", "array"}, {"items", std::move(items)}});
}

Json objectSchema(Json properties, Json required) {
  Json schema = Json::object({{"type", "object"}, {"properties", std::move(properties)}});
  if (required.size() > 0) schema.add("required", std::move(required));
  schema.add("additionalProperties", false);
  return schema;
}

}  // namespace mcpstack
