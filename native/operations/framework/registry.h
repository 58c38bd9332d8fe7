#pragma once

#include "native/operations/framework/operation.h"
#include "native/store/tables/approvals.h"

namespace mcpstack::operations {

// Every operation, in the order of the docs.
const std::vector<Operation>& allOperations();
const Operation* findOperation(std::string_view name);

// The one dispatcher. Whatever the transport, it checks arguments and permission, and commits a write
// together with its audit entry. It is also the operations server.
class Registry : public gateway::BuiltInServer {
 public:
  explicit Registry(Services services);

  Result<Json> execute(const access::Caller& caller, const Operation& operation, JsonView arguments,
                       const gateway::Consent* consent = nullptr) const;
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
  Result<Context> admit(const access::Caller& caller, const Operation& operation, JsonView arguments,
                        const Transaction* transaction) const;
  Result<Json> commit(access::Caller caller, const Operation& operation, JsonView arguments,
                      Invocation& invocation, const gateway::Consent* consent,
                      Transaction& transaction) const;

  Services services_;
  std::vector<Tool> tools_;
};

}  // namespace mcpstack::operations
