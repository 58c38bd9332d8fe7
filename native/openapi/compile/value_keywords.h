#pragma once

#include "shared/core/json.h"

namespace mcpstack::openapi {

// Converts the keywords of a schema that hold no other schema (type, enum, bounds and so on) to JSON Schema
// 2020-12. A mistaken keyword is repaired if its meaning is clear, and otherwise left out.
Json valueKeywords(JsonView schema);

bool isNullable(JsonView schema);
// Whether the schema stands for raw bytes.
bool isBinary(JsonView schema);
// Whether the schema's `type` is, or includes, this one.
bool declaresType(JsonView schema, std::string_view type);

}  // namespace mcpstack::openapi
