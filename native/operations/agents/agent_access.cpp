#include <format>

#include "native/access/visitors.h"
#include "native/appauth/verifier.h"
#include "native/operations/agents/agent_views.h"
#include "native/operations/common/plans.h"
#include "native/operations/common/targets.h"
#include "native/operations/common/url_queries.h"
#include "native/operations/framework/declare.h"

// Operations that decide who may talk to an embedded agent. No agent can call them.
namespace mcpstack::operations {
namespace {

// Whoever sets app auth decides whom the AuthGateway vouches for.
constexpr Permission setsAppAuth{ObjectType::agent, Relation::can_set_app_auth};

views::AgentDetail saveAndDescribe(const Context& context, Transaction& transaction, store::Agent agent) {
  store::saveAgent(transaction, agent, context.now);
  return describeAgent(context, agent);
}

Plan planAppAuth(std::string title, const std::optional<store::AppAuth>& before,
                 const std::optional<store::AppAuth>& after) {
  const store::AppAuth was = before.value_or(store::AppAuth{});
  const store::AppAuth becomes = after.value_or(store::AppAuth{});
  Plan plan{std::move(title)};
  addChange(plan, "Issuer", was.issuer, becomes.issuer);
  addChange(plan, "Audience", was.audience, becomes.audience);
  addChange(plan, "JWKS URL", withoutQuery(was.jwksUrl), withoutQuery(becomes.jwksUrl));
  if (was.sealedSecret != becomes.sealedSecret) {
    addChange(plan, "Shared secret", was.sealedSecret ? "stored" : "", becomes.sealedSecret ? "new" : "");
  }
  addChange(plan, "Tenant claim", was.tenantClaim, becomes.tenantClaim);
  addChange(plan, "Anonymous visitors", was.required ? "refused" : "allowed",
            becomes.required ? "refused" : "allowed");
  if (before && after && (was.issuer != becomes.issuer || was.tenantClaim != becomes.tenantClaim)) {
    plan.notes.emplace_back("Users will count as new ones, and no longer see their earlier conversations.");
  }
  return plan;
}

struct RotateAgentEmbedKey : AgentTarget {
  static constexpr Spec spec{.name = "rotateAgentEmbedKey",
                             .command = "agents rotate-key",
                             .route = "POST /agents/{agentId}/embed-key",
                             .summary = "Replaces an agent's embed key. The old one stops working at once.",
                             .permission = Permission{ObjectType::agent, Relation::editor},
                             .audience = Audience::people};

  Result<Plan> plan(const Context& context) const {
    return Plan{"Replace the embed key of " + TRY(loadAgent(context, agentId)).name,
                {{"Embed key", "current key", "new key"}},
                {"Pages that have the current key stop working at once."}};
  }

  Result<views::AgentDetail> commit(const Context& context, Transaction& transaction) const {
    store::Agent agent = TRY(loadAgent(context, agentId));
    agent.embedKey = access::newEmbedKey();
    return saveAndDescribe(context, transaction, std::move(agent));
  }
};

struct SetAgentAppAuth {
  static constexpr Spec spec{.name = "setAgentAppAuth",
                             .command = "agents set-app-auth",
                             .route = "PUT /agents/{agentId}/app-auth",
                             .summary = "Sets how an agent verifies the tokens of the app that embeds it.",
                             .permission = setsAppAuth,
                             .audience = Audience::people};
  ARGUMENT(std::string, agentId, common::agentId);
  ARGUMENT(std::string, issuer, {.description = "The iss claim of the app's tokens.", .maxLength = 500});
  ARGUMENT(std::string, audience, {.description = "The aud claim of the app's tokens.", .maxLength = 500});
  ARGUMENT(std::optional<std::string>, jwksUrl,
           {.description = "Where the issuer publishes its keys.", .maxLength = 2000});
  ARGUMENT(std::optional<std::string>, sharedSecret,
           {.description = "For HS256. At least 32 characters.", .maxLength = 1024, .secret = true});
  ARGUMENT(std::optional<std::string>, tenantClaim,
           {.description = "The claim that names the user's tenant, such as org_id.", .maxLength = 200});
  ARGUMENT(std::optional<bool>, requireToken,
           {.description = "Whether visitors without a token are refused. The default is true."});
  ARGUMENT_LIST(agentId, issuer, audience, jwksUrl, sharedSecret, tenantClaim, requireToken);

  Result<store::AppAuth> settings(const Context& context, const store::Agent& agent) const {
    store::AppAuth auth{.issuer = std::string(trim(issuer)),
                        .audience = std::string(trim(audience)),
                        .required = requireToken.value_or(true)};
    if (auth.issuer.empty() || auth.audience.empty()) return invalid("issuer and audience cannot be blank.");
    if (tenantClaim && !trim(*tenantClaim).empty()) auth.tenantClaim = trim(*tenantClaim);

    const gateway::Upstreams& upstreams = context.services.upstreams;
    if (jwksUrl && sharedSecret) return invalid("Give jwksUrl or sharedSecret, not both.");
    if (jwksUrl) {
      auth.jwksUrl = TRY(appauth::checkJwksUrl(upstreams.policy(), *jwksUrl));
    } else if (sharedSecret) {
      auth.sealedSecret = TRY(appauth::sealSharedSecret(upstreams.vault().box(), agentId, *sharedSecret));
    } else if (agent.appAuth && agent.appAuth->sealedSecret) {
      auth.sealedSecret = agent.appAuth->sealedSecret;
    } else {
      return invalid("Give jwksUrl or sharedSecret.");
    }
    return auth;
  }

  Result<Plan> plan(const Context& context) const {
    const store::Agent agent = TRY(loadAgent(context, agentId));
    const store::AppAuth after = TRY(settings(context, agent));
    return planAppAuth("Set app auth of " + agent.name, agent.appAuth, after);
  }

  Result<views::AgentDetail> commit(const Context& context, Transaction& transaction) const {
    store::Agent agent = TRY(loadAgent(context, agentId));
    agent.appAuth = TRY(settings(context, agent));
    return saveAndDescribe(context, transaction, std::move(agent));
  }
};

struct DeleteAgentAppAuth : AgentTarget {
  static constexpr Spec spec{.name = "deleteAgentAppAuth",
                             .command = "agents delete-app-auth",
                             .route = "DELETE /agents/{agentId}/app-auth",
                             .summary = "Turns an agent's app auth off, so that all visitors are anonymous.",
                             .permission = setsAppAuth,
                             .audience = Audience::people};

  Result<Plan> plan(const Context& context) const {
    const store::Agent agent = TRY(loadAgent(context, agentId));
    if (!agent.appAuth) return fail(Code::conflict, agent.name + " has no app auth.");
    Plan plan = planAppAuth("Remove app auth from " + agent.name, agent.appAuth, std::nullopt);
    plan.notes.emplace_back("Pages that still send an app token are refused.");
    return plan;
  }

  Result<views::AgentDetail> commit(const Context& context, Transaction& transaction) const {
    store::Agent agent = TRY(loadAgent(context, agentId));
    agent.appAuth.reset();
    return saveAndDescribe(context, transaction, std::move(agent));
  }
};

}  // namespace

void declareAgentAccessOperations(std::vector<Operation>& operations) {
  declareAll<RotateAgentEmbedKey, SetAgentAppAuth, DeleteAgentAppAuth>(operations);
}

}  // namespace mcpstack::operations
