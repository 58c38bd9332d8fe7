#include "native/docs/contents.h"

#include <algorithm>
#include <limits>

#include "native/docs/collection.h"
#include "native/docs/markdown.h"
#include "shared/core/text.h"

namespace mcpstack::docs {
namespace {

NavItem navItemOf(const Page& page) {
  return {.label = page.label, .page = &page, .position = page.position};
}

// `folder` is empty or ends with "/". The pages are those under it, in the order of their paths.
NavItem arrangeFolder(const std::string& folder, std::span<const Page* const> pages, const Files& files) {
  NavItem group;
  while (!pages.empty()) {
    const Page& page = *pages.front();
    const std::size_t slash = page.path.find('/', folder.size());
    if (slash == std::string::npos) {
      if (page.isIndex && !folder.empty() && group.page == nullptr) {
        group.page = &page;
      } else {
        group.children.push_back(navItemOf(page));
      }
      pages = pages.subspan(1);
      continue;
    }

    const std::string inner = page.path.substr(0, slash + 1);
    const auto end =
        std::ranges::find_if(pages, [&](const Page* next) { return !next->path.starts_with(inner); });
    NavItem& child = group.children.emplace_back(arrangeFolder(inner, {pages.begin(), end}, files));
    pages = {end, pages.end()};

    const auto [name, number] =
        splitNumberPrefix(std::string_view(inner).substr(folder.size(), slash - folder.size()));
    const Json category = readCategory(inner.substr(0, slash), files);
    const std::string ownLabel =
        child.page != nullptr ? child.page->label : capitalized(replaceAll(name, "-", " "));
    child.label = category["label"].string(ownLabel);
    child.position = child.page != nullptr && child.page->position ? child.page->position : number;
    if (category["position"].isNumber()) child.position = category["position"].number();
  }

  std::ranges::stable_sort(group.children, {}, [](const NavItem& item) {
    const bool isFront = item.page != nullptr && item.page->slug == frontSlug;
    return std::tuple(!isFront, item.position.value_or(std::numeric_limits<double>::max()),
                      !item.children.empty());
  });
  return group;
}

// If the passage is a list item or table row that starts with a link to a page, returns that page.
const Page* listedPage(const Collection& collection, const Page& front, Node passage) {
  Node link = cmark_node_first_child(cmark_node_first_child(passage));
  const bool isEntry = isKind(passage, "item") || isKind(passage, "table_row");
  return isEntry && isKind(link, "link") ? collection.follow(front, cmark_node_get_url(link)) : nullptr;
}

std::vector<NavItem> groupAsListed(const Collection& collection, const Page& front,
                                   std::vector<NavItem> items) {
  std::vector<NavItem> groups{navItemOf(front)};
  std::set<const Page*> placed{&front};
  const Document document = parseMarkdown(front.markdown);
  for (const MarkdownSection& part : outline(document)) {
    NavItem group{.label = part.title};
    for (Node passage : part.passages) {
      const Page* page = listedPage(collection, front, passage);
      if (page != nullptr && !page->unlisted && placed.insert(page).second)
        group.children.push_back(navItemOf(*page));
    }
    if (!group.children.empty()) groups.push_back(std::move(group));
  }
  if (groups.size() == 1) return items;

  std::erase_if(items, [&](const NavItem& item) { return placed.contains(item.page); });
  if (!items.empty()) groups.push_back({.label = "More", .children = std::move(items)});
  return groups;
}

}  // namespace

std::vector<NavItem> arrangeContents(const Collection& collection, std::span<const Page> pages,
                                     const Files& files) {
  std::vector<const Page*> listed;
  for (const Page& page : pages) {
    if (!page.unlisted) listed.push_back(&page);
  }
  std::ranges::sort(listed, {}, &Page::path);
  std::vector<NavItem> items = arrangeFolder("", listed, files).children;

  const Page* front = collection.withSlug(frontSlug);
  const bool hasOwnOrder =
      std::ranges::any_of(items, [](const NavItem& item) { return item.position || !item.children.empty(); });
  if (hasOwnOrder || front == nullptr || front->unlisted) return items;
  return groupAsListed(collection, *front, std::move(items));
}

}  // namespace mcpstack::docs
