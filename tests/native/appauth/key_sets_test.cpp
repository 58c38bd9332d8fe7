#include "native/appauth/key_sets.h"

#include <gmock/gmock.h>

#include <thread>

#include "tests/support/loopback_server.h"

namespace mcpstack::appauth {
namespace {

using namespace std::literals;
using testing::HasSubstr;

class KeySetsTest : public testing::Test {
 protected:
  static std::string idOf(const SigningKey& key) { return key.publicJwk()["kid"].copyString(); }

  bool accepts(const SigningKey& key) {
    const auto keys = sets.find(issuer.address("/keys"), idOf(key), now);
    const SignedToken token = SignedToken::parse(key.sign(Json::object({{"sub", "ada"}}))).value();
    return keys &&
           std::ranges::any_of(**keys, [&](const VerifyingKey& each) { return each.verifies(token); });
  }

  [[nodiscard]] std::size_t fetches() const { return issuer.requests().size(); }

  SigningKey oldKey{SigningKey::newPem()};
  SigningKey newKey{SigningKey::newPem()};
  // Null while the issuer is down.
  std::atomic<const SigningKey*> published = &oldKey;
  LoopbackServer issuer{[this](const http::Request& /*request*/) {
    const SigningKey* key = published;
    if (!key) return jsonResponse("{}", 502);
    return jsonResponse(Json::object({{"keys", Json::array({key->publicJwk()})}}).dump());
  }};
  KeySets sets{issuer.policy()};
  KeySets::Time now{std::chrono::years(50)};
};

TEST_F(KeySetsTest, CallersThatArriveTogetherShareOneFetch) {
  {
    std::vector<std::jthread> callers(8);
    for (std::jthread& caller : callers) {
      caller = std::jthread([this] { EXPECT_TRUE(accepts(oldKey)); });
    }
  }
  EXPECT_EQ(fetches(), 1);
}

TEST_F(KeySetsTest, AnUnknownKeyIsLookedUpOnceInTenSeconds) {
  ASSERT_TRUE(accepts(oldKey));
  for (int attempt = 0; attempt < 20; ++attempt) {
    EXPECT_FALSE(accepts(newKey));
  }
  EXPECT_EQ(fetches(), 2);

  published = &newKey;
  now += 9s;
  EXPECT_FALSE(accepts(newKey));
  now += 1s;
  EXPECT_TRUE(accepts(newKey));
  EXPECT_EQ(fetches(), 3);
}

TEST_F(KeySetsTest, AWithdrawnKeyEndsWithinFiveMinutes) {
  ASSERT_TRUE(accepts(oldKey));
  published = &newKey;
  now += 299s;
  EXPECT_TRUE(accepts(oldKey));
  now += 1s;
  EXPECT_FALSE(accepts(oldKey));
}

TEST_F(KeySetsTest, KnownKeysOutlastAnOutageOfUpToAnHour) {
  ASSERT_TRUE(accepts(oldKey));
  published = nullptr;
  now += 59min;
  EXPECT_TRUE(accepts(oldKey));
  EXPECT_TRUE(accepts(oldKey));
  EXPECT_EQ(fetches(), 2);

  now += 1min;
  const Error error = sets.find(issuer.address("/keys"), idOf(oldKey), now).error();
  EXPECT_EQ(error.code, Code::unavailable);
  EXPECT_THAT(error.message, HasSubstr("HTTP 502"));

  published = &oldKey;
  now += 10s;
  EXPECT_TRUE(accepts(oldKey));
}

TEST_F(KeySetsTest, APrivateAddressIsNotContactedUnlessItIsAllowed) {
  KeySets strict{net::AddressPolicy()};
  EXPECT_THAT(strict.find(issuer.address("/keys"), "", now).error().message, HasSubstr("--allow-upstream"));
  EXPECT_EQ(fetches(), 0);
}

TEST_F(KeySetsTest, PlainHttpIsOnlyForAllowedAddresses) {
  EXPECT_EQ(checkJwksUrl(issuer.policy(), issuer.address("/keys")), issuer.address("/keys"));
  EXPECT_TRUE(checkJwksUrl(issuer.policy(), "https://issuer.test/keys"));
  EXPECT_THAT(checkJwksUrl(issuer.policy(), "http://issuer.test/keys").error().message, HasSubstr("https"));
}

}  // namespace
}  // namespace mcpstack::appauth
