#pragma once

#include <span>

#include "native/docs/page.h"

namespace mcpstack::docs {

class Collection;

// An entry of the navigation: a page, a group, or a group with a page of its own.
struct Topic {
  std::string label;
  const Page* page = nullptr;
  std::optional<double> position;
  std::vector<Topic> children;
};

// Follows the folders. Docs without folders are grouped as the lists of links on their front page are.
std::vector<Topic> arrangeContents(const Collection& collection, std::span<const Page> pages,
                                   const Files& files);

}  // namespace mcpstack::docs
