#include "native/docs/library.h"

#include <algorithm>

#include "native/docs/search_index.h"
#include "shared/core/text.h"

namespace mcpstack {
// Defined by mcpstack_embed.
std::span<const EmbeddedFile> docFiles();
}  // namespace mcpstack

namespace mcpstack::docs {
namespace {

constexpr std::string_view searchTool = "searchMcpStackDocs";
constexpr std::string_view fetchTool = "getMcpStackDoc";
constexpr int defaultHitCount = 5;

Tool readingTool(std::string_view name, std::string description, std::string_view schema) {
  return {.name = std::string(name),
          .description = std::move(description),
          .inputSchema = Json::literal(schema).dump(),
          .readOnly = true};
}

}  // namespace

std::span<const EmbeddedFile> productDocs() {
  return docFiles();
}

// Pages are read and indexed on first use, which keeps both out of the server's start.
struct Library::State {
  std::span<const EmbeddedFile> files;
  std::once_flag pagesRead;
  std::vector<Page> readPages;
  std::once_flag indexBuilt;
  std::optional<SearchIndex> builtIndex;

  const std::vector<Page>& pages() {
    std::call_once(pagesRead, [this] {
      constexpr std::string_view extension = ".md";
      for (const auto& [path, content] : files) {
        if (!path.ends_with(extension)) continue;
        readPages.push_back(readPage(path.substr(0, path.size() - extension.size()), content));
      }
    });
    return readPages;
  }

  ToolResult search(std::string_view query, int limit) {
    std::call_once(indexBuilt, [this] { builtIndex.emplace(pages()); });
    Json items = Json::array();
    for (const Hit& hit : builtIndex->search(query, limit)) {
      items.push(Json::object({{"slug", hit.page->slug},
                               {"title", hit.page->title},
                               {"section", hit.section->heading},
                               {"url", hit.page->url(hit.section->anchor)},
                               {"excerpt", hit.excerpt}}));
    }
    return ToolOutput{.structured = Json::object({{"items", std::move(items)}})};
  }

  ToolResult fetch(std::string_view slug) {
    const auto page = std::ranges::find(pages(), slug, &Page::slug);
    if (page == pages().end()) {
      return fail(Code::not_found,
                  "No docs page has the slug " + quote(slug) + ". Search the docs to find one.");
    }
    return ToolOutput{.structured = Json::object({{"slug", page->slug},
                                                  {"title", page->title},
                                                  {"url", page->url()},
                                                  {"markdown", page->markdown}})};
  }
};

Library::Library(std::span<const EmbeddedFile> files) : state_(std::make_unique<State>(files)) {}

Library::~Library() = default;

const std::vector<Tool>& Library::tools() {
  static const std::vector<Tool> tools{
      readingTool(
          searchTool,
          "Search the MCP Stack documentation. Gives the best sections first, each with an excerpt, a "
          "link and the slug of its page.",
          R"({"type": "object", "required": ["query"], "additionalProperties": false, "properties": {
                    "query": {"type": "string", "minLength": 1, "description": "Keywords or a question."},
                    "limit": {"type": "integer", "minimum": 1, "maximum": 20, "default": 5}}})"),
      readingTool(fetchTool,
                  "Read one page of the MCP Stack documentation as Markdown, with the link to cite.",
                  R"({"type": "object", "required": ["slug"], "additionalProperties": false, "properties": {
                    "slug": {"type": "string", "description": "The slug of a search result."}}})")};
  return tools;
}

ToolResult Library::call(std::string_view tool, JsonView arguments) const {
  if (tool == searchTool) {
    return state_->search(arguments["query"].string(),
                          static_cast<int>(arguments["limit"].integer(defaultHitCount)));
  }
  if (tool == fetchTool) return state_->fetch(arguments["slug"].string());
  return fail(Code::not_found, "The docs server has no tool " + quote(tool) + ".");
}

}  // namespace mcpstack::docs
