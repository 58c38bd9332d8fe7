#include "demo/agents.h"

#include "native/access/visitors.h"
#include "native/appauth/verifier.h"
#include "native/operations/common/money.h"
#include "native/store/tables/settings.h"
#include "shared/core/text.h"

namespace mcpstack::demo {
namespace {

// The app's own copy of the secret, which a real app would keep in its configuration.
constexpr std::string_view secretSetting = "demoHelpdeskSecret";

std::vector<std::string> spellingsOf(const std::string& origin) {
  return {origin, replaceAll(origin, "127.0.0.1", "localhost")};
}

}  // namespace

void addAgents(store::Transaction& transaction, const operations::Services& services, Instant now) {
  using enum store::ToolAccess;
  const std::string secret = newToken("");
  store::saveSetting(transaction, secretSetting, secret);
  store::Agent triage{
      .id = std::string(helpdeskAgentId),
      .organizationId = "org_acme",
      .name = "Ticket Triage",
      .description = "Sorts new tickets and drafts notes for the support team.",
      .prompt =
          "You help a support team with its tickets. Read a ticket before you judge its priority. Keep "
          "notes short, and draft them in the page unless you are asked to save them.",
      .monthlyBudgetMicros = operations::toMicros(50),
      .embedKey = access::newEmbedKey(),
      .appAuth = store::AppAuth{
          .issuer = std::string(helpdeskIssuer),
          .audience = std::string(helpdeskAudience),
          .sealedSecret =
              appauth::sealSharedSecret(services.upstreams.vault().box(), helpdeskAgentId, secret).value(),
          .tenantClaim = std::string(helpdeskTenantClaim),
          .required = true}};
  const std::string helpdesk(helpdeskServerId);
  store::saveAgent(transaction, triage, now - std::chrono::days(44));
  store::setAgentServers(transaction, triage.id, {helpdesk});
  store::setAgentTools(transaction, triage.id,
                       {{helpdesk, "listTickets", read},
                        {helpdesk, "getTicket", read},
                        {helpdesk, "createTicket", write},
                        {helpdesk, "updateTicket", write},
                        {helpdesk, "addTicketNote", write}});

  store::Agent stock{.id = "agt_stock",
                     .organizationId = "org_acme",
                     .name = "Stock Checker",
                     .description = "Answers questions about what is in stock.",
                     .prompt = "Look up stock levels, and say plainly when a product is sold out.",
                     .monthlyBudgetMicros = operations::toMicros(20),
                     .anonymousBudgetMicros = operations::toMicros(5),
                     .embedKey = access::newEmbedKey(),
                     .allowedOrigins = {"https://shop.acme.test"}};
  store::saveAgent(transaction, stock, now - std::chrono::days(36));
  store::setAgentServers(transaction, stock.id, {"srv_inventory"});
  store::setAgentTools(transaction, stock.id,
                       {{"srv_inventory", "listProducts", open},
                        {"srv_inventory", "getStockLevel", open},
                        {"srv_inventory", "listWarehouses", read}});
}

void pointAtSamples(store::Transaction& transaction, const operations::Services& services,
                    const std::string& previous, const std::string& origin) {
  if (!previous.empty()) store::moveUpstreams(transaction, previous, origin);

  // A credential is bound to its origin, so the move has removed it. Saving advances the version, so it is
  // lowered first to keep approvals from before the restart valid.
  std::optional<store::Server> server = store::findServer(transaction, helpdeskServerId);
  if (server && !server->credential && server->address().value_or("").starts_with(origin + '/')) {
    server->credential = services.upstreams.vault().seal({.kind = store::CredentialKind::auth_gateway},
                                                         server->id, net::Url::parse(origin).value());
    --server->version;
    store::saveServer(transaction, *server, server->updatedAt);
  }
  if (std::optional<store::Agent> agent = store::findAgent(transaction, helpdeskAgentId)) {
    for (const std::string& old : spellingsOf(previous)) {
      std::erase(agent->allowedOrigins, old);
    }
    std::ranges::copy(spellingsOf(origin), std::back_inserter(agent->allowedOrigins));
    --agent->version;
    store::saveAgent(transaction, *agent, agent->updatedAt);
  }
}

ChatSettings chatSettings(const store::Sql& sql) {
  return {.embedKey = store::findAgent(sql, helpdeskAgentId).value_or(store::Agent()).embedKey,
          .sharedSecret = store::findSetting(sql, secretSetting).value_or("")};
}

}  // namespace mcpstack::demo
