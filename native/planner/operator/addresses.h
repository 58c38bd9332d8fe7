#pragma once

#include <string>
#include <string_view>

// What a URL tells by its wording. The planner never opens one.
namespace mcpstack::planner {

bool looksLikeSpec(std::string_view url);
bool looksLikeMcp(std::string_view url);
// A page that shows a spec to people, such as Swagger UI or a code host's view of a file.
bool looksLikeWebPage(std::string_view url);
// An API description in a format other than OpenAPI, or "".
std::string_view otherFormatOf(std::string_view url);
// The most telling word of the path, or else of the host. The user can change it before approving.
std::string nameFromUrl(std::string_view url);

}  // namespace mcpstack::planner
