#include <format>

#include "native/operations/declare.h"
#include "native/operations/members.h"
#include "native/operations/paging.h"
#include "native/operations/views/download.h"
#include "native/store/traffic.h"
#include "shared/core/csv.h"

namespace mcpstack::operations {
namespace {

// An export is held in memory until it is sent.
constexpr std::size_t maxExportMebibytes = 32;
constexpr std::int64_t eventsPerRead = 100;

Json cellsOf(const store::AuditEvent& event) {
  std::vector<std::string> changes;
  changes.reserve(event.changes.size());
  for (const PlannedChange& change : event.changes) {
    changes.push_back(std::format("{}: {} -> {}", change.label, change.before.value_or("(none)"),
                                  change.after.value_or("(none)")));
  }
  return Json::array({formatInstant(event.at), event.actor, nameOf(event.via), event.operation,
                      event.targetId, event.approvalId.value_or(""), event.summary, join(changes, "\n")});
}

std::unexpected<Error> exportTooLarge() {
  return fail(
      Code::too_large,
      std::format("An export may have at most {} MiB. Choose a shorter range or one resource, or read "
                  "the whole log in pages with `mcpstack audit list`.",
                  maxExportMebibytes));
}

struct ListAuditEvents : Paged {
  static constexpr Spec spec{
      .name = "listAuditEvents",
      .command = "audit list",
      .route = "GET /audit-events",
      .summary = "Lists every write, newest first, with who made it and what it changed.",
      .need = managesMembers,
      .audience = Audience::people};
  std::optional<std::string> organizationId;
  std::optional<std::string> resourceId;
  std::optional<TimeRange> range;
  JSON_FIELDS(organizationId, resourceId, range, limit, cursor)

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
                             .need = managesMembers,
                             .audience = Audience::people};
  std::optional<std::string> organizationId;
  std::optional<std::string> resourceId;
  std::optional<TimeRange> range;
  JSON_FIELDS(organizationId, resourceId, range)

  Result<views::CsvFile> run(const Context& context) const {
    store::Slice slice{.limit = eventsPerRead};
    if (range) slice.since = store::Window::of(*range, context.now).start;
    views::CsvFile file{"audit-log.csv", "at,actor,via,operation,targetId,approvalId,summary,changes\r\n"};
    const store::Sql sql = context.sql();
    while (true) {
      const auto events = store::listAuditEvents(sql, {context.organizationId, resourceId, true}, slice);
      if (events.empty()) return file;
      for (const store::AuditEvent& event : events) {
        file.csv += csvRow(cellsOf(event));
        if (file.csv.size() > maxExportMebibytes << 20) return exportTooLarge();
      }
      slice.after = {events.back().at, events.back().id.value()};
    }
  }
};

}  // namespace

void declareAuditOperations(std::vector<Operation>& operations) {
  declareAll<ListAuditEvents, ExportAuditEvents>(operations);
}

}  // namespace mcpstack::operations
