#pragma once

#include "native/planner/common/turn.h"

// The cards that the browser can show are built here. A `…Card` function returns the arguments of a renderer.
// A `show…` function calls the renderer, or uses words in a client that lacks it.
namespace mcpstack::planner {

NAMED_ENUM(Tone, ok, info, warning, critical)

struct Metric {
  Text label;
  Text value;
};

struct PageLink {
  Text label;
  std::string route;
};

struct Insight {
  Text title;
  Text summary;
  Tone tone = Tone::info;
  std::vector<Metric> metrics;
  Texts findings;
  std::vector<PageLink> links;
};

Json insightCard(const Insight& insight);
void showInsight(Turn& turn, const Insight& insight);

// One line or set of bars, whose values are the member `key` of each point.
struct Plot {
  std::string_view name;
  std::string_view key;
};

struct Chart {
  Text title;
  std::string_view unit;
  Items points;
  // "at" makes a line over time. Any other member names the bars.
  std::string_view labelKey = "at";
  std::vector<Plot> plots;
};

Json chartCard(const Chart& chart);
void showChart(Turn& turn, const Chart& chart);

struct Column {
  std::string_view key;
  std::string label;
  std::string_view format = "text";
};

// Makes a table of the members of `rows` that the columns name.
Json tableCard(const Text& title, const std::vector<Column>& columns, const Items& rows);
void showRows(Turn& turn, const Text& title, const std::vector<Column>& columns, const Items& rows);

// Shows a table that loads its own rows from an approved source.
void showPages(Turn& turn, const Text& title, std::string_view source, const Json& parameters,
               std::optional<std::int64_t> maxRows = {});

}  // namespace mcpstack::planner
