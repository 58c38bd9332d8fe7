#pragma once

#include "shared/core/json.h"

namespace mcpstack {

// Checks tool arguments against a JSON Schema, and names the first one that is wrong.
//
// It enforces type, enum, const, required, properties, additionalProperties, items, bounds on numbers,
// lengths and counts, allOf, anyOf, and $ref within the schema. oneOf counts as anyOf, because real
// APIs declare overlapping branches. Other keywords, such as pattern and format, are left to the tool.
// A repeated key is refused at any depth. The work is bounded by the size of the arguments, whatever the
// schema.
Result<> validate(JsonView schema, JsonView arguments);

}  // namespace mcpstack
