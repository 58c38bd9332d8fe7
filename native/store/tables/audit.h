#pragma once

#include "native/store/engine/sql.h"
#include "native/store/tables/paging.h"
#include "shared/agui/plan.h"

namespace mcpstack::store {

// How a call reached the server.
NAMED_ENUM(Via, rest, mcp, agent)

struct AuditEvent {
  std::optional<std::int64_t> id;
  Instant at;
  std::string organizationId;
  std::string actor;
  Via via = Via::rest;
  std::string operation;
  std::string targetId;
  // As it was just after the write, or just before a deletion.
  std::optional<std::string> targetName;
  std::optional<std::string> approvalId;
  // About members, keys or plans, and so for administrators' eyes only.
  bool restricted = false;
  std::string summary;
  std::vector<PlannedChange> changes;
  JSON_FIELDS(id, at, organizationId, actor, via, operation, targetId, targetName, approvalId, restricted,
              summary, changes)
};

struct AuditFilter {
  std::string organizationId;
  std::optional<std::string> targetId;
  bool includeRestricted = false;
};

// Names the target, if it exists. Gives the event's id.
std::int64_t addAuditEvent(Transaction& transaction, AuditEvent event);
std::vector<AuditEvent> listAuditEvents(const Sql& sql, const AuditFilter& filter, const Slice& slice);

}  // namespace mcpstack::store
