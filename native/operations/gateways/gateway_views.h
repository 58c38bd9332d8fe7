#pragma once

#include "native/operations/framework/operation.h"
#include "native/operations/views/gateways.h"

namespace mcpstack::operations {

// Fails with not_found if there is no such Gateway.
Result<store::Gateway> loadGateway(const Context& context, const std::string& id);

views::GatewayDetail describeGateway(const Context& context, const store::Gateway& gateway);

}  // namespace mcpstack::operations
