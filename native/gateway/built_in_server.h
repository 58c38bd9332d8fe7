#pragma once

#include <functional>

#include "native/access/caller.h"
#include "native/store/tables/approvals.h"
#include "native/store/tables/messages.h"
#include "native/store/tables/threads.h"
#include "native/tools/tool.h"

namespace mcpstack::gateway {

// A write, as its transaction is about to commit.
struct Commitment {
  const Plan& plan;
  store::Receipt receipt;
  // Absent for a write to an upstream, which is sent only after the commit.
  JsonView result;
};

// A person's yes to one held write, or to undoing it.
struct Consent {
  const store::Approval& approval;
  // The person changed the arguments first.
  bool edited = false;
  bool undoes = false;
  // Runs in the transaction that adds the audit entry. An error stops the write.
  std::function<Result<>(store::Transaction&, const Commitment&)> spend;
};

// A tool server inside this process. It checks arguments and permissions itself.
class BuiltInServer {
 public:
  virtual ~BuiltInServer() = default;
  [[nodiscard]] virtual const std::vector<Tool>& tools() const = 0;
  virtual ToolResult call(const access::Caller& caller, const Tool& tool, JsonView arguments,
                          const Consent* consent) = 0;

  // Whose log a call belongs in.
  [[nodiscard]] virtual std::string organizationOf(const access::Caller& caller, const Tool& /*tool*/,
                                                   JsonView /*arguments*/) const {
    return caller.organizationId;
  }

  // Checks a write without making it. Gives an approval with its plan and what it is bound to.
  virtual Result<store::Approval> propose(const access::Caller& /*caller*/, const Tool& tool,
                                          JsonView /*arguments*/) {
    return invalid(tool.name + " is not a write.");
  }
};

}  // namespace mcpstack::gateway
