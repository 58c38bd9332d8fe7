#include "native/site/site.h"

#include <algorithm>
#include <format>

#include "native/docs/tools.h"
#include "native/site/article.h"
#include "native/site/html.h"
#include "native/site/navigation.h"
#include "shared/core/text.h"

namespace mcpstack::site {
namespace {

constexpr std::string_view docsPath = "/docs";
constexpr std::size_t searchResults = 8;
constexpr std::size_t maxDescriptionBytes = 200;

constexpr std::string_view pagePolicy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
// An SVG file that is opened by itself could otherwise run scripts on this origin.
constexpr std::string_view imagePolicy = "default-src 'none'; style-src 'unsafe-inline'; sandbox";

constexpr std::string_view missingPage =
    R"(<div class="missing"><small>404</small><h1>Page not found</h1>)"
    R"(<p>The docs have no page at this address. It may have been moved or renamed.</p>)"
    R"(<button type="button" class="button" data-search>Search the docs</button></div>)";

bool isUnder(std::string_view path, std::string_view base) {
  return path.starts_with(base) && (path.size() == base.size() || path[base.size()] == '/');
}

http::Response redirectTo(std::string location) {
  return {.status = 302, .headers = {{"Location", std::move(location)}}};
}

http::Response searchResponse(const docs::Collection& collection, std::string_view queryString) {
  const QueryParameters parameters = parseQuery(queryString);
  const auto given = std::ranges::find(parameters, "q", &QueryParameters::value_type::first);
  const std::string query = given == parameters.end() ? "" : repairUtf8(given->second);

  http::Response response;
  if (countCharacters(query) > docs::maxQueryLength) {
    response = http::refusal(400, Code::invalid_argument,
                             std::format("q may have at most {} characters.", docs::maxQueryLength));
  } else {
    Json items = Json::array();
    const docs::SearchResults found =
        collection.search({.query = query, .limit = searchResults, .unfinished = !query.ends_with(' ')});
    for (const docs::Hit& hit : found.hits) {
      items.push(docs::describeHit(collection, hit));
    }
    response = {.contentType = "application/json",
                .body = Json::object({{"items", std::move(items)}}).dump()};
  }
  response.headers.emplace_back("Access-Control-Allow-Origin", "*");
  return response;
}

std::string descriptionOf(const docs::Page& page) {
  const std::vector<docs::Passage>& opening = page.sections.front().passages;
  return shorten(page.description.empty() && !opening.empty() ? opening.front().text : page.description,
                 maxDescriptionBytes);
}

}  // namespace

struct Site::View {
  int status = 200;
  std::string title;
  std::string description;
  // The docs that the header links to and searches.
  std::string_view docsPath;
  bool unlisted = false;
  std::string html;
};

Result<http::Response> Site::handle(const http::Request& request) const {
  if (!isUnder(request.path, docsPath)) return home();
  const bool wantsProduct = isUnder(request.path, docs::productDocsPath);
  std::string_view rest = request.path;
  rest.remove_prefix(wantsProduct ? docs::productDocsPath.size() : docsPath.size());
  if (wantsProduct && !library_.hasTeamDocs()) return redirectTo(std::string(docsPath).append(rest));

  if (rest.starts_with('/')) rest.remove_prefix(1);
  if (rest.ends_with('/')) rest.remove_suffix(1);
  const std::string name = percentDecode(rest);
  const auto collection = wantsProduct ? library_.productDocs() : TRY(library_.publicDocs());
  if (name == "search.json") return searchResponse(*collection, request.query);
  if (std::optional<std::string> image = collection->image(name)) {
    return http::Response{
        .headers = {{"Cache-Control", "max-age=60"}, {"Content-Security-Policy", std::string(imagePolicy)}},
        .contentType = std::string(docs::imageTypeOf(name)),
        .body = *std::move(image)};
  }
  return docsPage(*collection, name);
}

http::Response Site::home() const {
  const std::string_view productDocs = library_.hasTeamDocs() ? docs::productDocsPath : docsPath;
  return render(
      {.title = "MCP Stack: an agent inside your app that asks before it writes",
       .description = "One self-hosted server turns your API into MCP tools, and puts an agent in your app.",
       .docsPath = productDocs,
       .html = fillTemplate(templates_.home, {{"docs", productDocs}})});
}

http::Response Site::docsPage(const docs::Collection& collection, std::string_view slug) const {
  const docs::Page* page = collection.withSlug(slug);
  const docs::Page* first = firstPageOf(collection.contents());
  if (page == nullptr && slug.empty() && first != nullptr)
    return redirectTo(collection.localUrl(first->slug));

  View view{.status = 404, .title = "Page not found", .docsPath = collection.baseUrls().path};
  std::string text(missingPage);
  if (page != nullptr) {
    view = {.title = page->title,
            .description = descriptionOf(*page),
            .docsPath = view.docsPath,
            .unlisted = page->unlisted};
    text = renderArticle(collection, *page) + renderPreviousAndNext(collection, *page);
  }
  view.title += " · Docs";
  view.html = fillTemplate(templates_.docs, {{"contents", renderSidebar(collection, page)},
                                             {"text", text},
                                             {"outline", page != nullptr ? renderOutline(*page) : ""}});
  return render(view);
}

http::Response Site::render(const View& view) const {
  http::Response response{
      .status = view.status,
      .headers = {{"Cache-Control", "no-cache"},
                  {"Content-Security-Policy", std::string(pagePolicy)},
                  {"Referrer-Policy", "same-origin"}},
      .contentType = "text/html; charset=utf-8",
      .body = fillTemplate(templates_.layout, {{"title", escapeHtml(view.title)},
                                               {"description", escapeHtml(view.description)},
                                               {"docs", view.docsPath},
                                               {"content", view.html}})};
  if (view.unlisted) response.headers.emplace_back("X-Robots-Tag", "noindex");
  return response;
}

}  // namespace mcpstack::site
