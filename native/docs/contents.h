#pragma once

#include <span>

#include "native/docs/page.h"

namespace mcpstack::docs {

class Collection;

// An item of the sidebar: a page, a group, or a group with a page of its own.
struct NavItem {
  std::string label;
  const Page* page = nullptr;
  std::optional<double> position;
  std::vector<NavItem> children;
};

// Builds the sidebar from the folder tree. Docs without folders are grouped like the lists of links on their
// front page.
std::vector<NavItem> arrangeContents(const Collection& collection, std::span<const Page> pages,
                                     const Files& files);

}  // namespace mcpstack::docs
