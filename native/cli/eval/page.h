#pragma once

#include <memory>

#include "native/cli/eval/cases.h"
#include "native/tools/message.h"

namespace mcpstack::cli::eval {

// The browser's part in one case: what it declares with each run, and how it answers frontend calls.
class Page {
 public:
  virtual ~Page() = default;

  // As AG-UI declares them.
  [[nodiscard]] virtual Json tools() const = 0;
  [[nodiscard]] virtual Json appContext() const = 0;
  // Whether the tool is one of the app's own, and not of the SDK.
  [[nodiscard]] virtual bool isStandIn(std::string_view /*tool*/) const { return false; }
  // Whether the page would ask its user before it ran the tool.
  [[nodiscard]] virtual bool asksBefore(std::string_view /*tool*/) const { return false; }
  virtual Result<std::string> answer(const ToolCall& call) = 0;
};

// The dashboard or the docs for a built-in agent, and for any other the page that `pageFile` describes, which
// may be null. The case and the file must outlive it.
std::unique_ptr<Page> openPage(const Case& script, std::string_view agentId, JsonView pageFile);

}  // namespace mcpstack::cli::eval
