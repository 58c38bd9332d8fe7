#pragma once

#include "native/models/model.h"

namespace mcpstack::planner {

// Takes one step for the dashboard's operator.
models::Reply replyAsOperator(const models::Prompt& prompt, const models::OnText& onText);

}  // namespace mcpstack::planner
