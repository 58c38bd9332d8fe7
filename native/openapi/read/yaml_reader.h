#pragma once

#include "shared/core/json.h"

namespace mcpstack::openapi {

// Reads one YAML document with the scalars of YAML 1.2's core schema, so `no` and `on` are strings. Keys
// keep their spelling. Aliases and merge keys are expanded, within limits. An empty text gives null.
Result<Json> parseYaml(std::string_view text);

}  // namespace mcpstack::openapi
