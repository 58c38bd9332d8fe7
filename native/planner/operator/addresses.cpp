#include "native/planner/operator/addresses.h"

#include <algorithm>
#include <ranges>

#include "native/planner/common/spelling.h"
#include "shared/core/text.h"

namespace mcpstack::planner {
namespace {

std::string pathOf(std::string_view url) {
  const std::string_view path = url.substr(0, url.find_first_of("?#"));
  return lowercase(path.substr(0, path.find_last_not_of('/') + 1));
}

}  // namespace

bool looksLikeSpec(std::string_view url) {
  const std::string path = pathOf(url);
  return path.ends_with(".json") || path.ends_with(".yaml") || path.ends_with(".yml") ||
         path.contains("openapi") || path.contains("swagger") || path.contains("api-docs");
}

bool looksLikeMcp(std::string_view url) {
  const std::string path = pathOf(url);
  return path.ends_with("/mcp") || path.ends_with("/sse") || path.contains("/mcp/") ||
         path.contains("//mcp.");
}

bool looksLikeWebPage(std::string_view url) {
  const std::string path = pathOf(url);
  return path.ends_with(".html") || path.ends_with("/docs") || path.ends_with("/redoc") ||
         path.ends_with("/swagger-ui") || path.contains("/blob/");
}

std::string_view otherFormatOf(std::string_view url) {
  const std::string path = pathOf(url);
  if (path.contains("postman")) return "a Postman collection";
  if (path.ends_with("graphql")) return "a GraphQL API";
  if (path.ends_with(".wsdl") || lowercase(url).ends_with("?wsdl")) return "a SOAP service";
  return path.ends_with(".proto") ? "a gRPC service" : "";
}

std::string nameFromUrl(std::string_view url) {
  constexpr std::string_view dull =
      "api apis docs doc openapi swagger spec specs schema json yaml yml mcp sse www latest main master raw "
      "blob refs heads public static index rest localhost";
  const auto tells = [&](std::string_view part) {
    const bool isVersion =
        !part.empty() && isDigit(part.back()) && (part.size() <= 3 || isDigit(part.front()));
    return part.size() > 1 && !isVersion && !among(part, dull) && !part.contains("api-docs");
  };
  const std::string path = pathOf(url);
  const std::vector<std::string_view> segments =
      split(std::string_view(path).substr(path.find("://") + 3), '/');
  for (const std::string_view segment : segments | std::views::drop(1) | std::views::reverse) {
    const std::string_view base = segment.substr(0, segment.find('.'));
    if (tells(base)) return titleCase(join(nameWords(percentDecode(base)), " "));
  }
  const std::string_view host = segments.front().substr(segments.front().find('@') + 1);
  std::vector<std::string_view> labels = split(host.substr(0, host.find(':')), '.');
  if (labels.size() > 1) labels.pop_back();
  const auto label = std::ranges::find_if(labels, tells);
  return label == labels.end() ? "New server" : titleCase(*label);
}

}  // namespace mcpstack::planner
