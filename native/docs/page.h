#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mcpstack::docs {

// A heading and what stands between it and the next one.
struct Section {
  std::string heading;
  // As GitHub makes them, so that a link works there too. Empty for the page's opening.
  std::string anchor;
  // Without markup.
  std::string text;
};

struct Page {
  // "guides/gateways" for guides/gateways.md.
  std::string slug;
  // The front matter's title, or else the first top-level heading, or else the slug.
  std::string title;
  // Without byte order mark, carriage returns and front matter.
  std::string markdown;
  std::vector<Section> sections;

  // "/docs/slug#anchor"
  [[nodiscard]] std::string url(std::string_view anchor = "") const;
};

Page readPage(std::string_view slug, std::string_view source);

}  // namespace mcpstack::docs
