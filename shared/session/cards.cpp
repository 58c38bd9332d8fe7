#include "shared/session/cards.h"

#include "shared/core/time.h"
#include "shared/dashboard/renderers.h"

namespace mcpstack::session {
namespace {

// Null unless every label is a timestamp, each later than the one before.
Json timesOf(JsonView labels) {
  Json times;
  Instant previous = Instant::min();
  for (const JsonView label : labels.items()) {
    const auto instant = parseInstant(label.string());
    if (!instant || *instant <= previous) return {};
    times.push(instant->time_since_epoch().count());
    previous = *instant;
  }
  return times;
}

Json chartCard(JsonView arguments) {
  Json chart = arguments;
  // A chart needs numbers, and cannot show more digits than a double has.
  Json plotted = Json::array();
  for (const JsonView series : arguments["series"].items()) {
    Json values = Json::array();
    for (const JsonView value : series["values"].items()) {
      values.push(value.isLongNumber() ? Json(value.number()) : Json(value));
    }
    plotted.push(Json(series).set("values", std::move(values)));
  }
  chart.set("series", std::move(plotted));
  if (Json times = timesOf(arguments["labels"]); times.isArray()) chart.add("times", std::move(times));
  return chart;
}

Json insightCard(JsonView arguments) {
  Json insight = arguments;
  insight.set("tone", arguments["tone"].string("info"));
  for (const std::string_view list : {"metrics", "findings", "links"}) {
    if (!arguments[list].exists()) insight.add(list, Json::array());
  }
  return insight;
}

}  // namespace

Result<> Cards::show(const ToolCall& call, JsonView arguments) {
  if (shown_.contains(call.id)) return {};
  std::optional<Table> table;
  if (call.name == dashboard::listRenderer) {
    table = TRY(Table::show(call.id, arguments, page_, commands_));
  } else if (call.name == dashboard::chartRenderer) {
    commands_.add("chart", Json::object({{"id", call.id}, {"spec", chartCard(arguments)}}));
  } else {
    commands_.add("insight", Json::object({{"id", call.id}, {"spec", insightCard(arguments)}}));
  }
  shown_.emplace(call.id, std::move(table));
  return {};
}

void Cards::restore(const ToolCall& call) {
  const bool isRenderer =
      call.name.starts_with("render") && !call.onServer && !page_.ownTool(call.name).exists();
  if (!isRenderer || !call.result || call.result->isError) return;
  Json arguments = call.parseArguments().value_or(Json());

  // The route that completed a page spec may no longer be on screen, but the result holds what it gave.
  const Json result = Json::parse(call.result->content).value_or(Json());
  for (const auto [name, value] : result["page"].members()) {
    Json spec = arguments.take("page");
    arguments.set("page", spec.set(name, value));
  }
  if (page_.checkCall(call.name, arguments)) std::ignore = show(call, arguments);
}

void Cards::forgetAllBut(Transcript& transcript) {
  std::erase_if(shown_, [&](const auto& card) { return !transcript.findCall(card.first); });
}

Table* Cards::findTable(std::string_view id) {
  const auto found = shown_.find(id);
  return found != shown_.end() && found->second ? &*found->second : nullptr;
}

}  // namespace mcpstack::session
