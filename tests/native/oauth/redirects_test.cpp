#include "native/oauth/redirects.h"

#include <gmock/gmock.h>

namespace mcpstack::oauth {
namespace {

TEST(RedirectUris, MayUseHttpsLoopbackOrAnAppsScheme) {
  for (const char* uri : {"https://client.example.com/callback?app=1", "http://localhost:6274/callback",
                          "http://127.0.0.1/callback", "http://[::1]:9/", "com.example.app:/callback",
                          "editor://extension/callback"}) {
    EXPECT_TRUE(checkRedirectUri(uri)) << uri;
  }
}

TEST(RedirectUris, MustNotLeadAnywhereElse) {
  for (const char* uri :
       {"", "/callback", "http://client.example.com/callback", "http://localhost.example.com/",
        "file:///tmp/x", "JavaScript://x", "data:/text", "https://client.example.com/#part",
        "https://client.example.com/a b", "https://client.example.com\\@example.org/"}) {
    EXPECT_FALSE(checkRedirectUri(uri)) << uri;
  }
}

TEST(RedirectUris, HaveAtMostAThousandCharacters) {
  std::string uri = "https://client.example.com/";
  uri.resize(1000, 'a');
  EXPECT_TRUE(checkRedirectUri(uri));
  EXPECT_FALSE(checkRedirectUri(uri + 'a'));
}

TEST(RedirectUris, MatchExactlyExceptInALoopbackPort) {
  EXPECT_TRUE(redirectMatches("https://client.example.com/a", "https://client.example.com/a"));
  EXPECT_FALSE(redirectMatches("https://client.example.com/a", "https://client.example.com/a/"));
  EXPECT_FALSE(redirectMatches("https://client.example.com/a", "https://client.example.com:8443/a"));
  EXPECT_TRUE(redirectMatches("http://127.0.0.1:1000/a", "http://127.0.0.1:2000/a"));
  EXPECT_FALSE(redirectMatches("http://127.0.0.1:1000/a", "http://localhost:1000/a"));
  EXPECT_FALSE(redirectMatches("http://127.0.0.1:1000/a", "http://127.0.0.1:2000/a?b=1"));
  EXPECT_FALSE(redirectMatches("http://127.0.0.1:1000/a", "http://127.0.0.1:2000/a#b"));
}

}  // namespace
}  // namespace mcpstack::oauth
