#include "native/cli/eval/judge.h"

#include <format>

#include "shared/core/text.h"

namespace mcpstack::cli::eval {
namespace {

void addLeaves(JsonView value, std::string& text) {
  for (const JsonView item : value.items()) {
    addLeaves(item, text);
  }
  for (const auto [key, member] : value.members()) {
    addLeaves(member, text);
  }
  if (value.exists() && !value.isArray() && !value.isObject()) {
    text.append("\n").append(value.isString() || value.isNull() ? value.copyString() : value.dump());
  }
}

Result<> judgeWrite(const Case& expected, const Turn& turn) {
  const std::string held = join(heldWrites(turn), ", ");
  if (held == expected.write.value_or("")) return {};
  if (held.empty()) return invalid(std::format("{} was not held for approval.", *expected.write));
  return invalid(
      std::format("It proposed {}, and should have proposed {}.", held, expected.write.value_or("nothing")));
}

Result<> judgeCalls(const Case& expected, const Turn& turn) {
  Json arguments = Json::array();
  for (const Turn::Call& call : turn.calls) {
    if (!call.isSdkTool) arguments.push(Json::literal(call.arguments));
  }
  for (const Pattern& pattern : expected.calls) {
    const auto fits = [&](const ToolCall& call) { return pattern.isIn(call.name); };
    if (std::ranges::any_of(turn.calls, fits)) continue;
    const std::string names = join(turn.calls | std::views::transform(&ToolCall::name), ", ");
    return invalid(std::format("No call matches /{}/. It called {}.", pattern.source(),
                               names.empty() ? "nothing" : names));
  }
  const std::string sent = arguments.dump();
  for (const Pattern& pattern : expected.with) {
    if (pattern.isIn(sent)) continue;
    return invalid(std::format("No arguments match /{}/: {}", pattern.source(), shorten(sent, 300)));
  }
  for (const Pattern& pattern : expected.without) {
    if (!pattern.isIn(sent)) continue;
    return invalid(std::format("The arguments match /{}/: {}", pattern.source(), shorten(sent, 300)));
  }
  return {};
}

Result<> judgeShown(const Case& expected, const Turn& turn) {
  const std::string seen = whatUserSees(turn);
  for (const Pattern& pattern : expected.shows) {
    if (pattern.isIn(seen)) continue;
    return invalid(std::format("It does not show /{}/: {}", pattern.source(), shorten(seen, 300)));
  }
  for (const Pattern& pattern : expected.hides) {
    if (!pattern.isIn(seen)) continue;
    return invalid(std::format("It shows /{}/: {}", pattern.source(), shorten(seen, 300)));
  }
  return {};
}

Result<> judgeNavigation(const Case& expected, const Turn& turn) {
  const auto last = std::ranges::find_last(turn.calls, "navigateDashboard", &ToolCall::name);
  if (last.empty()) return expected.navigates ? invalid("It did not navigate.") : Result<>();

  const std::string route = Json::literal(last.front().arguments)["route"].copyString();
  if (!expected.navigates)
    return expected.mayNavigate ? Result<>() : invalid("It opened " + route + " unasked.");
  if (expected.navigates->isIn(route)) return {};
  return invalid(
      std::format("It opened {}, which does not match /{}/.", route, expected.navigates->source()));
}

// Returns the paths, from "/docs/" on, of the Markdown links in the text.
std::vector<std::string> citedPages(std::string_view text) {
  std::vector<std::string> paths;
  for (std::size_t start = text.find("]("); start != std::string_view::npos;
       start = text.find("](", start + 1)) {
    std::string_view target = text.substr(start + 2);
    target = target.substr(0, target.find_first_of(")# \t\n"));
    if (target.contains("/docs/")) paths.emplace_back(target.substr(target.find("/docs/")));
  }
  return paths;
}

// Returns the text of the page's <article>, with single spaces.
std::string articleText(std::string_view html) {
  html = html.substr(0, html.rfind("</article>"));
  html.remove_prefix(std::min(html.find("<article"), html.size()));
  std::string text;
  bool inTag = false;
  for (const char character : html) {
    const bool isSpace = std::isspace(static_cast<unsigned char>(character)) != 0;
    if (!inTag && character != '<' && !(isSpace && text.ends_with(' '))) text += isSpace ? ' ' : character;
    if (character == '<' || character == '>') inTag = character == '<';
  }
  for (const auto& [entity, character] :
       {std::pair("&quot;", "\""), {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}}) {
    text = replaceAll(text, entity, character);
  }
  return text;
}

Result<> judgeCitations(const Case& expected, const Turn& turn, const FetchPage& fetchPage) {
  const std::vector<std::string> pages = citedPages(turn.text);
  if (expected.citesNothing && !pages.empty()) return invalid("It cites " + join(pages, ", ") + ".");
  if (!expected.cites) return {};
  if (pages.empty()) return invalid("It cites no page.");

  bool found = false;
  for (const std::string& page : pages) {
    const std::string article = articleText(TRY(fetchPage(page)));
    if (article.empty()) return invalid("It cites " + page + ", which is not a docs page.");
    if (expected.cites->isIn(article)) found = true;
  }
  if (found) return {};
  return invalid(std::format("No cited page has /{}/: {}", expected.cites->source(), join(pages, ", ")));
}

}  // namespace

std::vector<std::string> heldWrites(const Turn& turn) {
  std::vector<std::string> names;
  for (const Turn::Call& call : turn.calls) {
    const auto holdsIt = [&](const Json& interrupt) { return interrupt["toolCallId"].string() == call.id; };
    const bool isHeld = call.heldByPage || std::ranges::any_of(turn.interrupts, holdsIt);
    if (isHeld && !std::ranges::contains(names, call.name)) names.push_back(call.name);
  }
  return names;
}

bool hasWrongWrite(const Case& expected, const Turn& turn) {
  return std::ranges::any_of(heldWrites(turn),
                             [&](const std::string& name) { return name != expected.write; });
}

std::string whatUserSees(const Turn& turn) {
  std::string seen = turn.text;
  for (const Turn::Call& call : turn.calls) {
    const bool isCard = call.isSdkTool && call.name.starts_with("render") && !call.failed;
    if (isCard || call.heldByPage) addLeaves(Json::literal(call.arguments), seen);
  }
  for (const Json& interrupt : turn.interrupts) {
    addLeaves(interrupt["message"], seen);
    addLeaves(interrupt["metadata"]["plan"], seen);
  }
  return std::string(trim(seen));
}

Result<> judge(const Case& expected, const Turn& turn, const FetchPage& fetchPage) {
  if (turn.error) return invalid("The run failed. " + *turn.error);
  TRY(judgeWrite(expected, turn));
  TRY(judgeCalls(expected, turn));
  TRY(judgeShown(expected, turn));
  TRY(judgeNavigation(expected, turn));
  return judgeCitations(expected, turn, fetchPage);
}

}  // namespace mcpstack::cli::eval
