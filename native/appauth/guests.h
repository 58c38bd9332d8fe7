#pragma once

#include <optional>
#include <string_view>

#include "shared/core/json.h"

namespace mcpstack::appauth {

// Identity providers also give valid tokens to people who have not signed in. For such a token, this returns
// a description such as "an anonymous user". For any other it returns nothing.
std::optional<std::string_view> describeGuest(JsonView claims);

}  // namespace mcpstack::appauth
