#include "native/docs/tools.h"

#include <algorithm>
#include <cmath>

#include "native/docs/collection.h"
#include "native/docs/markdown.h"
#include "shared/core/text.h"

namespace mcpstack::docs {
namespace {

constexpr std::size_t longestExcerpt = 280;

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
    "anchor": {"type": "string", "description": "What follows # in a link, to read only that section."}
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
  const Findings found = collection.search(search);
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

// With the sections under it.
Result<std::string> markdownOfSection(const Page& page, std::string_view anchor) {
  const Document document = parseMarkdown(page.markdown);
  const std::vector<Part> parts = outline(document);
  const auto part = std::ranges::find(parts, percentDecode(anchor), &Part::anchor);
  if (part == parts.end()) return fail(Code::not_found, "That page has no section " + quote(anchor) + ".");
  const auto next =
      std::find_if(part + 1, parts.end(), [&](const Part& later) { return later.level <= part->level; });

  const std::vector<std::string_view> lines = split(page.markdown, '\n');
  const auto lineOf = [&](const Part& start) {
    return lines.begin() + cmark_node_get_start_line(start.heading) - 1;
  };
  return join(std::span(lineOf(*part), next == parts.end() ? lines.end() : lineOf(*next)), "\n");
}

ToolResult fetchPage(const Collection& collection, JsonView arguments) {
  const std::string_view slug = arguments["slug"].string();
  const Page* page = collection.find(slug);
  if (page == nullptr) {
    return fail(Code::not_found,
                "No docs page has the slug " + quote(slug) + ". Search the docs to find one.");
  }
  const std::string_view anchor = arguments["anchor"].string();
  const std::string markdown = anchor.empty() ? page->markdown : TRY(markdownOfSection(*page, anchor));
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
  item.add("excerpt", shorten(passage, longestExcerpt));
  return item;
}

}  // namespace mcpstack::docs
