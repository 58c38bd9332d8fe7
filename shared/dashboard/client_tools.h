#pragma once

#include <span>

#include "shared/core/json.h"

namespace mcpstack::dashboard {

// An operation that the operator runs in the browser.
struct ClientTool {
  std::string_view name;
  std::string_view description;
  Json parameters;
};

// The six that a model may call. The seventh, requestApproval, is opened only by an interrupt.
std::span<const ClientTool> clientTools();

// Checks a call against its schema, and its routes and page source against the tables. The server and the
// browser both do so.
Result<> checkClientCall(std::string_view name, JsonView arguments);

}  // namespace mcpstack::dashboard
