#include "native/operations/views/agents.h"

#include "native/operations/conversations.h"
#include "native/operations/declare.h"
#include "native/operations/paging.h"
#include "native/operations/planning.h"
#include "native/operations/summaries.h"

namespace mcpstack::operations {
namespace {

Result<store::Agent> loadAgent(const Context& context, const std::string& id) {
  if (auto agent = store::findAgent(context.sql(), id)) return *std::move(agent);
  return std::unexpected(access::notFound(ObjectType::agent, id));
}

std::optional<views::Budget> budgetOf(const Context& context, const store::Agent& agent) {
  if (!context.can(Relation::can_view_billing)) return std::nullopt;
  const store::UsageFilter thisMonth{context.organizationId, agent.id, store::monthStart(context.now)};
  views::Budget budget{store::totalUsage(context.sql(), thisMonth).costUsd};
  if (agent.monthlyBudgetMicros) {
    budget.limitUsd = toDollars(*agent.monthlyBudgetMicros);
    budget.remainingUsd =
        toDollars(std::max<std::int64_t>(0, *agent.monthlyBudgetMicros - toMicros(budget.spentUsd)));
  }
  return budget;
}

views::AgentDetail describeAgent(const Context& context, const store::Agent& agent) {
  const store::Sql sql = context.sql();
  const access::Object object = access::objectOf(ObjectType::agent, agent, context.organizationId);
  views::AgentSummary summary{.id = agent.id,
                              .name = agent.name,
                              .description = agent.description,
                              .builtIn = object.builtIn,
                              .servers = store::listAgentServers(sql, agent.id),
                              .budget = budgetOf(context, agent),
                              .canEdit = context.caller.principal.has(Relation::editor, object),
                              .updatedAt = agent.updatedAt};

  const Instant since = store::Window::of(TimeRange::month, context.now).start;
  store::ConversationFilter filter = conversationsOf(context, agent.id);
  summary.conversations30d = store::countConversations(sql, filter, since);
  filter.onlyForReview = true;
  summary.conversationsToReview = store::countConversations(sql, filter, since);
  return {std::move(summary), agent.prompt};
}

// What creating and updating an agent have in common.
struct AgentSettings {
  std::optional<std::string> description;
  std::optional<std::string> prompt;
  std::optional<std::vector<std::string>> serverIds;
  std::optional<double> monthlyBudgetUsd;

  Result<store::Agent> applyTo(store::Agent agent, const std::optional<std::string>& name) const {
    if (name) agent.name = TRY(cleanName(*name));
    agent.description = description.value_or(agent.description);
    agent.prompt = prompt.value_or(agent.prompt);
    if (monthlyBudgetUsd) agent.monthlyBudgetMicros = toMicros(*monthlyBudgetUsd);
    return agent;
  }

  // Giving a server to an agent opens it to that agent's users, so it takes an editor of the server.
  Result<> planServers(const Context& context, const std::string& agentId, Plan& plan) const {
    const auto current = store::listAgentServers(context.sql(), agentId);
    std::vector<std::string> names;
    for (const std::string& serverId : *serverIds) {
      if (serverId == store::operationsServerId) {
        return invalid("The operations server cannot be given to an agent.");
      }
      const store::Server server = TRY(loadServer(context, serverId));
      const access::Object object = access::objectOf(ObjectType::server, server, context.organizationId);
      if (object.organizationId != context.organizationId) {
        return std::unexpected(access::notFound(ObjectType::server, serverId));
      }
      if (!object.builtIn && !std::ranges::contains(current, serverId, &store::NamedResource::id)) {
        TRY(context.caller.principal.require(Relation::editor, object));
      }
      names.push_back(server.name);
    }
    notePlanned(plan, "Servers", join(current | std::views::transform(&store::NamedResource::name), ", "),
                join(names, ", "));
    return {};
  }

  Result<Plan> planChange(const Context& context, std::string title, const store::Agent& before,
                          const store::Agent& after) const {
    if (monthlyBudgetUsd) {
      TRY(context.caller.principal.require(Relation::can_view_billing,
                                           access::Object::organization(context.organizationId)));
    }
    Plan plan{std::move(title)};
    notePlanned(plan, "Name", before.name, after.name);
    notePlanned(plan, "Description", before.description, after.description);
    notePlanned(plan, "Prompt", before.prompt, after.prompt);
    notePlanned(plan, budgetLabel, formatMicros(before.monthlyBudgetMicros),
                formatMicros(after.monthlyBudgetMicros));
    if (serverIds) TRY(planServers(context, before.id, plan));
    return plan;
  }

  views::AgentDetail save(const Context& context, Transaction& transaction, store::Agent agent) const {
    store::saveAgent(transaction, agent, context.now);
    if (serverIds) store::setAgentServers(transaction, agent.id, *serverIds);
    return describeAgent(context, agent);
  }
};

struct ListAgents : Paged {
  static constexpr Spec spec{.name = "mcpstackListAgents",
                             .command = "agents list",
                             .route = "GET /agents",
                             .summary = "Lists agents with their servers, budget and conversation counts.",
                             .need = Need{ObjectType::organization, Relation::viewer}};
  std::optional<std::string> organizationId;
  JSON_FIELDS(organizationId, limit, cursor)

