#include "native/site/navigation.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "native/site/html.h"

namespace mcpstack::site {
namespace {

using docs::Page;
using docs::Topic;

// These keep a page small however large the folder is.
constexpr std::size_t mostPagesShownOpen = 150;
constexpr std::ptrdiff_t mostTopicsEachSide = 100;

void collectPages(std::span<const Topic> topics, std::vector<const Page*>& pages) {
  for (const Topic& topic : topics) {
    if (topic.page != nullptr) pages.push_back(topic.page);
    collectPages(topic.children, pages);
  }
}

std::vector<const Page*> pagesInOrder(const docs::Collection& collection) {
  std::vector<const Page*> pages;
  collectPages(collection.contents(), pages);
  return pages;
}

bool holds(const Topic& topic, const Page* page) {
  if (page == nullptr) return false;
  return topic.page == page ||
         std::ranges::any_of(topic.children, [&](const Topic& child) { return holds(child, page); });
}

std::string renderTopics(const docs::Collection& collection, std::span<const Topic> topics,
                         const Page* current, bool allOpen) {
  const auto found = std::ranges::find_if(topics, [&](const Topic& topic) { return holds(topic, current); });
  const std::ptrdiff_t middle = found == topics.end() ? 0 : found - topics.begin();
  std::string html = "<ul>";
  topics = topics.first(std::min(middle + mostTopicsEachSide, std::ssize(topics)));
  for (const Topic& topic : topics.subspan(std::max<std::ptrdiff_t>(middle - mostTopicsEachSide, 0))) {
    const bool isOpen = !topic.children.empty() && (allOpen || holds(topic, current));
    html += std::format(R"(<li class="{}">)", isOpen ? "open" : topic.children.empty() ? "leaf" : "closed");
    if (isOpen && topic.page == nullptr) {
      html += std::format("<span>{}</span>", escapeHtml(topic.label));
    } else {
      const Page* target = firstPageOf({&topic, 1});
      html += std::format(R"(<a href="{}"{}>{}</a>)", collection.localUrl(target->slug),
                          target == current ? R"( aria-current="page")" : "", escapeHtml(topic.label));
    }
    if (isOpen) html += renderTopics(collection, topic.children, current, false);
    html += "</li>";
  }
  return html + "</ul>";
}

}  // namespace

const Page* firstPageOf(std::span<const Topic> topics) {
  if (topics.empty()) return nullptr;
  return topics.front().page != nullptr ? topics.front().page : firstPageOf(topics.front().children);
}

std::string renderContents(const docs::Collection& collection, const Page* current) {
  return renderTopics(collection, collection.contents(), current,
                      pagesInOrder(collection).size() <= mostPagesShownOpen);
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

std::string renderNeighbours(const docs::Collection& collection, const Page& page) {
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
