#include "native/server/admission/authenticator.h"

#include <gmock/gmock.h>

#include "tests/native/access/installation.h"
#include "tests/native/server/requests.h"

namespace mcpstack::server {
namespace {

class Callers : public InstallationTest {
 protected:
  Result<access::Caller> member(Headers headers, std::string method = "POST") {
    return authenticator.member(requestTo(std::move(method), "/", std::move(headers)));
  }

  Result<access::Caller> chatUser(std::string_view agentId, Headers headers) {
    return authenticator.visitorOrMember(requestTo("POST", "/", std::move(headers)), std::string(agentId));
  }

  OriginPolicy origins{std::nullopt, std::nullopt};
  TrustedProxies proxies;
  RequestLimits limits{5, [] { return RateLimiter::Time(); }};
  appauth::Verifier verifier{net::AddressPolicy(), SecretBox(SecretBox::newKey())};
  Authenticator authenticator{{.database = database,
                               .origins = origins,
                               .proxies = proxies,
                               .limits = limits,
                               .verifier = verifier,
                               .supportOrigins = {"https://docs.example.com"},
                               .installationId = "installation",
                               .clock = [this] { return now; }}};
  std::string session = addMember("ann", store::Role::owner);
  std::pair<std::string, std::string> cookie{"Cookie", "mcpstack_session=" + session};
};

TEST_F(Callers, AWriteByCookieNeedsTheHeaderThatOtherSitesCannotSend) {
  EXPECT_EQ(outcomeOf(member({cookie}, "GET")), "ok");
  EXPECT_EQ(outcomeOf(member({cookie})), "permission_denied");
  EXPECT_EQ(outcomeOf(member({cookie, {"X-MCPStack-Request", "1"}})), "ok");
  EXPECT_EQ(outcomeOf(member({bearerHeader(session)})), "ok");
}

TEST_F(Callers, TheApiRefusesOtherSitesHostedServersAndGrants) {
  saveGateway("gw_a");
  EXPECT_EQ(outcomeOf(member({})), "unauthenticated");
  EXPECT_EQ(outcomeOf(member({bearerHeader(session), {"Origin", "https://example.org"}})),
            "permission_denied");
  EXPECT_EQ(outcomeOf(member({bearerHeader(session), {"X-MCPStack-Relay", "installation"}})),
            "permission_denied");
  EXPECT_EQ(outcomeOf(member({bearerHeader(session), {"X-MCPStack-Relay", "another"}})), "ok");
  EXPECT_EQ(outcomeOf(member({bearerHeader(addGrant("ann", "gw_a", "gw_a"))})), "unauthenticated");
}

TEST_F(Callers, AMemberChoosesAmongTheirOwnOrganizations) {
  const Headers inOther{bearerHeader(session), {"X-MCPStack-Organization", "other"}};
  EXPECT_EQ(outcomeOf(member(inOther)), "not_found");
  database.write([&](store::Transaction& transaction) {
    access::assign(transaction, "ann", access::Relation::viewer, access::Object::organization("other"),
                   now + std::chrono::days(1));
  });
  EXPECT_EQ(member(inOther).value().organizationId, "other");
}

TEST_F(Callers, McpIgnoresTheCookieAndSigningInIgnoresAnyToken) {
  const access::Caller client = authenticator.mcpClient(requestTo("POST", "/", {cookie})).value();
  EXPECT_EQ(client.principal.id, "");
  EXPECT_EQ(client.route.via, store::Via::mcp);
  EXPECT_EQ(outcomeOf(authenticator.anonymous(requestTo("POST", "/", {bearerHeader("expired")}))), "ok");
}

TEST_F(Callers, WrongTokensUseUpTheRateOfTheAddressAlone) {
  for (int attempt = 0; attempt < 5; ++attempt) {
    EXPECT_EQ(outcomeOf(member({bearerHeader("wrong")})), "unauthenticated");
  }
  EXPECT_EQ(outcomeOf(member({bearerHeader("wrong")})), "rate_limited");
  EXPECT_EQ(outcomeOf(member({bearerHeader(session)})), "ok");
}

TEST_F(Callers, AnEmbedKeyWorksFromAnAllowedOriginOrThisServersOwn) {
  const std::string key = access::newEmbedKey();
  saveAgent({.id = "agt_a", .embedKey = key, .allowedOrigins = {"https://app.example.com"}});
  const auto fromPage = [&](std::string page) {
    return chatUser("agt_a", {bearerHeader(key), {"Origin", std::move(page)}});
  };
  EXPECT_EQ(fromPage("https://app.example.com").value().visitor.value().agentId, "agt_a");
  EXPECT_EQ(outcomeOf(fromPage("http://localhost:8700")), "ok");
  EXPECT_EQ(outcomeOf(fromPage("https://example.org")), "permission_denied");
  EXPECT_EQ(outcomeOf(fromPage("")), "permission_denied");
  EXPECT_EQ(outcomeOf(chatUser("agt_a", {cookie, {"Origin", "https://app.example.com"}})), "unauthenticated");
}

TEST_F(Callers, TheSupportAgentKnowsNoMembersAndOnlyItsOwnOrigins) {
  EXPECT_EQ(chatUser(store::supportAgentId, {bearerHeader(session)}).value().principal.id, "");
  EXPECT_EQ(outcomeOf(chatUser(store::supportAgentId, {{"Origin", "https://docs.example.com"}})), "ok");
  EXPECT_EQ(outcomeOf(chatUser(store::supportAgentId, {{"Origin", "https://example.org"}})),
            "permission_denied");
}

}  // namespace
}  // namespace mcpstack::server
