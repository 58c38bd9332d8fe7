#include "native/operations/agents/trusted_servers.h"

#include <format>
#include <set>

#include "native/operations/common/plans.h"
#include "native/operations/servers/server_views.h"

namespace mcpstack::operations {
namespace {

std::vector<std::string> idsWithout(std::vector<std::string> ids, const std::vector<std::string>& others) {
  std::erase_if(ids, [&](const std::string& id) { return std::ranges::contains(others, id); });
  return ids;
}

}  // namespace

Result<std::vector<std::string>> chooseTrusted(const ToolSelection& selection,
                                               const std::optional<std::vector<std::string>>& given) {
  std::set<std::string> trusted;
  for (const std::string& serverId : given.value_or(selection.trustedServerIds)) {
    if (std::ranges::contains(selection.serverIds, serverId)) {
      trusted.insert(serverId);
    } else if (given) {
      return invalid(
          std::format("{} cannot be trusted, since it is not one of the agent's servers.", quote(serverId)));
    }
  }
  return std::vector(trusted.begin(), trusted.end());
}

std::vector<std::string> heldServerIds(const store::Sql& sql, const ToolSelection& selection) {
  std::set<std::string> origins;
  std::vector<std::string> hosted;
  for (const std::string& serverId : selection.serverIds) {
    const auto origin = store::findServer(sql, serverId).and_then(&store::Server::origin);
    if (!origin) continue;
    origins.insert(*origin);
    hosted.push_back(serverId);
  }
  if (origins.size() < 2) return {};
  return idsWithout(std::move(hosted), selection.trustedServerIds);
}

Result<> planTrust(const Context& context, const ToolSelection& before, const ToolSelection& after,
                   Plan& plan) {
  addChange(plan, "Trusted with the agent's data", serverNames(context, before.trustedServerIds),
            serverNames(context, after.trustedServerIds));
  for (const std::string& serverId : newlyTrusted(before, after)) {
    const store::Server server = TRY(loadServer(context, serverId));
    if (!server.origin()) continue;
    TRY(context.caller.principal.require(Relation::editor, access::objectOf(ObjectType::server, server, "")));
    plan.notes.push_back(std::format(
        "A read on {} at {} can then carry data from the agent's other servers, without approval.",
        server.name, *server.origin()));
  }

  const store::Sql sql = context.sql();
  const std::vector<std::string> held = idsWithout(heldServerIds(sql, after), heldServerIds(sql, before));
  if (!held.empty()) {
    plan.notes.push_back(
        std::format("Not trusted with the agent's data: {}. Once a conversation holds results from another "
                    "host, a read there needs approval, and is refused for anonymous visitors.",
                    serverNames(context, held)));
  }
  return {};
}

std::vector<std::string> newlyTrusted(const ToolSelection& before, const ToolSelection& after) {
  return idsWithout(after.trustedServerIds, before.trustedServerIds);
}

}  // namespace mcpstack::operations
