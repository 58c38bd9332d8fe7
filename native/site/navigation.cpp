#include "native/site/navigation.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "shared/core/text.h"

namespace mcpstack::site {
namespace {

using docs::NavItem;
using docs::Page;

// These limits keep the sidebar small however large the folder is.
constexpr std::size_t maxPagesShownOpen = 150;
constexpr std::ptrdiff_t maxItemsEachSide = 100;

void collectPages(std::span<const NavItem> items, std::vector<const Page*>& pages) {
  for (const NavItem& item : items) {
    if (item.page != nullptr) pages.push_back(item.page);
    collectPages(item.children, pages);
  }
}

std::vector<const Page*> pagesInOrder(const docs::Collection& collection) {
  std::vector<const Page*> pages;
  collectPages(collection.contents(), pages);
  return pages;
}

bool holds(const NavItem& item, const Page* page) {
  if (page == nullptr) return false;
  return item.page == page ||
         std::ranges::any_of(item.children, [&](const NavItem& child) { return holds(child, page); });
}

std::string renderNavItems(const docs::Collection& collection, std::span<const NavItem> items,
                           const Page* current, bool allOpen) {
  const auto found = std::ranges::find_if(items, [&](const NavItem& item) { return holds(item, current); });
  const std::ptrdiff_t middle = found == items.end() ? 0 : found - items.begin();
  std::string html = "<ul>";
  items = items.first(std::min(middle + maxItemsEachSide, std::ssize(items)));
  for (const NavItem& item : items.subspan(std::max<std::ptrdiff_t>(middle - maxItemsEachSide, 0))) {
    const bool isOpen = !item.children.empty() && (allOpen || holds(item, current));
    html += std::format(R"(<li class="{}">)", isOpen ? "open" : item.children.empty() ? "leaf" : "closed");
    if (isOpen && item.page == nullptr) {
      html += std::format("<span>{}</span>", escapeHtml(item.label));
    } else {
      const Page* target = firstPageOf({&item, 1});
      html += std::format(R"(<a href="{}"{}>{}</a>)", collection.localUrl(target->slug),
                          target == current ? R"( aria-current="page")" : "", escapeHtml(item.label));
    }
    if (isOpen) html += renderNavItems(collection, item.children, current, false);
    html += "</li>";
  }
  return html + "</ul>";
}

}  // namespace

const Page* firstPageOf(std::span<const NavItem> items) {
  if (items.empty()) return nullptr;
  return items.front().page != nullptr ? items.front().page : firstPageOf(items.front().children);
}

std::string renderSidebar(const docs::Collection& collection, const Page* current) {
  return renderNavItems(collection, collection.contents(), current,
                        pagesInOrder(collection).size() <= maxPagesShownOpen);
}

std::string renderOutline(const Page& page) {
  std::string items;
  for (const docs::Section& section : page.sections | std::views::drop(1)) {
    if (section.level > 3) continue;
    items += std::format(R"(<li class="level-{}"><a href="#{}">{}</a></li>)", section.level,
                         escapeHtml(section.anchor), escapeHtml(section.heading));
  }
  if (items.empty()) return "";
  return std::format(
      R"(<nav class="outline" aria-label="On this page"><span>On this page</span><ul>{}</ul></nav>)", items);
}

std::string renderPreviousAndNext(const docs::Collection& collection, const Page& page) {
  const std::vector<const Page*> pages = pagesInOrder(collection);
  const auto here = std::ranges::find(pages, &page);
  if (here == pages.end()) return "";
  const auto link = [&](const Page* other, std::string_view relation, std::string_view caption) {
    return std::format(R"(<a rel="{}" href="{}"><small>{}</small> {}</a>)", relation,
                       collection.localUrl(other->slug), caption, escapeHtml(other->label));
  };
  return std::format(R"(<nav class="neighbours" aria-label="Previous and next">{}{}</nav>)",
                     here == pages.begin() ? "" : link(here[-1], "prev", "Previous"),
                     here + 1 == pages.end() ? "" : link(here[1], "next", "Next"));
}

}  // namespace mcpstack::site
