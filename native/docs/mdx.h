#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace mcpstack::docs {

// Gives the Markdown of the file that an import names, or nothing.
using ImportReader = std::function<std::string(std::string_view path)>;

// Plain Markdown from MDX, or from Markdown with HTML in it. Imports, exports, comments and tags go, and the
// text between tags stays. Admonitions become quotes, and imported pages are written out. Code is not
// touched.
std::string flattenMdx(std::string_view source, const ImportReader& readImport);

}  // namespace mcpstack::docs
