#pragma once

#include <memory>

#include "native/models/model.h"

namespace mcpstack::planner {

// The built-in model. It needs no key and no network, and keeps nothing between calls.
// Each kind of agent has rules of its own: operator/, support/ and app/. They share only common/.
std::unique_ptr<models::Model> makePlanner();

}  // namespace mcpstack::planner
