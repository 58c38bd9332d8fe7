#pragma once

#include "native/operations/all_operations.h"
#include "native/store/tables/approvals.h"

namespace mcpstack::operations {

// Runs operations for every transport. It checks arguments and permission, and commits a write together with
// its audit event. It is also the built-in MCP server whose tools are the operations.
class Registry : public gateway::BuiltInServer {
 public:
  explicit Registry(Services services);

  // Runs a read or a write. An agent's write comes with the `consent` that approved it.
  Result<Json> execute(const access::Caller& caller, const Operation& operation, JsonView arguments,
                       const gateway::Consent* consent = nullptr) const;
  // Plans a write without making it, and returns the plan with what an approval of it is bound to.
  Result<store::Approval> preview(const access::Caller& caller, const Operation& operation,
                                  JsonView arguments) const;

  [[nodiscard]] const Services& services() const { return services_; }

  [[nodiscard]] const std::vector<Tool>& tools() const override { return tools_; }
  ToolResult call(const access::Caller& caller, const Tool& tool, JsonView arguments,
                  const gateway::Consent* consent) override;
  Result<store::Approval> propose(const access::Caller& caller, const Tool& tool,
                                  JsonView arguments) override;

  [[nodiscard]] std::string organizationOf(const access::Caller& caller, const Tool& tool,
                                           JsonView arguments) const override;

 private:
  Result<Context> authorize(const access::Caller& caller, const Operation& operation, JsonView arguments,
                            const Transaction* transaction) const;
  Result<Json> commit(access::Caller caller, const Operation& operation, JsonView arguments, Write& write,
                      const gateway::Consent* consent, Transaction& transaction) const;

  Services services_;
  std::vector<Tool> tools_;
};

}  // namespace mcpstack::operations
