#include <gmock/gmock.h>

#include "native/gateway/credentials/open_credential.h"
#include "native/gateway/credentials/vault.h"

namespace mcpstack::gateway {
namespace {

using Kind = store::CredentialKind;

class Credentials : public testing::Test {
 protected:
  // Stores the credential, and returns it as a call to the same address would have it.
  OpenCredential enter(const Credential& credential) {
    EXPECT_TRUE(credential.check());
    server.credential = vault.seal(credential, server.id, address);
    return {*server.credential, vault.open(server, address).value()};
  }

  std::string redacted(const Credential& credential, std::string text) {
    enter(credential).redact(text);
    return text;
  }

  CredentialVault vault{SecretBox(SecretBox::newKey())};
  store::Server server{.id = "srv_pets"};
  net::Url address = net::Url::parse("https://api.example.com/v1").value();
};

TEST_F(Credentials, EachKindMakesItsHeader) {
  EXPECT_EQ(enter({Kind::bearer, "token\n"}).headers(), (Headers{{"Authorization", "Bearer token"}}));
  EXPECT_EQ(enter({Kind::bearer, "bearer token"}).headers(), (Headers{{"Authorization", "bearer token"}}));
  EXPECT_EQ(enter({Kind::header, " key ", "X-API-Key"}).headers(), (Headers{{"X-API-Key", "key"}}));
  EXPECT_EQ(enter({.kind = Kind::basic, .value = "pass", .username = "user"}).headers(),
            (Headers{{"Authorization", "Basic dXNlcjpwYXNz"}}));
}

TEST_F(Credentials, EachKindRefusesWhatItCannotSend) {
  const std::vector<std::pair<Credential, std::string>> cases{
      {{Kind::bearer}, "needs a value"},
      {{Kind::bearer, " "}, "one line"},
      {{Kind::bearer, "two\nlines"}, "one line"},
      {{Kind::header, "key"}, "needs a headerName"},
      {{Kind::header, "key", "Host"}, "needs a headerName"},
      {{Kind::header, "clé", "X-API-Key"}, "printable ASCII"},
      {{.kind = Kind::basic, .value = "pass", .username = "a:b"}, "without a colon"},
      {{Kind::auth_gateway, "token"}, "only its kind"},
  };
  for (const auto& [credential, complaint] : cases) {
    EXPECT_THAT(credential.check().error_or(Error()).message, testing::HasSubstr(complaint));
  }
}

TEST_F(Credentials, OpenOnlyForTheirServerAndOrigin) {
  enter({Kind::bearer, "token"});
  EXPECT_EQ(vault.open(server, net::Url::parse("https://api.example.com/v2").value()), "Bearer token");
  for (const char* other :
       {"http://api.example.com", "https://api.example.com:8443", "https://example.com"}) {
    EXPECT_EQ(vault.open(server, net::Url::parse(other).value()), std::nullopt) << other;
  }
  server.id = "srv_shop";
  EXPECT_EQ(vault.open(server, address), std::nullopt);
}

TEST_F(Credentials, AreRedactedInEveryFormThatAnUpstreamMayRepeat) {
  EXPECT_EQ(redacted({Kind::bearer, R"(se"cret/1)"}, R"(se"cret/1, se\"cret/1, se%22cret%2F1)"),
            "[redacted], [redacted], [redacted]");
  EXPECT_EQ(redacted({.kind = Kind::basic, .value = "hunter22", .username = "robert"}, "robert hunter22"),
            "robert [redacted]");
  EXPECT_EQ(redacted({.kind = Kind::basic, .value = "X", .username = "key-1234"}, "key-1234 X"),
            "[redacted] X");
}

TEST_F(Credentials, AreRedactedInAResultsKeysStringsAndNumbers) {
  ToolResult result =
      ToolOutput{.structured = Json::literal(R"({"12345678": ["is 12345678", 12345678, 7]})")};
  enter({Kind::header, "12345678", "X-API-Key"}).redact(result);
  EXPECT_EQ(result->structured.dump(), R"({"[redacted]":["is [redacted]","[redacted]",7]})");
}

}  // namespace
}  // namespace mcpstack::gateway
