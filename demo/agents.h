#pragma once

#include "demo/helpdesk/helpdesk.h"
#include "native/operations/framework/operation.h"

namespace mcpstack::demo {

// Adds Ticket Triage, which the sample helpdesk embeds, and Stock Checker. Their servers must exist.
void addAgents(store::Transaction& transaction, const operations::Services& services, Instant now);

// Points the servers and the embedded agent at the sample app's origin. `previous` is "" on the first start.
void pointAtSamples(store::Transaction& transaction, const operations::Services& services,
                    const std::string& previous, const std::string& origin);

ChatSettings chatSettings(const store::Sql& sql);

}  // namespace mcpstack::demo
