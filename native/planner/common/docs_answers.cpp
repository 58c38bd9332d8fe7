#include "native/planner/common/docs_answers.h"

#include <algorithm>
#include <utility>

#include "native/docs/tools.h"
#include "native/planner/common/quotation.h"
#include "shared/core/text.h"

namespace mcpstack::planner {
namespace {

// Below this coverage, a section lacks too much of the question to be an answer.
constexpr double minCoverage = 0.52;
constexpr double sureCoverage = 0.7;
// These are shares of the best score. A close second is quoted too, and others that come near are linked.
constexpr double minQuotedShare = 0.82;
constexpr double minLinkedShare = 0.72;
constexpr std::size_t maxSources = 3;

constexpr std::size_t answerBytes = 750;
constexpr std::size_t asideBytes = 300;
constexpr std::size_t longAnswerBytes = 2400;
constexpr std::size_t maxSectionsListed = 12;

Text citationOf(JsonView hit) {
  const Text label =
      hit["section"].exists() ? fill("{} › {}", {hit["title"], hit["section"]}) : Text(hit["title"]);
  return linkTo(label, hit["url"].string());
}

Json fetchArguments(std::string_view slug) {
  return Json::object({{"slug", slug}});
}

// Whatever is read is stored with the conversation, so no more is read than can be quoted.
Json sectionArguments(std::string_view slug, std::string_view url) {
  Json arguments = fetchArguments(slug);
  if (url.contains('#')) arguments.add("anchor", url.substr(url.find('#') + 1));
  arguments.add("subsections", false);
  return arguments;
}

Json sectionArguments(JsonView hit) {
  return sectionArguments(hit["slug"].string(), hit["url"].string());
}

Json searchArguments(const DocsQuestion& asked) {
  // A shortened text gains an ellipsis of three bytes.
  constexpr std::size_t longest = docs::maxQueryLength - 3;
  Json arguments = Json::object({{"query", shorten(asked.question, longest)}, {"limit", maxSources}});
  if (!asked.context.empty()) arguments.add("context", shorten(asked.context, longest));
  if (!asked.page.empty()) arguments.add("page", asked.page);
  return arguments;
}

Items chooseSources(Items hits) {
  std::erase_if(hits, [](JsonView hit) { return hit["coverage"].number() < minCoverage; });
  if (hits.empty()) return hits;
  const double best = hits.front()["score"].number();
  std::erase_if(hits, [&](JsonView hit) { return hit["score"].number() < minLinkedShare * best; });
  return hits;
}

// A heading with nothing but other headings under it is answered by the first of those.
std::string quoteOpening(std::span<const docs::MarkdownSection> parts) {
  const auto part =
      std::ranges::find_if(parts, [](const docs::MarkdownSection& next) { return !next.passages.empty(); });
  return part == parts.end() ? "" : quotePassages(part->passages, {}, answerBytes);
}

std::string quoteHit(JsonView hit, JsonView section, std::size_t budget, bool fromTop = false) {
  const docs::Document document = docs::parseMarkdown(section["markdown"].string());
  const std::vector<docs::MarkdownSection> parts = docs::outline(document);

  // The page may have changed since the search.
  std::vector<std::size_t> best;
  for (const JsonView position : hit["passages"].items()) {
    if (std::cmp_less(position.integer(), parts.back().passages.size())) best.push_back(position.integer());
  }
  if (fromTop) best.clear();
  return quotePassages(parts.back().passages, best, budget);
}

}  // namespace

Step<bool> answerFromDocs(Turn& turn, const DocsQuestion& asked) {
  if (trim(asked.question).empty()) return false;
  const JsonView found = TRY(turn.read(docs::searchTool, searchArguments(asked)));
  const Items sources = chooseSources(itemsOf(found["items"]));
  Items sections;
  for (const JsonView hit : sources) {
    turn.prefetch(docs::fetchTool, sectionArguments(hit));
  }
  for (const JsonView hit : sources) {
    sections.push_back(TRY(turn.read(docs::fetchTool, sectionArguments(hit))));
  }
  const std::size_t budget = asked.atLength ? longAnswerBytes : answerBytes;
  const std::string answer = sources.empty() ? "" : quoteHit(sources[0], sections[0], budget, asked.atLength);
  if (answer.empty()) return false;
  // Without this, a passage on the rest of the question would read as a yes.
  if (found["wordsNotInDocs"].exists() && sources[0]["coverage"].number() < sureCoverage) {
    turn.say("The docs do not mention “{}”. This is the closest that they come:", {found["wordsNotInDocs"]});
  }
  turn.say("{}\n\nFrom {}.", {asMarkdown(answer), citationOf(sources[0])});

  Texts others;
  for (std::size_t rank = 1; rank < sources.size(); ++rank) {
    const bool isClose =
        rank == 1 && sources[1]["score"].number() >= minQuotedShare * sources[0]["score"].number();
    const std::string aside = isClose ? quoteHit(sources[rank], sections[rank], asideBytes) : "";
    if (aside.empty() || aside.size() > answerBytes) {
      others.push_back(citationOf(sources[rank]));
    } else {
      turn.say("{} adds:\n\n{}", {citationOf(sources[rank]), asMarkdown(aside)});
    }
  }
  if (!others.empty()) turn.say("See also {}.", {series(others)});
  return true;
}

Step<> quoteSection(Turn& turn, std::string_view link) {
  const std::string_view slug = link.substr(0, link.find('#'));
  const std::string_view fragment = link.substr(slug.size());
  const JsonView fetched = TRY(turn.read(docs::fetchTool, sectionArguments(slug, link)));
  const docs::Document document = docs::parseMarkdown(fetched["markdown"].string());
  const std::vector<docs::MarkdownSection> parts = docs::outline(document);
  // Only one section was fetched. If its heading has no text, the next section with text comes last.
  const docs::MarkdownSection& section = parts.back();

  Json source =
      Json::object({{"title", fetched["title"]}, {"url", fetched["url"].copyString().append(fragment)}});
  if (!fragment.empty()) source.add("section", section.title);
  const std::string quotation = quotePassages(section.passages, {}, longAnswerBytes);
  turn.say("{}\n\nFrom {}.", {asMarkdown(quotation), citationOf(source)});
  return {};
}

Step<bool> summarizePage(Turn& turn, std::string_view route) {
  const Json arguments = fetchArguments(route);
  const auto isMissing = [&](const Exchange& exchange) {
    return exchange.arguments == arguments && exchange.failure && exchange.failure->starts_with("not_found");
  };
  if (route.empty() || std::ranges::any_of(turn.exchanges(), isMissing)) return false;

  const JsonView article = TRY(turn.read(docs::fetchTool, arguments));
  const docs::Document document = docs::parseMarkdown(article["markdown"].string());
  const std::vector<docs::MarkdownSection> parts = docs::outline(document);
  turn.say(asMarkdown(quoteOpening(parts)));

  Texts sections;
  for (const docs::MarkdownSection& part : parts) {
    if (part.level == 2 && sections.size() < maxSectionsListed) sections.emplace_back(part.title);
  }
  const Text source = linkTo(article["title"], article["url"].string());
  turn.say(sections.empty() ? fill("From {}.", {source})
                            : fill("{} covers:\n\n{}", {source, bullets(sections)}));
  return true;
}

}  // namespace mcpstack::planner
