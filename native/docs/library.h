#pragma once

#include <memory>
#include <vector>

#include "native/base/embedded.h"
#include "native/tools/tool.h"

namespace mcpstack::docs {

// The product's own docs/ folder.
std::span<const EmbeddedFile> productDocs();

// A set of Markdown pages, searchable by section, and the two tools of the docs server. Safe to share
// between threads.
class Library {
 public:
  // The files must outlive the library. Only those ending in .md are read.
  explicit Library(std::span<const EmbeddedFile> files);
  ~Library();

  // searchMcpStackDocs and getMcpStackDoc.
  [[nodiscard]] static const std::vector<Tool>& tools();
  // The arguments have passed the tool's input schema.
  [[nodiscard]] ToolResult call(std::string_view tool, JsonView arguments) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace mcpstack::docs
