#pragma once

#include "native/docs/library.h"
#include "native/gateway/built_in_server.h"
#include "shared/core/schema.h"

namespace mcpstack::gateway {

// Open to everyone, so it never looks at the caller.
class DocsServer : public BuiltInServer {
 public:
  explicit DocsServer(std::span<const EmbeddedFile> files) : library_(files) {}

  [[nodiscard]] const std::vector<Tool>& tools() const override { return docs::Library::tools(); }

  ToolResult call(const access::Caller& /*caller*/, const Tool& tool, JsonView arguments,
                  const Consent* /*consent*/) override {
    TRY(validate(Json::literal(tool.inputSchema), arguments));
    return library_.call(tool.name, arguments);
  }

 private:
  docs::Library library_;
};

}  // namespace mcpstack::gateway
