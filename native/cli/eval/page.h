#pragma once

#include <memory>

#include "native/cli/eval/cases.h"
#include "native/tools/message.h"

namespace mcpstack::cli::eval {

// Plays the browser in one case: it declares tools and context with each run, and answers frontend calls.
class Page {
 public:
  virtual ~Page() = default;

  // Returns the frontend tools, as AG-UI declares them.
  [[nodiscard]] virtual Json tools() const = 0;
  [[nodiscard]] virtual Json appContext() const = 0;
  // Whether the tool is one of the app's own, and not of the SDK.
  [[nodiscard]] virtual bool isAppTool(std::string_view /*tool*/) const { return false; }
  // Whether the page would ask its user before it ran the tool.
  [[nodiscard]] virtual bool asksBefore(std::string_view /*tool*/) const { return false; }
  virtual Result<std::string> answer(const ToolCall& call) = 0;
};

// Opens the dashboard or the docs for a built-in agent, and otherwise the page that `pageFile` describes,
// which may be null. The case and the file must outlive the page.
std::unique_ptr<Page> openPage(const Case& script, std::string_view agentId, JsonView pageFile);

}  // namespace mcpstack::cli::eval
