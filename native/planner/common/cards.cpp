#include "native/planner/common/cards.h"

#include "shared/core/text.h"

namespace mcpstack::planner {
namespace {

// Within the limits of the browser tools' schemas.
constexpr std::size_t maxTitleBytes = 190;
constexpr std::size_t maxSummaryBytes = 1900;
constexpr std::size_t maxFindings = 30;
constexpr std::size_t maxLinks = 10;
constexpr std::size_t maxRowsGiven = 1000;
constexpr std::size_t maxRowsInWords = 20;

Json titled(const Text& title) {
  return Json::object({{"title", shorten(title.plain, maxTitleBytes)}});
}

}  // namespace

void showInsight(Turn& turn, const Insight& insight) {
  Json metrics = Json::array();
  Json findings = Json::array();
  Json links = Json::array();
  Texts inWords;
  for (const Text& finding : insight.findings | std::views::take(maxFindings)) {
    findings.push(finding.plain);
    inWords.push_back(finding);
  }
  for (const Metric& metric : insight.metrics) {
    metrics.push(Json::object({{"label", metric.label.plain}, {"value", metric.value.plain}}));
    inWords.push_back(fill("{}: {}", {metric.label, metric.value}));
  }
  for (const PageLink& link : insight.links | std::views::take(maxLinks)) {
    links.push(Json::object({{"label", link.label.plain}, {"route", link.route}}));
  }

  Json card = titled(insight.title);
  card.add("summary", shorten(insight.summary.plain, maxSummaryBytes)).add("tone", nameOf(insight.tone));
  card.add("metrics", std::move(metrics)).add("findings", std::move(findings)).add("links", std::move(links));
  if (turn.render("renderOperationsInsight", card)) return;
  turn.say(insight.summary);
  turn.say(bullets(inWords));
}

void showChart(Turn& turn, const Chart& chart) {
  if (chart.points.empty()) return;
  Json labels = Json::array();
  for (const JsonView point : chart.points) {
    labels.push(point[chart.labelKey]);
  }
  Json plots = Json::array();
  for (const Plot& plot : chart.plots) {
    Json values = Json::array();
    for (const JsonView point : chart.points) {
      values.push(point[plot.key]);
    }
    plots.push(Json::object({{"name", plot.name}, {"values", std::move(values)}}));
  }

  Json card = titled(chart.title);
  card.add("kind", chart.labelKey == "at" ? "line" : "bar").add("unit", chart.unit);
  card.add("labels", std::move(labels)).add("series", std::move(plots));
  turn.render("renderOperationsChart", card);
}

void showRows(Turn& turn, const Text& title, const std::vector<Column>& columns, const Items& rows) {
  if (rows.empty()) return;
  Json headings = Json::array();
  for (const Column& column : columns) {
    headings.push(Json::object({{"key", column.key}, {"label", column.label}, {"format", column.format}}));
  }
  Json cells = Json::array();
  Texts inWords;
  for (const JsonView row : rows | std::views::take(maxRowsGiven)) {
    Json kept = Json::object();
    Text line;
    for (const Column& column : columns) {
      if (!row[column.key].exists()) continue;
      kept.add(column.key, row[column.key]);
      line = line.empty() ? Text(row[column.key]) : fill("{} · {}", {line, row[column.key]});
    }
    cells.push(std::move(kept));
    if (inWords.size() < maxRowsInWords) inWords.push_back(line);
  }

  Json card = titled(title);
  card.add("columns", std::move(headings)).add("rows", std::move(cells));
  if (!turn.render("renderPaginatedResourceList", card)) turn.say(bullets(inWords));
}

void showPages(Turn& turn, const Text& title, std::string_view source, const Json& parameters,
               std::optional<std::int64_t> maxRows) {
  Json page = Json::object({{"source", source}, {"params", parameters}});
  if (maxRows) page.add("maxRows", *maxRows);
  turn.render("renderPaginatedResourceList", titled(title).add("page", std::move(page)));
}

}  // namespace mcpstack::planner
