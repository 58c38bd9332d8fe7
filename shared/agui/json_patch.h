#pragma once

#include <optional>

#include "shared/core/json.h"

namespace mcpstack::agui {

// Applies an RFC 6902 patch as a whole, or returns nothing if any part does not apply. As AG-UI asks, an
// operation of an unknown kind is skipped. The document cannot outgrow what one event could carry.
std::optional<Json> applyPatch(Json document, JsonView patch);

}  // namespace mcpstack::agui
