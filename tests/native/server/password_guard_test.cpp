#include "native/server/admission/password_guard.h"

#include <gmock/gmock.h>

#include <format>

#include "tests/native/access/installation.h"
#include "tests/native/server/requests.h"

namespace mcpstack::server {
namespace {

class PasswordLimits : public InstallationTest {
 protected:
  PasswordLimits() { addMember("ann", store::Role::owner); }

  static http::Request from(std::string address, Headers headers = {}) {
    http::Request request = requestTo("POST", "/", std::move(headers));
    request.peer = std::move(address);
    return request;
  }

  std::string_view signIn(const http::Request& request, bool isRight,
                          std::string_view email = "ann@example.test") {
    return outcomeOf(guard.attempt(request, {}, email, [&]() -> Result<Json> {
      if (isRight) return Json::object();
      return fail(Code::unauthenticated, "The password is wrong.");
    }));
  }

  void guessTenTimes(const std::string& address, std::string_view email = "ann@example.test") {
    for (int guess = 0; guess < 10; ++guess) {
      ASSERT_EQ(signIn(from(address), false, email), "unauthenticated");
    }
  }

  void useUpTheSharedAllowance() {
    for (int host = 1; host <= 3; ++host) {
      guessTenTimes(std::format("198.51.100.{}", host));
    }
  }

  OriginPolicy origins{std::nullopt, std::nullopt};
  TrustedProxies proxies;
  PasswordGuard guard{database, origins, proxies, [this] { return now; }, [] { return RateLimiter::Time(); }};
  http::Response response;
};

TEST_F(PasswordLimits, AClientGetsTenAttemptsAtAnEmailWhetherOrNotItHasAnAccount) {
  for (const char* email : {"ann@example.test", "nobody@example.test"}) {
    guessTenTimes("192.0.2.1", email);
    EXPECT_EQ(signIn(from("192.0.2.1"), true, " " + capitalized(email)), "rate_limited");
    EXPECT_EQ(signIn(from("192.0.2.2"), true, email), "ok");
  }
}

TEST_F(PasswordLimits, RightPasswordsUseUpNothing) {
  for (int attempt = 0; attempt < 40; ++attempt) {
    ASSERT_EQ(signIn(from("192.0.2.1"), true), "ok");
  }
}

TEST_F(PasswordLimits, UnknownClientsShareThirtyAttemptsAndCannotLockAKnownOneOut) {
  guard.remember(from("192.0.2.1"), "ann", response);
  useUpTheSharedAllowance();
  EXPECT_EQ(signIn(from("192.0.2.2"), true), "rate_limited");
  EXPECT_EQ(signIn(from("192.0.2.1"), true), "ok");
}

TEST_F(PasswordLimits, ABrowserIsKnownByItsCookieUntilThePasswordChanges) {
  guard.remember(from("192.0.2.1", {{"Origin", "http://localhost:8700"}}), "ann", response);
  const std::string cookie(split(headerValue(response.headers, "Set-Cookie"), ';').front());
  const http::Request sharingAGuessersAddress = from("198.51.100.1", {{"Cookie", cookie}});
  useUpTheSharedAllowance();
  EXPECT_EQ(signIn(sharingAGuessersAddress, true), "ok");

  database.write([](store::Transaction& transaction) {
    store::saveUser(transaction, {.id = "ann", .email = "ann@example.test", .passwordHash = "new"});
  });
  EXPECT_EQ(signIn(sharingAGuessersAddress, true), "rate_limited");
}

}  // namespace
}  // namespace mcpstack::server
