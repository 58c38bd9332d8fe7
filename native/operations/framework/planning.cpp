#include "native/operations/framework/planning.h"

#include <cmath>
#include <format>

#include "native/models/catalog.h"
#include "native/store/tables/gateways.h"
#include "native/store/tables/usage.h"

namespace mcpstack::operations {

void notePlanned(Plan& plan, std::string_view label, const std::optional<std::string>& before,
                 const std::optional<std::string>& after) {
  const auto valueOf = [](const std::optional<std::string>& text) {
    return text && !text->empty() ? text : std::nullopt;
  };
  if (valueOf(before) != valueOf(after)) {
    plan.changes.push_back({std::string(label), valueOf(before), valueOf(after)});
  }
}

std::string listNames(const std::vector<std::string>& names) {
  constexpr std::size_t shown = 40;
  std::string list = join(names | std::views::take(shown), ", ");
  if (names.size() > shown) list += std::format(" and {} more", names.size() - shown);
  return list;
}

void planAgentLosses(Plan& plan, const std::vector<store::AgentLoss>& losses) {
  for (const auto& [agent, removed, unconfirmed, endsTrust] : losses) {
    if (!removed.empty()) {
      plan.notes.push_back(std::format("The agent {} loses {}.", agent.name, listNames(removed)));
    }
    if (!unconfirmed.empty()) {
      plan.notes.push_back(
          std::format("The agent {} loses its confirmed reads of {}. They need approval, and are closed to "
                      "anonymous visitors, until an editor confirms them again.",
                      agent.name, listNames(unconfirmed)));
    }
    if (endsTrust) {
      plan.notes.push_back(std::format(
          "The agent {} no longer trusts this server with its data, since the host changes.", agent.name));
    }
  }
}

Result<std::string> cleanName(std::string_view name) {
  name = trim(name);
  if (name.empty()) return invalid("The name is blank.");
  const auto isControl = [](unsigned char character) { return character < ' ' || character == 0x7F; };
  if (std::ranges::any_of(name, isControl)) {
    return invalid("A name must be one line, without control characters.");
  }
  return std::string(name);
}

Result<> requireRoom(const Context& context, ObjectType type) {
  const store::Sql sql = context.sql();
  const store::Organization organization = store::findOrganization(sql, context.organizationId).value();
  const auto check = [&](std::optional<std::int64_t> limit, std::int64_t used,
                         std::string_view noun) -> Result<> {
    if (!limit || used < *limit) return {};
    return fail(Code::quota_exceeded,
                std::format("The {} plan has a limit of {}, and {} has reached it.", organization.plan,
                            counted(*limit, noun), organization.name));
  };

  if (type == ObjectType::server) {
    return check(organization.maxServers, store::countServers(sql, organization.id), "server");
  }
  if (type == ObjectType::agent) {
    return check(organization.maxAgents, store::countAgents(sql, organization.id), "agent");
  }
  return check(organization.maxGateways, std::ssize(store::listGateways(sql, organization.id)), "Gateway");
}

Result<> requireOffered(const Context& context, std::string_view model) {
  const std::vector<std::string> offered = context.services.catalog.names(context.sql());
  if (std::ranges::contains(offered, model)) return {};
  return invalid(std::format("model must be one of {}, not {}. {}", join(offered, ", "), quote(model),
                             models::howToAddModels));
}

std::int64_t toMicros(double dollars) {
  return std::llround(dollars * store::microsPerDollar);
}

double toDollars(std::int64_t micros) {
  return static_cast<double>(micros) / store::microsPerDollar;
}

std::optional<std::string> formatMicros(std::optional<std::int64_t> micros) {
  if (!micros) return std::nullopt;
  std::string text = std::format("${:.6f}", toDollars(*micros));
  const std::size_t lastCent = text.find('.') + 2;
  text.resize(std::max(lastCent, text.find_last_not_of('0')) + 1);
  return text;
}

}  // namespace mcpstack::operations
