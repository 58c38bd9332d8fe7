#pragma once

#include "native/gateway/arguments/argument_names.h"
#include "shared/core/json.h"

namespace mcpstack::gateway {

// A tool's input schema as clients and models see it: with aliases for the top-level arguments that need one.
// It is derived from the stored schema at each use, so nothing that is stored holds an alias.
class ListedSchema {
 public:
  explicit ListedSchema(std::string_view ownSchema);

  [[nodiscard]] bool hasAliases() const { return !aliases_.empty(); }
  [[nodiscard]] JsonView json() const { return schema_; }

  // Checks a call's arguments, and gives them the names that the upstream knows. An argument may come under
  // that name already, since a tool's description is likely to mention it.
  [[nodiscard]] Result<Json> upstreamArguments(JsonView arguments) const;

 private:
  Json schema_;
  Aliases aliases_;
};

}  // namespace mcpstack::gateway
