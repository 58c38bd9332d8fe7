#include "native/planner/app/report.h"

#include <algorithm>
#include <functional>

#include "native/planner/common/spelling.h"
#include "shared/core/text.h"

namespace mcpstack::planner::app {
namespace {

constexpr std::size_t mostColumns = 4;
constexpr std::size_t mostTableRows = 200;
constexpr std::size_t mostLines = 12;
constexpr std::size_t longestValue = 300;
constexpr std::size_t longestMetric = 24;
constexpr std::size_t longestTitle = 190;

bool isNested(JsonView value) {
  return value.isObject() || value.isArray();
}

std::string readable(JsonView value) {
  if (value.isBool()) return value.boolean() ? "yes" : "no";
  if (value.isNull() || (isNested(value) && value.size() == 0)) return "none";
  if (!isNested(value)) return shorten(plainText(value), longestValue);
  std::vector<std::string> parts;
  for (const JsonView item : value.items() | std::views::take(mostLines)) {
    parts.push_back(readable(item));
  }
  for (const auto [key, member] : value.members() | std::views::take(mostLines)) {
    parts.push_back(readable(member));
  }
  return shorten(join(parts, value.isArray() ? ", " : " · "), longestValue);
}

Text fieldLine(std::string_view key, JsonView value) {
  return fill("{}: {}", {labelOf(key), readable(value)});
}

Text failureReport(const Outcome& outcome) {
  const std::string_view text = outcome.result.string();
  const std::size_t colon = text.find(": ");
  const std::optional<Code> code = enumFrom<Code>(text.substr(0, colon));
  if (code == Code::declined) return "You declined, so nothing was changed.";
  if (code == Code::cancelled) return "That was stopped before it finished.";
  const Text detail = sentence(code && colon != std::string_view::npos ? text.substr(colon + 2) : text);
  return fill("I could not {}{}. {}",
              {deed(*outcome.ability, outcome.ability->verb), inBrackets(outcome.arguments), detail});
}

Text changeReport(const Outcome& outcome) {
  const Ability& ability = *outcome.ability;
  const JsonView result = outcome.result;
  const std::string done = deed(ability, pastTense(ability.verb));
  // A tool may return its refusal instead of throwing it.
  if (result["error"].exists() && !result["error"].isNull())
    return fill("That did not work. {}", {sentence(readable(result["error"]))});
  if (!result["ok"].boolean(true) || !result["success"].boolean(true))
    return fill("That did not work{}.", {inBrackets(result)});
  if (ability.action == Action::draft && ability.tool->inBrowser)
    return fill("I {} in the page. Nothing is saved yet.", {done});

  Text text = fill("I {}{}.", {done, inBrackets(outcome.arguments)});
  const JsonView id = result[idKeyOf(result)];
  const bool isNewId =
      id.exists() && std::ranges::none_of(outcome.arguments.members(),
                                          [&](const auto& member) { return member.second == id; });
  if (isNewId) text += fill("Its ID is {}.", {plainText(id)});
  if (!ability.tool->inBrowser && ability.action != Action::remove) text += "The change is saved.";
  return text;
}

// Keeps the rows that hold every word that some row holds. `applied` gets those words.
std::vector<JsonView> narrowed(JsonView list, const Words& words, Texts& applied, Texts& ignored) {
  std::vector<JsonView> rows(list.items().begin(), list.items().end());
  for (const Word& word : words) {
    const auto holdsIt = [&](JsonView row) {
      return std::ranges::any_of(row.members(), [&](const auto& member) {
        const std::string text = plainText(member.second);
        return equalsIgnoringCase(text, word.text) ||
               (!isNested(member.second) && std::ranges::contains(rootsOf(text), word.root));
      });
    };
    const auto isColumn = [&](const auto& member) {
      return std::ranges::contains(rootsOf(member.first), word.root);
    };
    if (opensName(word) || std::ranges::any_of(list.at(0).members(), isColumn)) continue;
    const bool isValue = std::ranges::any_of(list.items(), holdsIt);
    (isValue ? applied : ignored).push_back(fill("“{}”", {word.text}));
    if (isValue) std::erase_if(rows, std::not_fn(holdsIt));
  }
  return rows;
}

std::vector<std::string_view> columnsOf(JsonView row) {
  std::vector<std::string_view> keys;
  const auto add = [&](std::string_view key, JsonView value) {
    const bool fits = value.exists() && !isNested(value) && plainText(value).size() < longestValue / 3;
    if (fits && keys.size() < mostColumns && !std::ranges::contains(keys, key)) keys.push_back(key);
  };
  for (const std::string_view key : {idKeyOf(row), labelKeyOf(row)}) {
    add(key, row[key]);
  }
  for (const auto [key, value] : row.members()) {
    add(key, value);
  }
  return keys;
}

Json tableOf(std::span<const JsonView> rows, const std::vector<std::string_view>& keys) {
  Json columns = Json::array();
  for (const std::string_view key : keys) {
    const JsonView sample = rows.front()[key];
    const bool isMoment = sample.string().contains('T') && parseInstant(sample.string());
    const char* format = key == idKeyOf(rows.front()) ? "code"
                         : sample.isNumber()          ? "number"
                         : isMoment                   ? "time"
                                                      : "text";
    columns.push(Json::object({{"key", key}, {"label", labelOf(key)}, {"format", format}}));
  }
  Json cells = Json::array();
  for (const JsonView row : rows.first(std::min(rows.size(), mostTableRows))) {
    Json kept = Json::object();
    for (const std::string_view key : keys) {
      if (row[key].exists()) kept.add(key, row[key].isNumber() ? Json(row[key]) : Json(readable(row[key])));
    }
    cells.push(std::move(kept));
  }
  return Json::object({{"columns", std::move(columns)}, {"rows", std::move(cells)}});
}

// Bars for the number that the clause names, or else the first one.
std::optional<Json> chartOf(std::span<const JsonView> rows, const std::vector<std::string_view>& keys,
                            const Clause& clause) {
  std::string_view measure;
  const std::string_view idKey = idKeyOf(rows.front());
  for (const auto [key, value] : rows.front().members()) {
    if (!value.isNumber() || key == idKey) continue;
    if (measure.empty() || std::ranges::contains(clause.words, rootOf(squash(key)), &Word::root))
      measure = key;
  }
  if (measure.empty()) return std::nullopt;
  const std::string_view labelKey = labelKeyOf(rows.front());
  Json labels = Json::array();
  Json values = Json::array();
  for (const JsonView row : rows.first(std::min(rows.size(), mostTableRows))) {
    labels.push(readable(row[labelKey.empty() ? keys.front() : labelKey]));
    values.push(row[measure].isNumber() ? Json(row[measure]) : Json());
  }
  Json plot = Json::object({{"name", labelOf(measure)}, {"values", std::move(values)}});
  return Json::object(
      {{"kind", "bar"}, {"labels", std::move(labels)}, {"series", Json::array({std::move(plot)})}});
}

ToolCall cardCall(std::string_view renderer, std::string_view title, Json card) {
  card.add("title", shorten(title.empty() ? "Result" : title, longestTitle));
  return {.name = std::string(renderer), .arguments = card.dump()};
}

Report listReport(const Outcome& outcome, JsonView list, const Clause& clause, const Words& unexplained) {
  Texts applied;
  Texts ignored;
  const std::vector<JsonView> rows = narrowed(list, unexplained, applied, ignored);
  Report report;
  report.caption = fill("I found {}{}{}.", {rows.empty() ? Text("nothing") : several(rows.size(), "result"),
                                            inBrackets(outcome.arguments),
                                            applied.empty() ? Text() : fill(" with {}", {series(applied)})});
  if (!ignored.empty() && !rows.empty())
    report.caption += fill("I could not narrow that by {}.", {series(ignored, "or")});
  report.inWords = report.caption;
  if (rows.empty()) return report;

  const std::vector<std::string_view> keys = columnsOf(rows.front());
  Texts lines;
  for (const JsonView row : rows | std::views::take(mostLines)) {
    std::vector<std::string> cells;
    for (const std::string_view key : keys) {
      if (row[key].exists()) cells.push_back(readable(row[key]));
    }
    lines.emplace_back(cells.empty() ? readable(row) : join(cells, " · "));
  }
  if (rows.size() > mostLines)
    lines.push_back(fill("and {} more", {static_cast<std::int64_t>(rows.size() - mostLines)}));
  report.inWords = fill("{}\n\n{}", {report.caption, bullets(lines)});
  if (keys.empty()) return report;

  const std::string title = labelOf(outcome.ability->object);
  std::optional<Json> chart = clause.has("chart plot graph") ? chartOf(rows, keys, clause) : std::nullopt;
  report.card = chart ? cardCall(chartRenderer, title, *std::move(chart))
                      : cardCall(tableRenderer, title, tableOf(rows, keys));
  if (rows.size() > mostTableRows)
    report.caption += fill("The first {} are shown.", {std::int64_t{mostTableRows}});
  return report;
}

Report recordReport(const Outcome& outcome, const Words& unexplained) {
  JsonView record = outcome.result;
  if (record.size() == 1 && record.members().front().second.isObject())
    record = record.members().front().second;
  const std::string_view idKey = idKeyOf(record);
  const std::string_view labelKey = labelKeyOf(record);
  std::string title = labelOf(outcome.ability->object);
  if (!idKey.empty()) title += " " + plainText(record[idKey]);

  Texts asked;
  Texts lines;
  Json metrics = Json::array();
  Json findings = Json::array();
  for (const auto [key, value] : record.members() | std::views::take(2 * mostLines)) {
    const auto isAsked = [&](const std::string& root) {
      return std::ranges::contains(unexplained, root, &Word::root);
    };
    if (std::ranges::any_of(rootsOf(key), isAsked)) asked.push_back(fieldLine(key, value));
    if (key == idKey || key == labelKey) continue;
    lines.push_back(fieldLine(key, value));
    if (!isNested(value) && readable(value).size() <= longestMetric && metrics.size() < mostLines) {
      metrics.push(Json::object({{"label", labelOf(key)}, {"value", readable(value)}}));
    } else {
      findings.push(lines.back().plain);
    }
  }
  if (!asked.empty()) return {.inWords = fill("**{}**\n\n{}", {title, bullets(asked)})};

  const std::string summary = labelKey.empty() ? "" : readable(record[labelKey]);
  Json card = Json::object(
      {{"summary", summary}, {"metrics", std::move(metrics)}, {"findings", std::move(findings)}});
  return {.card = cardCall(insightRenderer, title, std::move(card)),
          .caption = summary.empty() ? fill("That is what I found{}.", {inBrackets(outcome.arguments)})
                                     : fill("{} is “{}”.", {title, summary}),
          .inWords = fill(summary.empty() ? "**{}**{}\n\n{}" : "**{}**: {}\n\n{}",
                          {title, summary, bullets(lines)})};
}

}  // namespace

std::string deed(const Ability& ability, std::string_view verb) {
  const std::string_view firstWord = std::string_view(ability.object).substr(0, ability.object.find(' '));
  if (ability.object.empty()) return std::string(verb) + (ability.action == Action::open ? " there" : " it");
  return std::string(verb) + (isFiller(firstWord) ? " " : " the ") + ability.object;
}

Text inBrackets(JsonView arguments) {
  std::vector<std::string> parts;
  for (const auto [key, value] : arguments.members()) {
    const std::string text = shorten(readable(value), longestValue / 3);
    if (looksLikeId(text) && !text.contains(':')) {
      parts.insert(parts.begin(), text);
    } else {
      parts.push_back(join(nameWords(key), " ") + ": " + text);
    }
  }
  return parts.empty() ? Text() : fill(" ({})", {join(parts, ", ")});
}

Report reportOn(const Outcome& outcome, const Clause& clause, const Words& unexplained) {
  if (outcome.ability == nullptr) return {.inWords = outcome.failed ? "That did not work." : "Done."};
  if (outcome.failed) return {.inWords = failureReport(outcome)};
  if (outcome.ability->action != Action::read) return {.inWords = changeReport(outcome)};
  if (const JsonView list = rowsIn(outcome.result); list.exists())
    return listReport(outcome, list, clause, unexplained);
  if (outcome.result.isObject() && outcome.result.size() > 0) return recordReport(outcome, unexplained);
  return {.inWords =
              outcome.result.isString() ? sentence(outcome.result.string()) : Text(readable(outcome.result))};
}

}  // namespace mcpstack::planner::app
