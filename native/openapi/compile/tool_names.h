#pragma once

#include <string>
#include <vector>

namespace mcpstack::openapi {

struct OperationIdentity {
  // The operationId, which is empty if the spec gives none.
  std::string id;
  std::string method;
  std::string path;
};

// Returns a distinct tool name for each operation. Names do not depend on the operations' order, so that
// reordering a spec cannot hand one tool's settings to another operation.
std::vector<std::string> toolNames(const std::vector<OperationIdentity>& operations);

// Returns the key in `$defs` for the schema at a JSON pointer.
std::string definitionName(std::string_view pointer);

}  // namespace mcpstack::openapi
