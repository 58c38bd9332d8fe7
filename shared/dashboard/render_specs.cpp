#include "shared/dashboard/render_specs.h"

#include "shared/core/text.h"

namespace mcpstack::dashboard {
namespace {

// Returns nothing unless every label is a timestamp that is later than the one before.
std::optional<JsonArrayOf<std::int64_t>> timesOf(JsonView labels) {
  JsonArrayOf<std::int64_t> times;
  Instant previous = Instant::min();
  for (const JsonView label : labels.items()) {
    const auto instant = parseInstant(label.string());
    if (!instant || *instant <= previous) return std::nullopt;
    times.push(instant->time_since_epoch().count());
    previous = *instant;
  }
  return times;
}

}  // namespace

void ChartSpec::prepare() {
  times = timesOf(labels);

  // A number with more digits than a double has would reach JavaScript as a string.
  JsonArrayOf<ChartSeries> rounded;
  for (const JsonView given : series.items()) {
    ChartSeries each{.name = given["name"].string()};
    for (const JsonView value : given["values"].items()) {
      each.values.push(value.isNumber() ? std::optional(value.number()) : std::nullopt);
    }
    rounded.push(each);
  }
  series = std::move(rounded);
}

std::string_view rendererLabel(std::string_view toolName) {
  if (toolName == TableSpec::tool.name) return TableSpec::tool.label;
  std::string_view label;
  StaticCards::forEach([&]<class Spec> {
    if (toolName == Spec::tool.name) label = Spec::tool.label;
  });
  return label;
}

ClientTool tableTool(Json source, Json params) {
  ClientTool tool = renderToolOf<TableSpec>();
  if (source.isNull()) {
    tool.parameters.edit("/properties/page", Json::Edit::remove);
  } else {
    tool.parameters.edit("/properties/page/properties/source", Json::Edit::replace, std::move(source));
    tool.parameters.edit("/properties/page/properties/params", Json::Edit::replace, std::move(params));
  }
  return tool;
}

Result<> checkSeriesLengths(JsonView chart) {
  const auto expected = static_cast<std::int64_t>(chart["labels"].size());
  for (const JsonView series : chart["series"].items()) {
    if (std::cmp_equal(series["values"].size(), expected)) continue;
    return invalid("The series " + quote(series["name"].string()) + " must have " +
                   counted(expected, "value") + ", one for each label.");
  }
  return {};
}

}  // namespace mcpstack::dashboard
