#include "demo/sample_traffic.h"

#include "native/store/engine/guard.h"

namespace mcpstack::demo {
namespace {

struct SampleCall {
  std::string_view serverId;
  std::string_view tool;
  std::string_view arguments;
};

constexpr std::array<SampleCall, 6> sampleCalls{{
    {"srv_inventory", "getStockLevel", R"({"sku": "SKU-1"})"},
    {"srv_helpdesk", "listTickets", R"({"status": "open"})"},
    {"srv_inventory", "getStockLevel", R"({"sku": "SKU-2"})"},
    {"srv_weather", "getForecast", R"({"city": "Lisbon"})"},
    {"srv_inventory", "getStockLevel", R"({"sku": "SKU-1"})"},
    {"srv_helpdesk", "getTicket", R"({"ticketId": "T-100"})"},
}};

constexpr std::chrono::seconds pause{40};

Result<> makeCall(const operations::Services& services, const SampleCall& call, const std::stop_token& stop) {
  const auto principal = access::loadPrincipal(services.database.read(), "usr_acme_developer");
  const access::Caller caller{.principal = principal.value(),
                              .route = {.via = store::Via::mcp},
                              .request = {.id = newId("req")},
                              .limits = {.stop = stop}};
  gateway::Endpoint endpoint = TRY(services.gateway.open(caller, std::string(call.serverId)));
  endpoint.callTool(call.tool, Json::literal(call.arguments));
  return {};
}

}  // namespace

std::jthread startSampleTraffic(const operations::Services& services, bool catchUp) {
  return std::jthread([&services, catchUp](const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any sleeper;
    std::unique_lock lock(mutex);
    for (std::size_t made = 0;; ++made) {
      if (!catchUp || made >= 3 * sampleCalls.size())
        sleeper.wait_for(lock, stop, pause, [] { return false; });
      if (stop.stop_requested()) return;
      // Whoever tries the demo may have deleted the server.
      std::ignore =
          store::guarded([&] { return makeCall(services, sampleCalls.at(made % sampleCalls.size()), stop); });
    }
  });
}

}  // namespace mcpstack::demo
