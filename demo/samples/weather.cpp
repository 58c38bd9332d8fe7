#include "demo/samples/weather.h"

#include "native/mcp/server.h"
#include "native/server/endpoints/responses.h"
#include "shared/core/schema.h"

namespace mcpstack::demo {
namespace {

constexpr std::string_view citySchema =
    R"({"type":"object","properties":{"city":{"type":"string"}},"required":["city"]})";

Json weatherIn(std::string_view city, std::size_t daysAhead) {
  constexpr std::array skies{"clear", "cloudy", "rain", "fog"};
  const std::size_t seed = std::hash<std::string_view>()(city) / (daysAhead + 1);
  return Json::object(
      {{"daysAhead", daysAhead}, {"celsius", seed % 28}, {"sky", skies.at(seed / 28 % skies.size())}});
}

class Weather : public mcp::Endpoint {
 public:
  [[nodiscard]] std::string title() const override { return "Sample weather"; }

  std::vector<Tool> listTools() override {
    return std::vector<Tool>{
        {"getCurrentWeather", "Gives made-up weather for a city.", std::string(citySchema), true},
        {"getForecast", "Gives a made-up forecast for a city's next three days.", std::string(citySchema),
         true}};
  }

  std::optional<ToolResult> callTool(std::string_view name, JsonView arguments) override {
    if (!std::ranges::contains(listTools(), name, &Tool::name)) return std::nullopt;
    if (const auto valid = validate(Json::literal(citySchema), arguments); !valid) {
      return ToolResult(std::unexpected(valid.error()));
    }
    const std::string_view city = arguments["city"].string();
    if (name == "getCurrentWeather") return ToolOutput{weatherIn(city, 0)};
    return ToolOutput{
        Json::object({{"days", Json::array({weatherIn(city, 1), weatherIn(city, 2), weatherIn(city, 3)})}})};
  }
};

}  // namespace

http::Response handleWeatherRequest(const http::Request& request) {
  if (request.method != "POST") return server::methodNotAllowed("POST");
  Weather weather;
  mcp::Reply reply = mcp::answer(weather, request.headers, request.body);
  return {.status = reply.status, .contentType = "application/json", .body = std::move(reply.body)};
}

}  // namespace mcpstack::demo
