#pragma once

#include "native/gateway/gateway.h"
#include "native/operations/views/instance.h"
#include "native/store/tables/messages.h"
#include "shared/core/codec.h"

namespace mcpstack::models {
class Catalog;
}

// An operation is a struct with a `static constexpr Spec spec` and the fields that arguments.h describes. Its
// schemas, REST route, OpenAPI entry, MCP tool and command are all derived from it.
//
// A read has one method:
//   Result<Output> run(const Context&)
//
// A write has two:
//   Result<Plan> plan(const Context&)                    says what would change, from stored data alone
//   Result<Output> commit(const Context&, Transaction&)  makes the change
//
// A write may also have these:
//   Result<> fetch(const Context&)             does network or other slow work, before the transaction
//   Result<> finish(const Context&)            does work too long for one transaction, after it
//   std::string contentDigest()                identifies fetched content, to which an approval is bound
//   Result<Reversal> reversal(const Context&)  gives the call that undoes the write, before the commit
namespace mcpstack::operations {

using access::ObjectType;
using access::Relation;
using store::Reversal;
using store::Transaction;

// The long-lived parts of the server that operations use.
struct Services {
  store::Database& database;
  gateway::Gateway& gateway;
  gateway::Upstreams& upstreams;
  gateway::RequestLogger& logger;
  const models::Catalog& catalog;
  Clock clock;
  // Its models are left empty. They change while the server runs, so they come from the catalog.
  views::Instance instance;
  std::function<bool(const std::string& threadId)> hasLiveRun;
};

class Registry;

// What one call of an operation runs with. The caller's permission has been checked, so the target exists.
struct Context {
  const Services& services;
  const Registry& registry;
  const access::Caller& caller;
  Instant now;
  // The target's organization, or the caller's if the target is built in.
  std::string organizationId;
  // Whether only the plan is wanted. If so, no new address may be contacted, and nothing may be stored.
  bool previewing = false;
  const store::Sql* transaction = nullptr;

  // Returns a reader. Inside a write's transaction, it sees that write's own changes.
  [[nodiscard]] store::Sql sql() const { return transaction ? *transaction : services.database.read(); }
  // Returns whether the caller has this relation to the call's organization.
  [[nodiscard]] bool can(Relation relation) const {
    return caller.principal.has(relation, access::Object::organization(organizationId));
  }
  [[nodiscard]] std::string dashboardOrigin() const {
    return services.instance.dashboardUrl.value_or(caller.request.origin);
  }
  [[nodiscard]] std::string mcpUrl(const std::string& id) const {
    return (id == store::operationsServerId ? dashboardOrigin() : caller.request.origin) + "/mcp/" + id;
  }
};

// The relation that a caller must have to the operation's target. The target's id is in the argument named
// after its type, such as `serverId`.
struct Permission {
  ObjectType type;
  Relation relation;
};

// Who can call an operation.
enum class Audience {
  // The operation is also an MCP tool, so agents can call it.
  agents,
  // The operation is only on REST and the command line, for callers who are signed in.
  people,
  // The operation is only on REST and the command line, and needs no token.
  anyone,
};

struct Spec {
  std::string_view name;
  // The command line's words for it, such as "servers get". It is empty if there is no command.
  std::string_view command;
  // The REST method and path, such as "GET /servers/{serverId}".
  std::string_view route;
  std::string_view summary;
  // If this is absent, anyone in the audience may call the operation.
  std::optional<Permission> permission;
  Audience audience = Audience::agents;
};

// One call of a write, holding its arguments and whatever it has fetched.
class Write {
 public:
  virtual ~Write() = default;
  virtual Result<Plan> plan(const Context& context) = 0;
  virtual Result<> fetch(const Context& context) = 0;
  virtual Result<Json> commit(const Context& context, Transaction& transaction) = 0;
  virtual Result<> finish(const Context& context) = 0;
  virtual std::string contentDigest() = 0;
  // Returns nothing if the write cannot be undone.
  virtual std::optional<Reversal> reversal(const Context& context) = 0;
};

struct Operation {
  Spec spec;
  Json inputSchema;
  Json (*outputSchema)() = nullptr;
  // A read has `run`, and a write has `bind`. Both take arguments that match `inputSchema`.
  Result<Json> (*run)(JsonView arguments, const Context& context) = nullptr;
  std::unique_ptr<Write> (*bind)(JsonView arguments) = nullptr;

  [[nodiscard]] bool writes() const { return bind != nullptr; }
  [[nodiscard]] std::string_view method() const { return spec.route.substr(0, spec.route.find(' ')); }
  [[nodiscard]] std::string_view path() const { return spec.route.substr(spec.route.find(' ') + 1); }
};

}  // namespace mcpstack::operations
