#include <gmock/gmock.h>

#include "native/server/admission/cookies.h"
#include "tests/native/server/requests.h"

namespace mcpstack::server {
namespace {

class OriginChecks : public testing::Test {
 protected:
  static http::Request atHost(std::string host, std::string pageOrigin = "") {
    return requestTo("POST", "/", {{"Host", std::move(host)}, {"Origin", std::move(pageOrigin)}});
  }

  static std::string setCookieHeader(const OriginPolicy& policy, const http::Request& request,
                                     std::string_view value) {
    http::Response response;
    Cookie{"name", std::chrono::minutes(1)}.set(value, policy, request, response);
    return std::string(headerValue(response.headers, "Set-Cookie"));
  }

  OriginPolicy local{std::nullopt, std::nullopt};
  OriginPolicy proxied{net::Url::parse("https://mcp.example.com").value(),
                       net::Url::parse("https://admin.example.com").value()};
};

TEST_F(OriginChecks, AHostIsAnAddressLocalhostOrAConfiguredName) {
  for (const char* host : {"localhost", "LOCALHOST:8700", "192.0.2.5:8700", "[::1]:8700"}) {
    EXPECT_TRUE(local.checkHost(atHost(host))) << host;
  }
  for (const char* host : {"mcp.example.com", "admin.example.com:8443"}) {
    EXPECT_FALSE(local.checkHost(atHost(host))) << host;
    EXPECT_TRUE(proxied.checkHost(atHost(host))) << host;
  }
  for (const char* host : {"example.org", "localhost.example.org", "localhost/x", "example.org@localhost"}) {
    EXPECT_FALSE(proxied.checkHost(atHost(host))) << host;
  }
}

TEST_F(OriginChecks, OnlyThisServersOwnPagesPass) {
  for (const char* page :
       {"", "http://localhost:8700", "https://mcp.example.com", "https://admin.example.com"}) {
    EXPECT_TRUE(proxied.checkOrigin(atHost("localhost:8700", page))) << page;
  }
  for (const char* page :
       {"null", "http://localhost:3000", "http://mcp.example.com", "https://example.org"}) {
    EXPECT_FALSE(proxied.checkOrigin(atHost("localhost:8700", page))) << page;
  }
}

TEST_F(OriginChecks, LinksUseThePublicUrlIfThereIsOne) {
  EXPECT_EQ(local.publicOrigin(atHost("localhost:8700")), "http://localhost:8700");
  EXPECT_EQ(proxied.publicOrigin(atHost("localhost:8700")), "https://mcp.example.com");
}

TEST_F(OriginChecks, StrictTransportIsForHttpsAndNeverForLocalhost) {
  EXPECT_TRUE(proxied.wantsStrictTransport(atHost("mcp.example.com")));
  EXPECT_FALSE(proxied.wantsStrictTransport(atHost("localhost:8700")));
  EXPECT_FALSE(local.wantsStrictTransport(atHost("192.0.2.5")));
}

TEST_F(OriginChecks, ACookieIsSecureUnlessTheBrowserSpeaksPlainHttp) {
  const std::string plain = "name=value; Path=/; Max-Age=60; HttpOnly; SameSite=Lax";
  EXPECT_EQ(setCookieHeader(local, atHost("localhost"), "value"), plain);
  EXPECT_EQ(setCookieHeader(proxied, atHost("localhost", "https://admin.example.com"), "value"),
            plain + "; Secure");
  EXPECT_EQ(setCookieHeader(proxied, atHost("localhost", "http://localhost"), "value"), plain);
  EXPECT_THAT(setCookieHeader(local, atHost("localhost"), ""), testing::HasSubstr("Max-Age=0;"));
}

TEST(Cookies, AreReadByTheirWholeName) {
  EXPECT_EQ(
      sessionCookie.read(requestTo("GET", "/", {{"Cookie", "old_mcpstack_session=a; mcpstack_session=b=c"}})),
      "b=c");
  EXPECT_EQ(sessionCookie.read(requestTo("GET", "/", {{"Cookie", "mcpstack_session"}})), "");
}

}  // namespace
}  // namespace mcpstack::server
