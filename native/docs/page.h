#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "shared/core/json.h"

namespace mcpstack::docs {

// The text of files, by their path inside the folder.
using Files = std::map<std::string, std::string, std::less<>>;

struct Passage {
  // A `pointer` is a list item or a table row that is little more than a link to another page.
  enum class Kind : std::uint8_t { prose, code, pointer };

  std::string text;
  Kind kind = Kind::prose;
};

// A Part of the page's outline, as plain text.
struct Section {
  int level = 1;
  std::string heading;
  std::string anchor;
  std::vector<Passage> passages;
};

struct Page {
  // "02-guides/01-setup.mdx"
  std::string path;
  // "guides/setup", by Docusaurus's rules. The front page's is `frontSlug`.
  std::string slug;
  std::string title;
  // For the navigation.
  std::string label;
  std::optional<double> position;
  std::string description;
  std::string keywords;
  // It stands for its folder, as index.md does.
  bool isIndex = false;
  // Only those who have its address find it.
  bool unlisted = false;
  // Plain Markdown, without front matter.
  std::string markdown;
  std::vector<Section> sections;
  // The paths of the images that it shows.
  std::vector<std::string> images;
};

inline constexpr std::string_view frontSlug = "index";

// Markdown or MDX, by its name.
bool isMarkdownFile(std::string_view path);
// Empty unless the file is an image, by its name.
std::string_view imageTypeOf(std::string_view path);

// Gives nothing for a draft or a partial. `files` holds the page and whatever it imports.
Result<std::optional<Page>> readPage(std::string_view path, const Files& files);
// The settings in a folder's _category_ file, or null.
Json readCategory(std::string_view folder, const Files& files);

struct NumberedName {
  std::string_view name;
  std::optional<double> number;
};

// "setup" and 1 from "01-setup". A date or a version stays whole.
NumberedName splitNumberPrefix(std::string_view name);
// Where `reference` leads from the file at `from`. One that starts with "/" starts at the folder's top.
std::string resolvePath(std::string_view from, std::string_view reference);

}  // namespace mcpstack::docs
