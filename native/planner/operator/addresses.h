#pragma once

#include <string>
#include <string_view>

// These functions judge a URL by its text alone. The planner never fetches one.
namespace mcpstack::planner {

bool looksLikeSpec(std::string_view url);
bool looksLikeMcp(std::string_view url);
// Whether the URL is of a page that shows a spec to people, such as Swagger UI or a code host's view of a
// file.
bool looksLikeWebPage(std::string_view url);
// Names the kind of API if the URL is of a description in a format other than OpenAPI, or returns "".
std::string_view otherFormatOf(std::string_view url);
// Suggests a name from the most telling word of the path, or else of the host. The user can change it before
// approving.
std::string nameFromUrl(std::string_view url);

}  // namespace mcpstack::planner
