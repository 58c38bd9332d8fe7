#pragma once

#include <string>

#include "shared/core/fields.h"

namespace mcpstack::views {

// The result of a write that has nothing to report but the id of what it changed.
struct Done {
  std::string id;
  JSON_FIELDS(id)
};

}  // namespace mcpstack::views
