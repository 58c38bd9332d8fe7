#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "shared/core/json.h"

namespace mcpstack::docs {

// Maps the path of each file inside a docs folder to its text.
using Files = std::map<std::string, std::string, std::less<>>;

struct Passage {
  // A `pointer` is a list item or a table row that is little more than a link to another page.
  enum class Kind : std::uint8_t { prose, code, pointer };

  std::string text;
  Kind kind = Kind::prose;
};

// A heading and the passages under it, as plain text.
struct Section {
  int level = 1;
  std::string heading;
  std::string anchor;
  std::vector<Passage> passages;
};

struct Page {
  // The file's path inside the folder, such as "02-guides/01-setup.mdx".
  std::string path;
  // The page's part of its URL by Docusaurus's rules, such as "guides/setup". The front page has `frontSlug`.
  std::string slug;
  std::string title;
  // The label and the position place the page in the sidebar.
  std::string label;
  std::optional<double> position;
  std::string description;
  std::string keywords;
  // An index page, such as index.md, has the URL of its folder.
  bool isIndex = false;
  // An unlisted page is served, but left out of the search and the sidebar.
  bool unlisted = false;
  // The page's text as plain Markdown, without front matter or MDX.
  std::string markdown;
  std::vector<Section> sections;
  // The paths of the images that the page shows.
  std::vector<std::string> images;
};

inline constexpr std::string_view frontSlug = "index";

// Tells by its extension whether a file is Markdown or MDX.
bool isMarkdownFile(std::string_view path);
// Returns the media type for an image's extension, or an empty string for any other file.
std::string_view imageTypeOf(std::string_view path);

// Parses one page, or returns nothing for a draft or a partial. `files` holds the page and whatever it
// imports.
Result<std::optional<Page>> readPage(std::string_view path, const Files& files);
// Returns the settings in a folder's _category_ file, or null.
Json readCategory(std::string_view folder, const Files& files);

struct NumberedName {
  std::string_view name;
  std::optional<double> number;
};

// Splits "01-setup" into "setup" and 1. A date or a version stays whole.
NumberedName splitNumberPrefix(std::string_view name);
// Resolves `reference` against the file at `from`. A leading "/" stands for the top of the docs folder.
std::string resolvePath(std::string_view from, std::string_view reference);

}  // namespace mcpstack::docs
