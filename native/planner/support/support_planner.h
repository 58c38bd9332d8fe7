#pragma once

#include "native/models/model.h"

namespace mcpstack::planner::support {

// Takes one step for the support widget's agent, which answers from whatever docs its tools give it.
models::Reply reply(const models::Prompt& prompt, const models::OnText& onText);

}  // namespace mcpstack::planner::support
