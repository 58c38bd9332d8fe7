// Fills a data folder's request log through the store's own code: fill-logs DATABASE ORGANIZATION ROWS
#include <format>
#include <iostream>
#include <random>

#include "native/base/clock.h"
#include "native/store/engine/database.h"
#include "native/store/tables/request_logs.h"
#include "native/store/tables/server_tools.h"
#include "native/store/tables/servers.h"

namespace mcpstack::store {
namespace {

constexpr std::chrono::milliseconds span = std::chrono::days(29);
constexpr std::size_t batchRows = 100'000;
constexpr unsigned callers = 100;
constexpr unsigned callsPerError = 50;

// A call of each tool of the organization's own servers.
std::vector<RequestLog> possibleCalls(const Sql& sql, const std::string& organizationId) {
  std::vector<RequestLog> calls;
  for (const Server& server : listServers(sql, organizationId)) {
    for (const ToolSummary& tool : listToolSummaries(sql, server.id)) {
      calls.push_back({.organizationId = organizationId,
                       .serverId = server.id,
                       .serverName = server.name,
                       .gatewayId = server.gatewayId,
                       .revision = server.revision,
                       .tool = tool.name,
                       .statusCode = 200});
    }
  }
  return calls;
}

void fill(Database& database, const std::string& organizationId, std::int64_t rows) {
  const std::vector<RequestLog> calls = possibleCalls(database.read(), organizationId);
  const Instant start = systemTime() - span;
  std::minstd_rand random(static_cast<unsigned>(rows));
  std::lognormal_distribution<double> latency(4, 1);

  std::vector<RequestLog> batch;
  for (std::int64_t row = 1; row <= rows; ++row) {
    RequestLog& log = batch.emplace_back(calls[random() % calls.size()]);
    log.at = start + span * row / rows;
    log.requestId = std::format("req_{:016x}", row);
    log.caller = std::format("user{}@example.test", random() % callers);
    log.durationMs = latency(random);
    if (random() % callsPerError == 0) {
      log.status = RequestStatus::error;
      log.statusCode = 503;
      log.stage = Stage::upstream;
      log.fault = true;
      log.error = "upstream_failed: The upstream answered 503.";
    }
    if (batch.size() < batchRows && row < rows) continue;
    database.write([&](Transaction& transaction) { addRequestLogs(transaction, batch); });
    batch.clear();
  }
}

}  // namespace
}  // namespace mcpstack::store

int main(int count, char** arguments) try {
  if (count != 4) throw std::invalid_argument("Usage: fill-logs DATABASE ORGANIZATION ROWS");
  mcpstack::store::Database database(arguments[1]);
  mcpstack::store::fill(database, arguments[2], std::stoll(arguments[3]));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
