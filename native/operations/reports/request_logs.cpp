#include "native/operations/common/arguments.h"
#include "native/operations/common/resources.h"
#include "native/operations/framework/csv_export.h"
#include "native/operations/framework/declare.h"
#include "native/operations/framework/paging.h"

// The request log across servers. Each read flushes the log first, so it shows a call just made.
namespace mcpstack::operations {
namespace {

using RequestLogs = std::vector<store::RequestLog>;

// Merges the logs of the organization's own servers, newest first.
RequestLogs logsOfAllServers(const Context& context, std::optional<store::RequestStatus> status,
                             store::Slice slice) {
  const store::Sql sql = context.sql();
  RequestLogs merged;
  for (const store::Server& server : store::listServers(sql, context.organizationId)) {
    if (!server.organizationId) continue;
    const store::RequestFilter filter{
        .organizationId = context.organizationId, .serverId = server.id, .status = status};
    const auto earlier = std::ssize(merged);
    std::ranges::move(store::listRequestLogs(sql, filter, slice), std::back_inserter(merged));
    std::ranges::inplace_merge(merged, merged.begin() + earlier, std::greater(),
                               [](const auto& log) { return std::pair(log.at, log.id); });
    if (std::ssize(merged) < slice.limit) continue;
    // The page is full, so only newer rows can still get into it.
    merged.resize(static_cast<std::size_t>(slice.limit));
    slice.since = merged.back().at;
  }
  return merged;
}

struct ListRequestLogs : Paged {
  static constexpr Spec spec{
      .name = "listRequestLogs",
      .command = "dashboard logs",
      .route = "GET /logs",
      .summary = "Lists the tool calls to all of the organization's own servers, newest first.",
      .permission = Permission{ObjectType::organization, Relation::viewer},
      .audience = Audience::people};
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);
  ARGUMENT(std::optional<store::RequestStatus>, status, common::status);
  ARGUMENT(std::optional<TimeRange>, range, common::range);
  ARGUMENT_LIST(organizationId, status, range, limit, cursor);

  Result<views::Page<store::RequestLog>> run(const Context& context) const {
    context.services.logger.flush();
    return history(range, context.now,
                   [&](const store::Slice& slice) { return logsOfAllServers(context, status, slice); });
  }
};

struct ExportRequestLogs {
  static constexpr Spec spec{
      .name = "exportRequestLogs",
      .command = "dashboard export-logs",
      .route = "GET /logs/export",
      .summary = "Gives the request log as CSV: of all servers, of one, or of one Gateway.",
      .permission = Permission{ObjectType::organization, Relation::viewer},
      .audience = Audience::people};
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);
  ARGUMENT(std::optional<std::string>, serverId, common::serverId);
  ARGUMENT(std::optional<std::string>, gatewayId, common::gatewayId);
  ARGUMENT(std::optional<store::RequestStatus>, status, common::status);
  ARGUMENT(std::optional<TimeRange>, range, common::range);
  ARGUMENT_LIST(organizationId, serverId, gatewayId, status, range);

  Result<views::CsvFile> run(const Context& context) const {
    if (serverId && gatewayId) return invalid("Give serverId or gatewayId, not both.");
    TRY(checkFilter(context, ObjectType::server, serverId));
    TRY(checkFilter(context, ObjectType::gateway, gatewayId));
    context.services.logger.flush();

    const auto read = [&](const store::Slice& slice) {
      if (!serverId && !gatewayId) return logsOfAllServers(context, status, slice);
      return store::listRequestLogs(context.sql(), {context.organizationId, serverId, gatewayId, status},
                                    slice);
    };
    CsvExport csv("requests.csv",
                  "at,server,serverId,tool,caller,via,status,statusCode,durationMs,stage,error,requestId",
                  "Choose a shorter range, a status or one server, or read the whole log in pages with "
                  "`mcpstack dashboard logs`.");
    // Each read queries every server, so a few large reads are cheaper than many small ones.
    constexpr std::int64_t logsPerRead = 5000;
    TRY(csv.addHistory(range, context.now, logsPerRead, read, [](const store::RequestLog& log) {
      return Json::array({formatInstant(log.at), log.serverName, log.serverId, log.tool, log.caller,
                          nameOf(log.via), nameOf(log.status), toJson(log.statusCode), log.durationMs,
                          toJson(log.stage), toJson(log.error), log.requestId});
    }));
    return std::move(csv).finish();
  }
};

}  // namespace

void declareRequestLogOperations(std::vector<Operation>& operations) {
  declareAll<ListRequestLogs, ExportRequestLogs>(operations);
}

}  // namespace mcpstack::operations
