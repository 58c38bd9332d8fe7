#pragma once

#include "native/gateway/gateway.h"
#include "native/operations/views/accounts.h"
#include "native/store/tables/messages.h"
#include "shared/core/codec.h"

namespace mcpstack::models {
class Catalog;
}

// An operation is a record of its arguments with a `static constexpr Spec spec`, and either
//
//   Result<Output> run(const Context&)                     a read, or
//
//   Result<Plan> plan(const Context&)                      a write: what would change, from stored data
//   Result<Output> commit(const Context&, Transaction&)    and the change itself, with optionally
//   Result<> fetch(const Context&)                         network work, done before the transaction
//   Result<> finish(const Context&)                        work too long for one transaction, done after it
//   std::string contentDigest()                            fetched content that an approval is bound to
//   Result<Reversal> reversal(const Context&)              the call that undoes it, read before the commit.
//
// Its schemas, REST route, OpenAPI entry, MCP tool and command are all derived from that.
namespace mcpstack::operations {

using access::ObjectType;
using access::Relation;
using store::Reversal;
using store::Transaction;

struct Services {
  store::Database& database;
  gateway::Gateway& gateway;
  gateway::Upstreams& upstreams;
  gateway::RequestLogger& logger;
  const models::Catalog& catalog;
  Clock clock;
  // Without its models, which change while the server runs and come from the catalog.
  views::Instance instance;
  std::function<bool(const std::string& threadId)> hasLiveRun;
};

class Registry;

// The caller's permission has been checked, so the operation's target exists.
struct Context {
  const Services& services;
  const Registry& registry;
  const access::Caller& caller;
  Instant now;
  // The target's, or the caller's for a built-in target.
  std::string organizationId;
  // Only the plan is wanted, so no new address may be contacted and nothing stored.
  bool previewing = false;
  const store::Sql* transaction = nullptr;

  // Inside a write, this sees the write's own changes.
  [[nodiscard]] store::Sql sql() const { return transaction ? *transaction : services.database.read(); }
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

// A relation to the object whose id is the argument named after its type, such as `serverId`.
struct Need {
  ObjectType type;
  Relation relation;
};

enum class Audience {
  // An MCP tool, and so within an agent's reach.
  agents,
  // REST and the command line only.
  people,
  // Those, without a token.
  anyone,
};

struct Spec {
  std::string_view name;
  // "servers get"
  std::string_view command;
  // "GET /servers/{serverId}"
  std::string_view route;
  std::string_view summary;
  std::optional<Need> need;
  Audience audience = Audience::agents;
  // Replaces or removes something, where other writes only add.
  bool destructive = false;
};

// An operation with its arguments.
class Invocation {
 public:
  virtual ~Invocation() = default;
  virtual Result<Json> run(const Context& context) = 0;
  virtual Result<Plan> plan(const Context& context) = 0;
  virtual Result<> fetch(const Context& context) = 0;
  virtual Result<Json> commit(const Context& context, Transaction& transaction) = 0;
  virtual Result<> finish(const Context& context) = 0;
  virtual std::string contentDigest() = 0;
  // Gives nothing for a write that cannot be undone.
  virtual std::optional<Reversal> reversal(const Context& context) = 0;
};

struct Operation {
  Spec spec;
  bool writes = false;
  Json inputSchema;
  Json (*outputSchema)() = nullptr;
  std::unique_ptr<Invocation> (*bind)(JsonView arguments) = nullptr;

  [[nodiscard]] std::string_view method() const { return spec.route.substr(0, spec.route.find(' ')); }
  [[nodiscard]] std::string_view path() const { return spec.route.substr(spec.route.find(' ') + 1); }
};

}  // namespace mcpstack::operations
