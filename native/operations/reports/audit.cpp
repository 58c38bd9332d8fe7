#include <format>

#include "native/operations/common/arguments.h"
#include "native/operations/common/permissions.h"
#include "native/operations/framework/csv_export.h"
#include "native/operations/framework/declare.h"
#include "native/operations/framework/paging.h"

namespace mcpstack::operations {
namespace {

Json cellsOf(const store::AuditEvent& event) {
  std::vector<std::string> changes;
  changes.reserve(event.changes.size());
  for (const PlannedChange& change : event.changes) {
    changes.push_back(std::format("{}: {} -> {}", change.label, change.before.value_or("(none)"),
                                  change.after.value_or("(none)")));
  }
  return Json::array({formatInstant(event.at), event.actor, nameOf(event.via), event.operation,
                      event.targetId, event.approvalId.value_or(""), event.summary, join(changes, "\n"),
                      event.targetName.value_or("")});
}

struct ListAuditEvents : Paged {
  static constexpr Spec spec{
      .name = "listAuditEvents",
      .command = "audit list",
      .route = "GET /audit-events",
      .summary = "Lists every write, newest first, with who made it and what it changed.",
      .permission = managesMembers,
      .audience = Audience::people};
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);
  ARGUMENT(std::optional<std::string>, resourceId, common::resourceId);
  ARGUMENT(std::optional<TimeRange>, range, common::range);
  ARGUMENT_LIST(organizationId, resourceId, range, limit, cursor);

  Result<views::Page<store::AuditEvent>> run(const Context& context) const {
    return history(range, context.now, [&](const store::Slice& slice) {
      return store::listAuditEvents(context.sql(), {context.organizationId, resourceId, true}, slice);
    });
  }
};

struct ExportAuditEvents {
  static constexpr Spec spec{.name = "exportAuditEvents",
                             .command = "audit export",
                             .route = "GET /audit-events/export",
                             .summary = "Gives the audit log as CSV.",
                             .permission = managesMembers,
                             .audience = Audience::people};
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);
  ARGUMENT(std::optional<std::string>, resourceId, common::resourceId);
  ARGUMENT(std::optional<TimeRange>, range, common::range);
  ARGUMENT_LIST(organizationId, resourceId, range);

  Result<views::CsvFile> run(const Context& context) const {
    CsvExport csv("audit-log.csv", "at,actor,via,operation,targetId,approvalId,summary,changes,targetName",
                  "Choose a shorter range or one resource, or read the whole log in pages with "
                  "`mcpstack audit list`.");
    const auto read = [&](const store::Slice& slice) {
      return store::listAuditEvents(context.sql(), {context.organizationId, resourceId, true}, slice);
    };
    // Reads are small, because one event may hold a long prompt twice.
    constexpr std::int64_t eventsPerRead = 100;
    TRY(csv.addHistory(range, context.now, eventsPerRead, read, cellsOf));
    return std::move(csv).finish();
  }
};

}  // namespace

void declareAuditOperations(std::vector<Operation>& operations) {
  declareAll<ListAuditEvents, ExportAuditEvents>(operations);
}

}  // namespace mcpstack::operations
