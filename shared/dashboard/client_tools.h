#pragma once

#include <span>

#include "shared/core/json.h"

namespace mcpstack::dashboard {

// A client tool is one that a model calls and the browser runs.
struct ClientTool {
  std::string_view name;
  std::string_view description;
  Json parameters;
};

// Lists the operator's client tools. requestApproval is not among them, because only an interrupt opens it.
std::span<const ClientTool> clientTools();

// Checks a call against its schema, and its routes and page source against the tables. The server and the
// browser both do so.
Result<> checkClientCall(std::string_view name, JsonView arguments);

}  // namespace mcpstack::dashboard
