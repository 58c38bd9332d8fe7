#pragma once

#include "native/models/model.h"

namespace mcpstack::planner::app {

// Takes one step for a customer's agent, from its tools, the app's context and the transcript alone.
models::Reply reply(const models::Prompt& prompt, const models::OnText& onText);

}  // namespace mcpstack::planner::app
