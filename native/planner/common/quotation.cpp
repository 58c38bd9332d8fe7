#include "native/planner/common/quotation.h"

#include <algorithm>
#include <format>
#include <optional>

#include "shared/core/text.h"

namespace mcpstack::planner {
namespace {

using docs::isKind;
using docs::Node;

constexpr std::size_t maxPassageBytes = 2400;

bool isRowOrItem(Node passage) {
  return isKind(passage, "item") || isKind(cmark_node_parent(passage), "table");
}

// A relative link would lead nowhere from a chat, and one to a page that was not read is no citation.
void dropLocalLinks(Node passage) {
  for (Node image : docs::descendantsOf(passage, CMARK_NODE_IMAGE)) {
    docs::unwrapNode(image);
  }
  for (Node link : docs::descendantsOf(passage, CMARK_NODE_LINK)) {
    const std::string_view url = cmark_node_get_url(link);
    if (!url.starts_with("https://") || url.contains("/docs/")) docs::unwrapNode(link);
  }
}

// Code is always fenced, because indented code that follows a list would join its last item.
std::string markdownOfCode(Node block) {
  std::string code = shorten(cmark_node_get_literal(block), maxPassageBytes);
  if (!code.ends_with('\n')) code += '\n';
  std::string fence = "```";
  while (code.contains(fence)) {
    fence += '`';
  }
  const std::string_view info = cmark_node_get_fence_info(block);
  return std::format("{0}{1}\n{2}{0}", fence, info.substr(0, info.find_first_of(" {`")), code);
}

std::string markdownOf(Node passage) {
  if (isKind(passage, "code_block")) return markdownOfCode(passage);
  dropLocalLinks(passage);
  std::string markdown = docs::toMarkdown(passage);
  if (markdown.size() <= maxPassageBytes || isKind(cmark_node_parent(passage), "table")) return markdown;
  markdown = shorten(markdown, maxPassageBytes);
  const bool endsInCode = (markdown.size() - replaceAll(markdown, "```", "").size()) / 3 % 2 == 1;
  return endsInCode ? std::string(trim(markdown.substr(0, markdown.rfind("```")))) : markdown;
}

class Quotation {
 public:
  Quotation(std::span<const Node> passages, std::size_t budget)
      : passages_(passages), budget_(budget), taken_(passages.size()) {}

  [[nodiscard]] bool isShort() const { return size_ < budget_ / 3; }

  // Adds a passage and those that it needs to make sense. Returns the position after the last one added.
  std::size_t takeWithNeighbours(std::size_t at) {
    const std::size_t first = startOfBlock(at);
    const bool isCode = isKind(passages_[at], "code_block");
    if (first > 0 && (introduces(first - 1) || (isCode && isKind(passages_[first - 1], "paragraph"))))
      take(first - 1);

    const bool isStep = cmark_node_get_list_type(cmark_node_parent(passages_[at])) == CMARK_ORDERED_LIST;
    if (isStep || isKind(passages_[at], "table_header")) takeBlock(first);
    if (isKind(passages_[first], "table_header")) take(first);
    take(at);

    const std::size_t next = at + 1;
    if (next == passages_.size() || !isKind(passages_[at], "paragraph")) return next;
    if (introduces(at) || isKind(passages_[next], "code_block")) return takeBlock(next);
    return next;
  }

  // Works like takeWithNeighbours, but adds and returns nothing if that would exceed the budget.
  std::optional<std::size_t> takeIfRoom(std::size_t at) {
    if (at >= passages_.size()) return std::nullopt;
    Quotation longer = *this;
    const std::size_t next = longer.takeWithNeighbours(at);
    if (longer.size_ > budget_) return std::nullopt;
    *this = std::move(longer);
    return next;
  }

  [[nodiscard]] std::string text() const {
    std::vector<std::string> blocks;
    for (const std::size_t first : blockStarts_) {
      std::vector<std::string> lines;
      for (std::size_t at = first; at == first || continuesBlock(at); ++at) {
        if (taken_[at]) lines.push_back(markdownOf(passages_[at]));
      }
      blocks.push_back(join(lines, "\n"));
    }
    return join(blocks, "\n\n");
  }

 private:
  [[nodiscard]] bool continuesBlock(std::size_t at) const {
    return at < passages_.size() && isRowOrItem(passages_[at]) &&
           cmark_node_previous(passages_[at]) != nullptr;
  }

  [[nodiscard]] std::size_t startOfBlock(std::size_t at) const {
    while (continuesBlock(at)) {
      --at;
    }
    return at;
  }

  [[nodiscard]] bool introduces(std::size_t at) const {
    return isKind(passages_[at], "paragraph") && docs::plainText(passages_[at]).ends_with(':');
  }

  void take(std::size_t at) {
    if (taken_[at]) return;
    taken_[at] = true;
    size_ += docs::plainText(passages_[at]).size();
    if (!std::ranges::contains(blockStarts_, startOfBlock(at))) blockStarts_.push_back(startOfBlock(at));
  }

  // A list or a table may run over the budget, since half of one can mislead.
  std::size_t takeBlock(std::size_t first) {
    take(first);
    std::size_t at = first + 1;
    for (; continuesBlock(at) && (at == first + 1 || size_ < budget_ + budget_ / 3); ++at) {
      take(at);
    }
    return at;
  }

  std::span<const Node> passages_;
  std::size_t budget_;
  std::size_t size_ = 0;
  std::vector<bool> taken_;
  // The first position of each quoted paragraph, list or table, in the order in which they are quoted.
  std::vector<std::size_t> blockStarts_;
};

}  // namespace

std::string quotePassages(std::span<const Node> passages, std::span<const std::size_t> best,
                          std::size_t budget) {
  if (passages.empty()) return "";
  Quotation quotation(passages, budget);
  const std::size_t lead = best.empty() ? 0 : best.front();
  std::optional<std::size_t> next = quotation.takeWithNeighbours(lead);
  for (const std::size_t at : best) {
    quotation.takeIfRoom(at);
  }
  // A short opening line alone, as before a long table, answers nothing.
  if (best.empty() && *next < passages.size() && quotation.isShort())
    next = quotation.takeWithNeighbours(*next);
  // Prose goes on, while the rows and items after a matching one are about other things.
  const bool readsOn = best.empty() || !isRowOrItem(passages[lead]);
  while (readsOn && next) {
    next = quotation.takeIfRoom(*next);
  }
  // A section's first paragraph often says what the rest takes for granted.
  if (isKind(passages.front(), "paragraph")) quotation.takeIfRoom(0);
  const auto example =
      std::ranges::find_if(passages, [](Node passage) { return isKind(passage, "code_block"); });
  if (readsOn) quotation.takeIfRoom(example - passages.begin());
  return quotation.text();
}

}  // namespace mcpstack::planner
