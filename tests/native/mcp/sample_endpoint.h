#pragma once

#include "native/mcp/server.h"

namespace mcpstack::mcp {

// `echo` gives its arguments back, and `wipe` always fails.
class SampleEndpoint : public Endpoint {
 public:
  std::vector<Tool> tools{{"echo", R"(Says "it" back.)", R"({"type":"object"})", true, false},
                          {"wipe", "Wipes.", R"({"type":"object","required":["id"]})", false, true}};

  void addTools(int count, std::size_t descriptionBytes = 0) {
    for (int index = 0; index < count; ++index) {
      tools.push_back(
          {"tool" + std::to_string(index), std::string(descriptionBytes, 'x'), R"({"type":"object"})"});
    }
  }

  [[nodiscard]] std::string title() const override { return "Sample"; }
  std::vector<Tool> listTools() override { return tools; }

  std::optional<ToolResult> callTool(std::string_view name, JsonView arguments) override {
    if (name == "echo") return ToolOutput{.structured = arguments};
    if (name == "wipe") return ToolResult(fail(Code::permission_denied, "Only an editor may wipe."));
    return std::nullopt;
  }
};

}  // namespace mcpstack::mcp
