#include "demo/history.h"

#include <cmath>
#include <format>
#include <numbers>
#include <random>

#include "demo/conversations.h"
#include "native/base/crypto.h"
#include "native/operations/common/money.h"
#include "native/store/tables/request_logs.h"
#include "native/store/tables/servers.h"
#include "native/store/tables/usage.h"

namespace mcpstack::demo {
namespace {

using namespace std::chrono_literals;
using std::chrono::days;
using store::Transaction;

class Random {
 public:
  double fraction() { return std::uniform_real_distribution<>()(engine_); }
  double around(double median) { return std::lognormal_distribution<>(std::log(median), 0.4)(engine_); }

  // Picks at random, favoring the first choices.
  template <class Choices>
  const auto& pick(const Choices& choices) {
    return choices[static_cast<std::size_t>(std::pow(fraction(), 1.6) * static_cast<double>(choices.size()))];
  }

  Instant between(Instant start, Instant end) {
    return start + std::chrono::floor<std::chrono::milliseconds>((end - start) * fraction());
  }

 private:
  std::mt19937 engine_{2024};
};

struct TrafficPattern {
  std::string serverId;
  double callsPerHour;
  double medianMs;
  std::vector<std::string> tools;
  std::vector<std::string> callers;
};

// Scales traffic by the time of day, with its peak in the European afternoon.
double daytimeFactor(Instant at) {
  const double dayShare =
      std::chrono::duration<double, days::period>(at - std::chrono::floor<days>(at)).count();
  return 1 + 0.55 * std::cos(2 * std::numbers::pi * (dayShare - 0.58));
}

void markFailed(store::RequestLog& log, int statusCode, const std::string& reply) {
  log.status = store::RequestStatus::error;
  log.statusCode = statusCode;
  log.stage = Stage::upstream;
  log.fault = statusCode >= 500;
  log.error = std::format("upstream_failed: The upstream answered HTTP {}: {}", statusCode, reply);
}

void addTraffic(std::vector<store::RequestLog>& logs, const store::Server& server,
                const TrafficPattern& pattern, Instant now, Random& random) {
  const Instant inventoryOutage = now - 7h;
  int stockLookups = 0;
  for (Instant at = now - days(30); at < now;) {
    store::RequestLog log{.at = at,
                          .requestId = newId("req"),
                          .organizationId = server.organizationId.value(),
                          .serverId = server.id,
                          .serverName = server.name,
                          .gatewayId = server.gatewayId,
                          .revision = server.revision,
                          .tool = random.pick(pattern.tools),
                          .caller = random.pick(pattern.callers),
                          .durationMs = std::round(random.around(pattern.medianMs) * 10) / 10};
    if (server.kind == store::ServerKind::generated) log.statusCode = 200;

    // Clients retry during the outage, so there are more calls too.
    const bool inOutage = server.id == "srv_inventory" && at > inventoryOutage;
    if (inOutage && log.tool == "getStockLevel") {
      log.durationMs += 550;
      if (++stockLookups % 3 == 0) markFailed(log, 503, "The stock service is overloaded.");
    } else if (log.tool == "getTicket" && random.fraction() < 0.02) {
      markFailed(log, 404, R"(Nothing has the id "T-99".)");
    }
    logs.push_back(std::move(log));

    const double perHour = inOutage ? 45 : pattern.callsPerHour * daytimeFactor(at);
    at += std::chrono::floor<std::chrono::milliseconds>(1h * (0.4 + 1.2 * random.fraction()) / perHour);
  }
}

void addRequests(Transaction& transaction, Instant now, Random& random) {
  const std::vector<std::string> team{"developer@acme.test", "owner@acme.test", "viewer@acme.test"};
  const std::vector<std::string> builders(team.begin(), team.begin() + 2);
  const std::array<TrafficPattern, 5> patterns{{
      {"srv_helpdesk",
       9,
       38,
       {"getTicket", "listTickets", "addTicketNote", "updateTicket", "createTicket"},
       builders},
      {"srv_inventory", 3, 70, {"getStockLevel", "listProducts", "listWarehouses"}, team},
      {"srv_payments", 0.8, 110, {"listInvoices", "getInvoice"}, builders},
      {"srv_weather", 1.2, 150, {"getForecast", "getCurrentWeather"}, team},
      {"srv_crm", 0.6, 55, {"listAccounts"}, {"owner@globex.test"}},
  }};
  std::vector<store::RequestLog> logs;
  for (const TrafficPattern& pattern : patterns) {
    addTraffic(logs, store::findServer(transaction, pattern.serverId).value(), pattern, now, random);
  }
  std::ranges::stable_sort(logs, {}, &store::RequestLog::at);
  store::addRequestLogs(transaction, logs);
}

struct Spender {
  std::string agentId;
  std::string user;
  double dollars;
};

// Spreads exactly the spender's dollars over the time from `start` to `end`.
void addSpend(Transaction& transaction, const Spender& spender, Instant start, Instant end, Random& random) {
  const std::string userId = spender.user == "anonymous" ? "" : "vis_" + spender.user;
  for (std::int64_t left = operations::toMicros(spender.dollars); left > 0;) {
    const std::int64_t cost = std::min<std::int64_t>(left, std::llround(random.around(60'000)));
    const Instant at = random.between(start, end);
    // A thread's first call finds nothing in the provider's cache, and the later ones find nearly all.
    const bool startsThread = cost % 5 == 0;
    const std::int64_t input = startsThread ? cost / 4 : cost * 3 / 4;
    const std::int64_t cached = startsThread ? 0 : input * 9 / 10;
    store::addModelUsage(
        transaction, {"org_acme", at, spender.agentId, spender.user, input, cost / 60, cost, userId, cached});
    left -= cost;
  }
}

void addModelSpend(Transaction& transaction, Instant now, Random& random) {
  const std::array<Spender, 6> spenders{{{"agt_triage", "user_1042", 31},
                                         {"agt_triage", "user_2210", 9},
                                         {"agt_triage", "user_3187", 5},
                                         {"agt_stock", "user_2210", 1.5},
                                         {"agt_stock", "user_4051", 0.5},
                                         {"agt_support", "anonymous", 4}}};
  const Instant thisMonth = store::monthStart(now);
  for (Spender spender : spenders) {
    addSpend(transaction, spender, thisMonth, now, random);
    spender.dollars *= 0.6;
    addSpend(transaction, spender, store::monthStart(thisMonth - 1ms), thisMonth, random);
  }
}

}  // namespace

void addHistory(Transaction& transaction, Instant now) {
  Random random;
  addRequests(transaction, now, random);
  addModelSpend(transaction, now, random);
  addConversations(transaction, now);
}

}  // namespace mcpstack::demo
