#include <format>

#include "native/operations/declare.h"
#include "native/operations/members.h"
#include "native/operations/paging.h"
#include "native/operations/views/download.h"
#include "native/store/traffic.h"

namespace mcpstack::operations {
namespace {

// The apostrophe keeps a spreadsheet from running the cell as a formula.
std::string csvCell(std::string_view text) {
  const bool looksLikeFormula = text.find_first_of("=+-@\t\r") == 0;
  return std::format("\"{}{}\"", looksLikeFormula ? "'" : "", replaceAll(text, "\"", "\"\""));
}

std::string csvRow(const store::AuditEvent& event) {
  std::vector<std::string> changes;
  changes.reserve(event.changes.size());
  for (const PlannedChange& change : event.changes) {
    changes.push_back(std::format("{}: {} -> {}", change.label, change.before.value_or("(none)"),
                                  change.after.value_or("(none)")));
  }
  const std::array<std::string, 8> cells{
      formatInstant(event.at), event.actor,        std::string(nameOf(event.via)),
      event.operation,         event.targetId,     event.approvalId.value_or(""),
      event.summary,           join(changes, "\n")};
  return join(cells | std::views::transform(csvCell), ",") + "\r\n";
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
    store::Slice all{.limit = std::numeric_limits<std::int64_t>::max()};
    if (range) all.since = store::Window::of(*range, context.now).start;
    views::CsvFile file{"audit-log.csv", "at,actor,via,operation,targetId,approvalId,summary,changes\r\n"};
    for (const auto& event :
         store::listAuditEvents(context.sql(), {context.organizationId, resourceId, true}, all)) {
      file.csv += csvRow(event);
    }
    return file;
  }
};

}  // namespace

void declareAuditOperations(std::vector<Operation>& operations) {
  declareAll<ListAuditEvents, ExportAuditEvents>(operations);
}

}  // namespace mcpstack::operations