  Result<views::Page<views::AgentSummary>> run(const Context& context) const {
    const auto page = TRY(pageOf(store::listAgents(context.sql(), context.organizationId)));
    views::Page<views::AgentSummary> summaries{.nextCursor = page.nextCursor};
    for (const store::Agent& agent : page.items) {
      summaries.items.push_back(describeAgent(context, agent));
    }
    return summaries;
  }
};

struct GetAgent {
  static constexpr Spec spec{.name = "mcpstackGetAgent",
                             .command = "agents get",
                             .route = "GET /agents/{agentId}",
                             .summary = "Gives an agent's prompt, servers and budget.",
                             .need = Need{ObjectType::agent, Relation::viewer}};
  std::string agentId;
  JSON_FIELDS(agentId)

  Result<views::AgentDetail> run(const Context& context) const {
    return describeAgent(context, TRY(loadAgent(context, agentId)));
  }
};

struct CreateAgent : AgentSettings {
  static constexpr Spec spec{.name = "mcpstackCreateAgent",
                             .command = "agents create",
                             .route = "POST /agents",
                             .summary = "Creates an agent. Only its name is required.",
                             .need = Need{ObjectType::organization, Relation::can_build}};
  std::string name;
  std::optional<std::string> organizationId;
  JSON_FIELDS(name, description, prompt, serverIds, monthlyBudgetUsd, organizationId)

  Result<Plan> plan(const Context& context) const {
    TRY(requireRoom(context, ObjectType::agent));
    const store::Agent agent = TRY(applyTo({}, name));
    return planChange(context, "Create the agent " + agent.name, {}, agent);
  }

  Result<views::AgentDetail> commit(const Context& context, Transaction& transaction) const {
    const store::Agent blank{.id = newId("agt"), .organizationId = context.organizationId};
    return save(context, transaction, TRY(applyTo(blank, name)));
  }
};

struct UpdateAgent : AgentSettings {
  static constexpr Spec spec{
      .name = "mcpstackUpdateAgent",
      .command = "agents update",
      .route = "PATCH /agents/{agentId}",
      .summary =
          "Changes an agent's name, description, prompt, servers or budget. Give only what should change.",
      .need = Need{ObjectType::agent, Relation::editor},
      .destructive = true};
  std::string agentId;
  std::optional<std::string> name;
  JSON_FIELDS(agentId, name, description, prompt, serverIds, monthlyBudgetUsd)

  Result<Plan> plan(const Context& context) const {
    if (!name && !description && !prompt && !serverIds && !monthlyBudgetUsd) {
      return invalid("Give at least one thing to change.");
    }
    const store::Agent before = TRY(loadAgent(context, agentId));
    const store::Agent after = TRY(applyTo(before, name));
    return planChange(context, "Update " + before.name, before, after);
  }

  Result<views::AgentDetail> commit(const Context& context, Transaction& transaction) const {
    const store::Agent before = TRY(loadAgent(context, agentId));
    return save(context, transaction, TRY(applyTo(before, name)));
  }
};

struct GetAgentUsage {
  static constexpr Spec spec{.name = "mcpstackGetAgentUsage",
                             .command = "agents usage",
                             .route = "GET /agents/{agentId}/usage",
                             .summary = "Gives an agent's model calls, tokens and cost, by day and by user.",
                             .need = Need{ObjectType::agent, Relation::viewer}};
  std::string agentId;
  std::optional<TimeRange> range;
  JSON_FIELDS(agentId, range)

  Result<views::AgentUsage> run(const Context& context) const {
    const store::Agent agent = TRY(loadAgent(context, agentId));
    const TimeRange span = range.value_or(TimeRange::month);
    const store::UsageFilter filter{context.organizationId, agentId,
                                    store::Window::of(span, context.now).start};
    return views::AgentUsage{.agentId = agentId,
                             .agentName = agent.name,
                             .range = span,
                             .since = filter.since,
                             .totals = spendOf(context, store::totalUsage(context.sql(), filter)),
                             .byDay = spendBy(context, filter, store::UsageGrouping::day),
                             .byUser = spendBy(context, filter, store::UsageGrouping::user),
                             .budget = budgetOf(context, agent)};
  }
};

struct DeleteAgent {
  static constexpr Spec spec{.name = "deleteAgent",
                             .command = "agents delete",
                             .route = "DELETE /agents/{agentId}",
                             .summary = "Deletes an agent with its conversations.",
                             .need = Need{ObjectType::agent, Relation::admin},
                             .audience = Audience::people};
  std::string agentId;
  JSON_FIELDS(agentId)

  Result<Plan> plan(const Context& context) const {
    const store::Agent agent = TRY(loadAgent(context, agentId));
    return Plan{"Delete " + agent.name, {{"Agent", agent.name}}, {"Its conversations are deleted too."}};
  }

  Result<views::Done> commit(const Context& /*context*/, Transaction& transaction) const {
    store::deleteAgent(transaction, agentId);
    store::deleteRelationshipsTo(transaction, agentId);
    return views::Done{agentId};
  }
};

}  // namespace

void declareAgentOperations(std::vector<Operation>& operations) {
  declareAll<ListAgents, GetAgent, CreateAgent, UpdateAgent, GetAgentUsage, DeleteAgent>(operations);
}

}  // namespace mcpstack::operations
