#include "native/models/prompt/render_advice.h"

#include "shared/core/schema.h"
#include "shared/dashboard/renderers.h"

namespace mcpstack::models {
namespace {

// Completes the example as a bar chart of the row's first text and first number. Returns null if the row
// lacks either.
Json chartOf(Json example, JsonView row) {
  for (const auto [key, value] : row.members()) {
    if (value.isString() && !example["x"].exists()) example.add("x", key);
    if (value.isNumber() && !example["y"].exists()) example.add("y", Json::array({key}));
  }
  if (!example["x"].exists() || !example["y"].exists()) return {};
  example.add("kind", "bar");
  return example;
}

// Makes example arguments for the page that the call asked for, or else for the latest result that can be
// shown. Returns null if there is neither.
Json exampleFor(const Tool& renderer, JsonView refused, const Results& results) {
  const std::string_view title = refused["title"].string();
  Json example = Json::object({{"title", title.empty() ? std::string_view("Results") : title}});

  const Json schema = Json::literal(renderer.inputSchema);
  const JsonView sources = schema["properties"]["page"]["properties"]["source"];
  const JsonView source = refused["page"]["source"];
  if (sources.exists() && source.isString() && validate(sources, source)) {
    example.add("page", Json::object({{"source", source}}));
    return example;
  }

  for (const NamedResult& result : results.all() | std::views::reverse) {
    const Json content = Json::parse(result.message->content).value_or(Json());
    const JsonView rows = mainList(content);
    if (rows.size() == 0) continue;
    example.add("from", result.name);
    if (renderer.name == dashboard::listRenderer) return example;
    return chartOf(std::move(example), *rows.items().begin());
  }
  return {};
}

}  // namespace

std::string adviceFor(const Tool& renderer, JsonView refused, const Results& results) {
  const Json example = exampleFor(renderer, refused, results);
  if (example.isNull()) return "First call a tool that lists the data.";
  return "Call it again in this form, adding only what the request needs: " + example.dump();
}

}  // namespace mcpstack::models
