#include "shared/dashboard/argument_schema.h"

namespace mcpstack::dashboard {
namespace {

struct BoundKeywords {
  const char* min;
  const char* max;
};

BoundKeywords boundKeywordsFor(std::string_view type) {
  if (type == "string") return {"minLength", "maxLength"};
  if (type == "array") return {"minItems", "maxItems"};
  return {"minimum", "maximum"};
}

}  // namespace

void ObjectSchema::add(const std::string_view& name, Json schema, const Argument& argument, bool isOptional) {
  const BoundKeywords keywords = boundKeywordsFor(schema["type"].string());
  if (argument.min != 0) schema.add(keywords.min, argument.min);
  if (argument.max != 0) schema.add(keywords.max, argument.max);
  if (argument.description) schema.add("description", argument.description);
  properties_.add(name, std::move(schema));
  if (!isOptional && argument.presence == Presence::byType) required_.push(name);
}

}  // namespace mcpstack::dashboard
