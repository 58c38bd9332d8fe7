#include "native/models/citations.h"

#include <format>

#include "native/models/prompt/results.h"
#include "shared/core/text.h"

namespace mcpstack::models {
namespace {

// The pages are not called sources, since the answer may be that they say nothing on the question.
constexpr std::string_view readingListStart = "\n\nPages read for this question: ";

std::string linkTo(JsonView page) {
  std::string label;
  for (const char character : page["title"].string()) {
    if (std::string_view("\\`*_<").contains(character)) label += '\\';
    label += character;
  }
  // Even an escaped bracket would end the label for the link filter.
  label = replaceAll(replaceAll(label, "[", "("), "]", ")");
  return std::format("[{}]({})", label, page["url"].string());
}

}  // namespace

bool citesPage(std::string_view answer, std::string_view url) {
  answer = answer.substr(0, answer.find(readingListStart));
  return std::ranges::any_of(std::string_view(")# "),
                             [&](char next) { return answer.contains(std::format("]({}{}", url, next)); });
}

std::string readingList(const std::vector<const Message*>& messages, std::string_view answer) {
  const auto question = std::ranges::find(messages | std::views::reverse, Speaker::user, &Message::role);
  const Results results(std::vector<const Message*>(question.base(), messages.end()));
  std::vector<std::string> links;
  for (const NamedResult& result : results.all()) {
    if (result.tool != "getMcpStackDoc" || result.message->failed) continue;
    const Json page = Json::literal(result.message->content);
    if (citesPage(answer, page["url"].string())) return "";
    std::string link = linkTo(page);
    if (!std::ranges::contains(links, link)) links.push_back(std::move(link));
  }
  return links.empty() ? "" : std::string(readingListStart) + join(links, ", ");
}

}  // namespace mcpstack::models
