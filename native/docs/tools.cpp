#include "native/docs/tools.h"

#include <algorithm>
#include <cmath>

#include "native/docs/collection.h"
#include "native/docs/markdown.h"
#include "shared/core/text.h"

namespace mcpstack::docs {
namespace {

constexpr std::size_t maxExcerptBytes = 280;

constexpr std::string_view searchSchema = R"({
  "type": "object", "required": ["query"], "additionalProperties": false,
  "properties": {
    "query": {"type": "string", "minLength": 1, "maxLength": 1000, "description": "Keywords or a question."},
    "context": {"type": "string", "maxLength": 1000, "description": "What a follow-up question refers to."},
    "page": {"type": "string", "description": "The route that the reader has open."},
    "limit": {"type": "integer", "minimum": 1, "maximum": 20, "default": 5}
  }
})";

constexpr std::string_view fetchSchema = R"({
  "type": "object", "required": ["slug"], "additionalProperties": false,
  "properties": {
    "slug": {"type": "string", "description": "The slug of a search result, or a page's route."},
    "anchor": {"type": "string", "description": "What follows # in a link, to read only that section."},
    "subsections": {"type": "boolean", "default": true}
  }
})";

double rounded(float number) {
  return std::round(number * 100.0) / 100;
}

ToolResult searchDocs(const Collection& collection, JsonView arguments) {
  const Search search{
      .query = arguments["query"].string(),
      .context = arguments["context"].string(),
      .page = arguments["page"].exists() ? collection.find(arguments["page"].string()) : nullptr,
      .limit = static_cast<std::size_t>(arguments["limit"].integer(5))};
  Json items = Json::array();
  const SearchResults found = collection.search(search);
  for (const Hit& hit : found.hits) {
    Json passages = Json::array();
    for (const std::size_t position : hit.passages) {
      passages.push(position);
    }
    Json item = describeHit(collection, hit);
    item.add("slug", hit.page->slug).add("score", rounded(hit.score)).add("coverage", rounded(hit.coverage));
    items.push(std::move(item.add("passages", std::move(passages))));
  }
  Json result = Json::object({{"items", std::move(items)}});
  if (!found.unknownWords.empty()) result.add("wordsNotInDocs", join(found.unknownWords, ", "));
  return ToolOutput{.structured = std::move(result)};
}

// Returns the lines such as "[label]: /address" that the links in `text` need.
std::string linkDefinitionsFor(std::string_view text, std::span<const std::string_view> lines) {
  const std::string lowered = lowercase(text);
  std::string definitions;
  for (const std::string_view line : lines) {
    const std::size_t end = line.find(']');
    if (!line.starts_with('[') || end == std::string_view::npos || !line.substr(end).starts_with("]:"))
      continue;
    if (lowered.contains(lowercase(line.substr(0, end + 1))) && !text.contains(line)) {
      definitions.append("\n\n").append(line);
    }
  }
  return definitions;
}

// The empty anchor is the page's opening. Without `subsections`, a heading that has no text of its own still
// comes with the first text that follows it.
Result<std::string> markdownOfSection(const Page& page, std::string_view anchor, bool subsections) {
  const Document document = parseMarkdown(page.markdown);
  const std::vector<MarkdownSection> parts = outline(document);
  const auto part = std::ranges::find(parts, percentDecode(anchor), &MarkdownSection::anchor);
  if (part == parts.end()) return fail(Code::not_found, "That page has no section " + quote(anchor) + ".");
  const auto endsBefore = [&](const MarkdownSection& earlier, const MarkdownSection& later) {
    return subsections ? later.level <= part->level : !earlier.passages.empty();
  };
  const auto last = std::adjacent_find(part, parts.end(), endsBefore);
  const auto next = last == parts.end() ? last : last + 1;

  const std::vector<std::string_view> lines = split(page.markdown, '\n');
  const auto lineOf = [&](std::vector<MarkdownSection>::const_iterator start) {
    if (start == parts.begin()) return lines.begin();
    return start == parts.end() ? lines.end() : lines.begin() + cmark_node_get_start_line(start->heading) - 1;
  };
  const std::string text = join(std::span(lineOf(part), lineOf(next)), "\n");
  return text + linkDefinitionsFor(text, lines);
}

ToolResult fetchPage(const Collection& collection, JsonView arguments) {
  const std::string_view slug = arguments["slug"].string();
  const Page* page = collection.find(slug);
  if (page == nullptr) {
    return fail(Code::not_found,
                "No docs page has the slug " + quote(slug) + ". Search the docs to find one.");
  }
  const std::string_view anchor = arguments["anchor"].string();
  const bool subsections = arguments["subsections"].boolean(true);
  const std::string markdown =
      anchor.empty() && subsections ? page->markdown : TRY(markdownOfSection(*page, anchor, subsections));
  return ToolOutput{.structured = Json::object({{"slug", page->slug},
                                                {"title", page->title},
                                                {"url", collection.citationUrl(*page)},
                                                {"markdown", markdown}})};
}

}  // namespace

const std::vector<Tool>& tools() {
  static const std::vector<Tool> tools{
      {.name = std::string(searchTool),
       .description =
           "Search the documentation. Gives the best sections first, each with an excerpt, a link and "
           "the slug of its page. A coverage under 0.5 means that the section lacks most of the query.",
       .inputSchema = Json::literal(searchSchema).dump(),
       .readOnly = true},
      {.name = std::string(fetchTool),
       .description = "Read one page of the documentation as Markdown, with the link to cite.",
       .inputSchema = Json::literal(fetchSchema).dump(),
       .readOnly = true}};
  return tools;
}

ToolResult callTool(const Collection& collection, std::string_view tool, JsonView arguments) {
  if (tool == searchTool) return searchDocs(collection, arguments);
  if (tool == fetchTool) return fetchPage(collection, arguments);
  return fail(Code::not_found, "The docs server has no tool " + quote(tool) + ".");
}

Json describeHit(const Collection& collection, const Hit& hit) {
  const Section& section = *hit.section;
  Json item = Json::object({{"title", hit.page->title}});
  if (!section.anchor.empty()) item.add("section", section.heading);
  item.add("url", collection.citationUrl(*hit.page, section.anchor));
  const std::string_view passage =
      section.passages.empty() ? hit.page->description
                               : section.passages[hit.passages.empty() ? 0 : hit.passages.front()].text;
  item.add("excerpt", shorten(passage, maxExcerptBytes));
  return item;
}

}  // namespace mcpstack::docs
