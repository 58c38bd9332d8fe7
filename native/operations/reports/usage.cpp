#include "native/operations/views/usage.h"

#include <format>

#include "native/operations/agents/agent_views.h"
#include "native/operations/common/money.h"
#include "native/operations/common/resources.h"
#include "native/operations/framework/csv_export.h"
#include "native/operations/framework/declare.h"
#include "native/operations/framework/paging.h"
#include "native/operations/reports/spend.h"

// Operations that report the use and cost of language models.
namespace mcpstack::operations {
namespace {

using store::UsageGrouping;

views::Usage usageIn(const Context& context, const UsagePeriod& period, const store::UsageFilter& filter) {
  return {.range = period.rollingRange(),
          .month = period.month,
          .since = filter.since,
          .totals = totalSpend(context, filter),
          .byDay = spendBy(context, filter, UsageGrouping::day),
          .byUser = spendBy(context, filter, UsageGrouping::user)};
}

struct GetModelUsage : UsagePeriod {
  static constexpr Spec spec{
      .name = "getModelUsage",
      .command = "dashboard usage",
      .route = "GET /usage",
      .summary = "Gives all agents' model calls, tokens and cost: by day, agent and user.",
      .permission = Permission{ObjectType::organization, Relation::viewer},
      .audience = Audience::people};
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);
  ARGUMENT_LIST(organizationId, range, month);

  Result<views::ModelUsage> run(const Context& context) const {
    const store::UsageFilter all = TRY(filter(context, std::nullopt));
    views::ModelUsage usage{usageIn(context, *this, all), spendBy(context, all, UsageGrouping::agent)};
    if (month) {
      context.services.logger.flush();
      usage.toolCalls = store::countMonthlyToolCalls(context.sql(), context.organizationId, all.since);
    }
    return usage;
  }
};

struct GetAgentUsage : UsagePeriod {
  static constexpr Spec spec{.name = "mcpstackGetAgentUsage",
                             .command = "agents usage",
                             .route = "GET /agents/{agentId}/usage",
                             .summary = "Gives an agent's model calls, tokens and cost, by day and by user.",
                             .permission = Permission{ObjectType::agent, Relation::viewer}};
  ARGUMENT(std::string, agentId, common::agentId);
  ARGUMENT_LIST(agentId, range, month);

  Result<views::AgentUsage> run(const Context& context) const {
    const store::Agent agent = TRY(loadAgent(context, agentId));
    const store::UsageFilter ofAgent = TRY(filter(context, agentId));
    return views::AgentUsage{usageIn(context, *this, ofAgent), agentId, agent.name, budgetOf(context, agent)};
  }
};

struct UsageRows : UsagePeriod {
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);
  ARGUMENT(std::optional<UsageGrouping>, by, {.description = "What each row is for. The default is agent."});
  ARGUMENT(std::optional<std::string>, agentId, common::agentId);

  [[nodiscard]] UsageGrouping grouping() const { return by.value_or(UsageGrouping::agent); }

  Result<std::vector<views::UsageRow>> read(const Context& context) const {
    TRY(checkFilter(context, ObjectType::agent, agentId));
    const store::UsageFilter wanted = TRY(filter(context, agentId));
    std::vector<views::UsageRow> rows;
    for (const store::UsageTotal& total : store::sumUsage(context.sql(), wanted, grouping())) {
      views::UsageRow row{spendOf(context, total, grouping()), total.key};
      if (row.costUsd) row.budgetUsd = toDollars(toMicros(total.budgetUsd()));
      rows.push_back(std::move(row));
    }
    return rows;
  }
};

struct ListUsage : UsageRows, Paged {
  static constexpr Spec spec{.name = "listUsage",
                             .command = "usage list",
                             .route = "GET /usage/totals",
                             .summary = "Lists the model calls, tokens and cost of every agent, user or day.",
                             .permission = Permission{ObjectType::organization, Relation::viewer},
                             .audience = Audience::people};
  ARGUMENT_LIST(organizationId, by, agentId, range, month, limit, cursor);

  Result<views::Page<views::UsageRow>> run(const Context& context) const {
    return pageOf(TRY(read(context)));
  }
};

struct ExportUsage : UsageRows {
  static constexpr Spec spec{.name = "exportUsage",
                             .command = "usage export",
                             .route = "GET /usage/export",
                             .summary = "Gives the usage of every agent, user or day as CSV.",
                             .permission = Permission{ObjectType::organization, Relation::viewer},
                             .audience = Audience::people};
  ARGUMENT_LIST(organizationId, by, agentId, range, month);

  Result<views::CsvFile> run(const Context& context) const {
    const std::vector<views::UsageRow> rows = TRY(read(context));
    // Agents get a column of ids, because two of them may have the same name.
    const bool hasIds = grouping() == UsageGrouping::agent;
    const std::string_view period = month ? *month : nameOf(rollingRange().value());
    CsvExport csv(
        std::format("usage-by-{}-{}.csv", nameOf(grouping()), period),
        std::format("{},modelCalls,inputTokens,cachedTokens,outputTokens,unpricedTokens,costUsd,budgetUsd{}",
                    nameOf(grouping()), hasIds ? ",agentId" : ""),
        "Choose a shorter range or one agent, or read it in pages with `mcpstack usage list`.");
    for (const views::UsageRow& row : rows) {
      Json cells = Json::array({row.name, row.modelCalls, row.inputTokens, row.cachedTokens, row.outputTokens,
                                row.unpricedTokens, toJson(row.costUsd), toJson(row.budgetUsd)});
      if (hasIds) cells.push(row.id);
      TRY(csv.add(cells));
    }
    return std::move(csv).finish();
  }
};

}  // namespace

void declareUsageOperations(std::vector<Operation>& operations) {
  declareAll<GetModelUsage, GetAgentUsage, ListUsage, ExportUsage>(operations);
}

}  // namespace mcpstack::operations
