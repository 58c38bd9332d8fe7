#pragma once

#include <string>
#include <vector>

namespace mcpstack::openapi {

struct OperationIdentity {
  // Empty when the spec gives none.
  std::string id;
  std::string method;
  std::string path;
};

// A distinct tool name for each operation. Names do not depend on the operations' order, so that reordering
// a spec cannot hand one tool's settings to another operation.
std::vector<std::string> toolNames(const std::vector<OperationIdentity>& operations);

// The key in `$defs` for the schema at a pointer.
std::string definitionName(std::string_view pointer);

}  // namespace mcpstack::openapi
