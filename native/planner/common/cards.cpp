#include "native/planner/common/cards.h"

#include "shared/core/text.h"
#include "shared/dashboard/renderers.h"

namespace mcpstack::planner {
namespace {

// These keep a card within the limits of the renderers' schemas.
constexpr std::size_t maxTitleBytes = 190;
constexpr std::size_t maxSummaryBytes = 1900;
constexpr std::size_t maxFindings = 30;
constexpr std::size_t maxLinks = 10;
constexpr std::size_t maxRowsGiven = 1000;
constexpr std::size_t maxRowsInWords = 20;

Json titled(const Text& title) {
  return Json::object({{"title", title.empty() ? "Result" : shorten(title.plain, maxTitleBytes)}});
}

}  // namespace

Json insightCard(const Insight& insight) {
  Json metrics = Json::array();
  for (const Metric& metric : insight.metrics) {
    metrics.push(Json::object({{"label", metric.label.plain}, {"value", metric.value.plain}}));
  }
  Json findings = Json::array();
  for (const Text& finding : insight.findings | std::views::take(maxFindings)) {
    findings.push(finding.plain);
  }
  Json links = Json::array();
  for (const PageLink& link : insight.links | std::views::take(maxLinks)) {
    links.push(Json::object({{"label", link.label.plain}, {"route", link.route}}));
  }

  Json card = titled(insight.title);
  card.add("summary", shorten(insight.summary.plain, maxSummaryBytes)).add("tone", nameOf(insight.tone));
  card.add("metrics", std::move(metrics)).add("findings", std::move(findings));
  // Only the dashboard's renderer takes links.
  if (links.size() > 0) card.add("links", std::move(links));
  return card;
}

void showInsight(Turn& turn, const Insight& insight) {
  if (turn.render(dashboard::insightRenderer, insightCard(insight))) return;
  Texts lines = insight.findings;
  lines.resize(std::min(lines.size(), maxFindings));
  for (const Metric& metric : insight.metrics) {
    lines.push_back(fill("{}: {}", {metric.label, metric.value}));
  }
  turn.say(insight.summary);
  turn.say(bullets(lines));
}

Json chartCard(const Chart& chart) {
  Json plots = Json::array();
  for (const Plot& plot : chart.plots) {
    plots.push(Json::object({{"name", plot.name}, {"values", valuesOf(chart.points, plot.key)}}));
  }
  Json card = titled(chart.title);
  card.add("kind", chart.labelKey == "at" ? "line" : "bar");
  if (!chart.unit.empty()) card.add("unit", chart.unit);
  card.add("labels", valuesOf(chart.points, chart.labelKey)).add("series", std::move(plots));
  return card;
}

void showChart(Turn& turn, const Chart& chart) {
  if (!chart.points.empty()) turn.render(dashboard::chartRenderer, chartCard(chart));
}

Json tableCard(const Text& title, const std::vector<Column>& columns, const Items& rows) {
  Json headings = Json::array();
  for (const Column& column : columns) {
    headings.push(Json::object({{"key", column.key}, {"label", column.label}, {"format", column.format}}));
  }
  Json cells = Json::array();
  for (const JsonView row : rows | std::views::take(maxRowsGiven)) {
    Json kept = Json::object();
    for (const Column& column : columns) {
      if (row[column.key].exists()) kept.add(column.key, row[column.key]);
    }
    cells.push(std::move(kept));
  }
  Json card = titled(title);
  card.add("columns", std::move(headings)).add("rows", std::move(cells));
  return card;
}

void showRows(Turn& turn, const Text& title, const std::vector<Column>& columns, const Items& rows) {
  if (rows.empty()) return;
  const Json card = tableCard(title, columns, rows);
  if (turn.render(dashboard::listRenderer, card)) return;
  Texts lines;
  for (const JsonView row : card["rows"].items() | std::views::take(maxRowsInWords)) {
    Text& line = lines.emplace_back();
    for (const auto [key, cell] : row.members()) {
      line = line.empty() ? Text(cell) : fill("{} · {}", {line, cell});
    }
  }
  turn.say(bullets(lines));
}

void showPages(Turn& turn, const Text& title, std::string_view source, const Json& parameters,
               std::optional<std::int64_t> maxRows) {
  Json page = Json::object({{"source", source}, {"params", parameters}});
  if (maxRows) page.add("maxRows", *maxRows);
  turn.render(dashboard::listRenderer, titled(title).add("page", std::move(page)));
}

}  // namespace mcpstack::planner
