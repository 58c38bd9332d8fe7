#include "native/operations/framework/registry.h"

#include "native/operations/framework/declare.h"
#include "native/operations/framework/previews.h"
#include "native/store/engine/guard.h"
#include "native/store/engine/read_scope.h"
#include "native/store/tables/agents.h"
#include "native/store/tables/names.h"
#include "shared/core/schema.h"

namespace mcpstack::operations {
namespace {

std::string idArgument(ObjectType type) {
  return std::string(nameOf(type)) + "Id";
}

std::string targetIdOf(const Operation& operation, const Context& context, JsonView arguments) {
  const auto& need = operation.spec.need;
  if (!need || need->type == ObjectType::organization || need->type == ObjectType::installation) {
    return context.organizationId;
  }
  return arguments[idArgument(need->type)].copyString();
}

// Creating something changes no target, so it has no version to go stale.
std::int64_t versionOf(const store::Sql& sql, std::string_view targetId) {
  if (const auto server = store::findServer(sql, targetId)) return server->version;
  if (const auto agent = store::findAgent(sql, targetId)) return agent->version;
  return 0;
}

Result<> checkTarget(const gateway::Consent& consent, const std::string& targetId, const store::Sql& sql) {
  if (consent.approval.targetId != targetId) {
    return invalid("An edit cannot point the approval at another target. Nothing was changed.");
  }
  if (consent.approval.targetVersion != versionOf(sql, targetId)) {
    return fail(Code::conflict,
                consent.undoes ? "The target has changed since this write, so it was not undone."
                               : "The target has changed since this plan was made, so nothing was changed.");
  }
  return {};
}

Result<> checkArguments(const access::Caller& caller, const Operation& operation, JsonView arguments) {
  TRY(validate(operation.inputSchema, arguments));
  if (caller.route.via == store::Via::rest) return {};
  for (const auto [name, value] : arguments.members()) {
    if (operation.inputSchema["properties"][name]["writeOnly"].boolean()) {
      return invalid(quote(name) + " is a secret. Enter it in the dashboard or the command line.");
    }
  }
  return {};
}

// The names of what the arguments refer to, by id. After a deletion they could no longer be read.
std::map<std::string, std::optional<std::string>> namesIn(JsonView arguments, const store::Sql& sql) {
  std::map<std::string, std::optional<std::string>> names;
  for (const auto [key, value] : arguments.members()) {
    if (key.ends_with("Id")) names.emplace(value.string(), store::findName(sql, value.string()));
  }
  return names;
}

bool isRestricted(const Spec& spec) {
  return !spec.need || spec.need->type == ObjectType::installation ||
         spec.need->relation == Relation::can_manage_members;
}

}  // namespace

const std::vector<Operation>& allOperations() {
  static const std::vector<Operation> operations = [] {
    std::vector<Operation> declared;
    for (const auto declareFile :
         {declareOrganizationOperations, declareServerOperations,      declareDeployOperations,
          declareToolOperations,         declareActivityOperations,    declareHostingOperations,
          declareAgentOperations,        declareAgentAccessOperations, declareConversationOperations,
          declareErasureOperations,      declareGatewayOperations,     declareSessionOperations,
          declareLinkOperations,         declareMemberOperations,      declareInvitationOperations,
          declareOverviewOperations,     declareDirectoryOperations,   declareAccessOperations,
          declareInstallationOperations, declareModelOperations,       declareAuditOperations,
          declareUsageOperations,        declareRequestLogOperations}) {
      declareFile(declared);
    }
    for (Operation& operation : declared) {
      if (bindsToPreview(operation)) addPreviewDigestArgument(operation);
    }
    return declared;
  }();
  return operations;
}

const Operation* findOperation(std::string_view name) {
  const auto found =
      std::ranges::find(allOperations(), name, [](const Operation& each) { return each.spec.name; });
  return found == allOperations().end() ? nullptr : &*found;
}

Registry::Registry(Services services) : services_(std::move(services)) {
  for (const Operation& operation : allOperations()) {
    if (operation.spec.audience != Audience::agents) continue;
    tools_.push_back({.name = std::string(operation.spec.name),
                      .description = std::string(operation.spec.summary),
                      .inputSchema = toolArguments(operation.inputSchema).dump(),
                      .readOnly = !operation.writes,
                      // MCP counts all that does more than add.
                      .destructive = operation.writes && !operation.spec.name.contains("Create")});
  }
}

Result<Context> Registry::admit(const access::Caller& caller, const Operation& operation, JsonView arguments,
                                const Transaction* transaction) const {
  Context context{.services = services_,
                  .registry = *this,
                  .caller = caller,
                  .now = services_.clock(),
                  .organizationId = std::string(arguments["organizationId"].string(caller.organizationId)),
                  .transaction = transaction};
  if (operation.spec.audience != Audience::anyone) TRY(caller.requireSignedIn());
  if (const auto& need = operation.spec.need) {
    const access::Object target = TRY(access::findObject(
        context.sql(), need->type, targetIdOf(operation, context, arguments), caller.organizationId));
    TRY(caller.principal.require(need->relation, target));
    if (need->type != ObjectType::installation) context.organizationId = target.organizationId;
  }
  return context;
}

Result<Json> Registry::execute(const access::Caller& caller, const Operation& operation, JsonView arguments,
                               const gateway::Consent* consent) const {
  TRY(checkArguments(caller, operation, arguments));
  // No GET uses the network.
  std::optional<store::ReadScope> scope;
  if (operation.method() == "GET") scope.emplace(services_.database);
  const Context context = TRY(admit(caller, operation, arguments, nullptr));
  const auto invocation = operation.bind(arguments);
  if (!operation.writes) return invocation->run(context);

  // Whatever can be refused is refused before the network is used.
  if (consent) TRY(checkTarget(*consent, targetIdOf(operation, context, arguments), context.sql()));
  TRY(invocation->plan(context));
  TRY(invocation->fetch(context));
  if (consent && !consent->edited && consent->approval.contentDigest != invocation->contentDigest()) {
    return specHasChanged();
  }
  Result<Json> result = services_.database.write([&](Transaction& transaction) {
    return commit(caller, operation, arguments, *invocation, consent, transaction);
  });
  if (result) TRY(invocation->finish(context));
  return result;
}

// Token, permission, quota and version may all have changed since they were first checked.
Result<Json> Registry::commit(access::Caller caller, const Operation& operation, JsonView arguments,
                              Invocation& invocation, const gateway::Consent* consent,
                              Transaction& transaction) const {
  TRY(access::reauthenticate(transaction, caller, services_.clock()));
  const Context context = TRY(admit(caller, operation, arguments, &transaction));
  const std::string targetId = targetIdOf(operation, context, arguments);
  if (consent) TRY(checkTarget(*consent, targetId, transaction));

  const Plan plan = TRY(invocation.plan(context));
  if (const JsonView shown = arguments[previewDigestArgument]; shown.exists()) {
    TRY(checkPreviewDigest(shown.string(), plan, invocation.contentDigest()));
  }
  if (consent && !consent->edited && !consent->undoes && bindsToPreview(operation)) {
    TRY(checkNoNewConsequences(consent->approval.plan, plan));
  }
  store::Receipt receipt{.at = context.now, .targetId = targetId};
  if (consent && !plan.changes.empty()) receipt.reversal = invocation.reversal(context);
  auto namesBefore = namesIn(arguments, transaction);
  Json result = TRY(invocation.commit(context, transaction));

  const bool targetIsNew = targetId == context.organizationId && result["id"].isString();
  store::AuditEvent event{
      .at = context.now,
      .organizationId = context.organizationId,
      .actor = caller.principal.label,
      .via = caller.route.via,
      .operation = std::string(operation.spec.name),
      .targetId = targetIsNew ? result["id"].copyString() : targetId,
      .restricted = isRestricted(operation.spec),
      .summary = consent && consent->undoes ? "Undo: " + consent->approval.plan.title : plan.title,
      .changes = plan.changes};
  event.targetName = namesBefore[event.targetId];
  if (consent) event.approvalId = consent->approval.id;
  receipt.auditId = store::addAuditEvent(transaction, event);
  if (consent) {
    receipt.targetVersion = versionOf(transaction, targetId);
    TRY(consent->spend(transaction, {plan, std::move(receipt), result}));
  }
  return result;
}

Result<store::Approval> Registry::preview(const access::Caller& caller, const Operation& operation,
                                          JsonView arguments) const {
  if (!operation.writes) return invalid(std::string(operation.spec.name) + " is not a write.");
  TRY(checkArguments(caller, operation, arguments));
  Context context = TRY(admit(caller, operation, arguments, nullptr));
  context.previewing = true;

  // The version is read first, so a change while planning makes the approval stale.
  store::Approval approval{.targetId = targetIdOf(operation, context, arguments)};
  approval.targetVersion = versionOf(context.sql(), approval.targetId);

  const auto invocation = operation.bind(arguments);
  TRY(invocation->plan(context));
  TRY(invocation->fetch(context));
  approval.plan = TRY(invocation->plan(context));
  approval.contentDigest = invocation->contentDigest();
  if (approval.plan.changes.empty()) approval.plan.notes.emplace_back("Nothing would change.");
  return approval;
}

ToolResult Registry::call(const access::Caller& caller, const Tool& tool, JsonView arguments,
                          const gateway::Consent* consent) {
  Json result =
      TRY(store::guarded([&] { return execute(caller, *findOperation(tool.name), arguments, consent); }));
  return ToolOutput{.structured = std::move(result)};
}

std::string Registry::organizationOf(const access::Caller& caller, const Tool& tool,
                                     JsonView arguments) const {
  const access::Principal& principal = caller.principal;
  const auto& need = findOperation(tool.name)->spec.need;
  const auto memberships =
      std::ranges::count(principal.relationships, ObjectType::organization, &store::Relationship::objectType);
  if (!need || memberships < 2) return caller.organizationId;

  const auto target =
      access::findObject(services_.database.read(), need->type,
                         arguments[idArgument(need->type)].copyString(), caller.organizationId);
  return target && principal.roleIn(target->organizationId) ? target->organizationId : caller.organizationId;
}

Result<store::Approval> Registry::propose(const access::Caller& caller, const Tool& tool,
                                          JsonView arguments) {
  return preview(caller, *findOperation(tool.name), arguments);
}

}  // namespace mcpstack::operations
