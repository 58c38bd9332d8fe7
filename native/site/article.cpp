#include "native/site/article.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "native/docs/markdown.h"
#include "native/site/highlight.h"
#include "shared/core/text.h"

namespace mcpstack::site {
namespace {

using docs::Node;

Node htmlBlock(const std::string& before, const std::string& after = "") {
  Node block = cmark_node_new(CMARK_NODE_CUSTOM_BLOCK);
  cmark_node_set_on_enter(block, before.c_str());
  cmark_node_set_on_exit(block, after.c_str());
  return block;
}

bool isWebAddress(std::string_view url) {
  const std::string start = lowercase(url.substr(0, 8));
  return start.starts_with("https://") || start.starts_with("http://") || start.starts_with("mailto:");
}

// Returns the URL that a link on the page should have, or an empty string if a reader could not follow it.
std::string targetOf(const docs::Collection& collection, const docs::Page& page, std::string_view url) {
  if (isWebAddress(url) || url.starts_with('#')) return std::string(url);
  const std::string_view reference = url.substr(0, url.find('#'));
  if (const docs::Page* target = collection.follow(page, reference)) {
    return collection.localUrl(target->slug).append(url.substr(reference.size()));
  }
  if (!url.starts_with('/') || url.starts_with("//") || docs::isMarkdownFile(reference)) return "";
  // Any other absolute path is a page of the site that publishes the docs.
  const std::string published = collection.baseUrls().published.value_or("");
  return published.substr(0, published.find('/', std::string_view("https://").size())).append(url);
}

void resolveLinks(Node root, const docs::Collection& collection, const docs::Page& page) {
  for (Node link : docs::descendantsOf(root, CMARK_NODE_LINK)) {
    const std::string target = targetOf(collection, page, cmark_node_get_url(link));
    cmark_node_set_url(link, target.c_str());
    if (target.empty()) docs::unwrapNode(link);
  }
  for (Node image : docs::descendantsOf(root, CMARK_NODE_IMAGE)) {
    const std::string url = cmark_node_get_url(image);
    const std::string path = docs::resolvePath(page.path, percentDecode(url));
    const bool isInLink = docs::isKind(cmark_node_parent(image), "link");
    if (isWebAddress(url) && !isInLink) {
      // A remote image becomes a link, because loading it would tell another site who reads the page.
      Node link = cmark_node_new(CMARK_NODE_LINK);
      cmark_node_set_url(link, url.c_str());
      if (cmark_node_first_child(image) == nullptr) {
        cmark_node_append_child(link, cmark_node_new(CMARK_NODE_TEXT));
        cmark_node_set_literal(cmark_node_first_child(link), "Image");
      }
      docs::replaceNode(image, link);
    } else if (collection.hasImage(path)) {
      cmark_node_set_url(image, collection.localUrl(path).c_str());
    } else {
      docs::unwrapNode(image);
    }
  }
}

void wrapCodeAndTables(Node root) {
  for (Node code : docs::descendantsOf(root, CMARK_NODE_CODE_BLOCK)) {
    const std::string_view info = cmark_node_get_fence_info(code);
    const std::string html =
        highlight(cmark_node_get_literal(code), info.substr(0, info.find_first_of(" {")));
    docs::replaceNode(code, htmlBlock(std::format(
                                R"(<div class="code"><pre tabindex="0"><code>{}</code></pre></div>)", html)));
  }
  for (Node block : docs::childrenOf(root)) {
    if (!docs::isKind(block, "table")) continue;
    Node scroller = htmlBlock(R"(<div class="table" tabindex="0">)", "</div>");
    cmark_node_insert_before(block, scroller);
    cmark_node_append_child(scroller, block);
  }
}

void anchorHeading(const docs::MarkdownSection& part) {
  const int level = std::max(part.level, 2);
  const std::string anchor = escapeHtml(part.anchor);
  docs::replaceNode(
      part.heading,
      htmlBlock(std::format(R"(<h{} id="{}">)", level, anchor),
                std::format(R"(<a class="anchor" href="#{}" aria-label="Link to this section"></a></h{}>)",
                            anchor, level)));
}

}  // namespace

std::string renderArticle(const docs::Collection& collection, const docs::Page& page) {
  const docs::Document document = docs::parseMarkdown(page.markdown);
  const std::vector<docs::MarkdownSection> parts = docs::outline(document);
  if (parts.front().heading != nullptr) cmark_node_free(parts.front().heading);
  std::ranges::for_each(parts | std::views::drop(1), anchorHeading);
  for (Node nested : docs::descendantsOf(document.get(), CMARK_NODE_HEADING)) {
    cmark_node_set_heading_level(nested, std::max(cmark_node_get_heading_level(nested), 2));
  }
  resolveLinks(document.get(), collection, page);
  wrapCodeAndTables(document.get());
  return std::format("<article><h1>{}</h1>\n{}</article>", escapeHtml(page.sections.front().heading),
                     docs::toHtml(document.get()));
}

}  // namespace mcpstack::site
