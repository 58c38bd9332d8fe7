#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace mcpstack::docs {

// Returns the Markdown of the file that an import names, or an empty string.
using ImportReader = std::function<std::string(std::string_view path)>;

// Converts MDX, or Markdown with HTML in it, to plain Markdown. Imports, exports, comments and tags go, and
// the text between tags stays. Admonitions become quotes, and imported pages are written out. Code is not
// touched.
std::string flattenMdx(std::string_view source, const ImportReader& readImport);

}  // namespace mcpstack::docs
