#include "native/operations/framework/reference.h"

#include <format>

#include "native/operations/all_operations.h"
#include "native/operations/framework/arguments.h"
#include "native/operations/framework/previews.h"
#include "shared/core/text.h"

namespace mcpstack::operations {
namespace {

constexpr std::string_view introduction = R"(# Operation reference

`mcpstack reference` prints this page from the server's own list of operations. They share the
[REST API's conventions](cli.md#rest-api).

Routes are under `/api/v1`. An operation with a tool is also served at `/mcp/srv_operations`, and so is within the
operator's reach. An argument with `?` is optional. Writes also take the `previewDigest` of their plan.
)";

std::string_view groupOf(const Operation& operation) {
  const std::string_view command = operation.spec.command;
  return command.contains(' ') ? command.substr(0, command.find(' ')) : "other";
}

std::string argumentsOf(const Operation& operation) {
  std::vector<std::string> arguments;
  for (const auto [name, schema] : operation.inputSchema["properties"].members()) {
    if (name == previewDigestArgument) continue;
    const bool required = isRequired(operation.inputSchema, name);
    arguments.push_back(std::format("`{}{}`", name, required ? "" : "?"));
  }
  return join(arguments, ", ");
}

std::string rowOf(const Operation& operation) {
  const Spec& spec = operation.spec;
  const std::string command = spec.command.empty() ? "" : std::format("`{}`", spec.command);
  const std::string tool = spec.audience == Audience::agents ? std::format("`{}`", spec.name) : "";
  return std::format("| {} | `{}` | {} | {} | {} |\n", spec.summary, spec.route, command, tool,
                     argumentsOf(operation));
}

}  // namespace

std::string writeReference() {
  std::vector<std::string_view> groups;
  for (const Operation& operation : allOperations()) {
    if (!std::ranges::contains(groups, groupOf(operation))) groups.push_back(groupOf(operation));
  }

  std::string page(introduction);
  for (const std::string_view group : groups) {
    page += std::format("\n## `{}`\n\n| Does | Route | Command | Tool | Arguments |\n|---|---|---|---|---|\n",
                        group);
    for (const Operation& operation : allOperations()) {
      if (groupOf(operation) == group) page += rowOf(operation);
    }
  }
  return page;
}

}  // namespace mcpstack::operations
