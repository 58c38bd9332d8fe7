#include "native/gateway/fault.h"

#include <gmock/gmock.h>

namespace mcpstack::gateway {
namespace {

Failure failureAt(Stage stage, std::optional<int> status = std::nullopt) {
  return {{Code::upstream_failed, ""}, stage, status};
}

TEST(Faults, NoAnswerIsAFaultAndTheCallersMistakeIsNot) {
  for (const Stage stage :
       {Stage::address, Stage::dns, Stage::connect, Stage::tls, Stage::timeout, Stage::upstream}) {
    EXPECT_TRUE(isFault(failureAt(stage), {}, std::nullopt)) << nameOf(stage);
  }
  EXPECT_FALSE(isFault(failureAt(Stage::request), {}, std::nullopt));
}

TEST(Faults, AStatusIsJudgedByWhomTheCredentialStandsFor) {
  const store::Server open;
  const store::Server sharedToken{.credential = store::SealedCredential{store::CredentialKind::bearer}};
  const store::Server perCaller{.credential = store::SealedCredential{store::CredentialKind::auth_gateway}};
  const auto faultsOf = [](const store::Server& server, const std::optional<access::Visitor>& visitor) {
    std::vector<int> statuses{200, 302, 304, 400, 401, 403, 404, 429, 500};
    std::erase_if(statuses,
                  [&](int status) { return !isFault(failureAt(Stage::upstream, status), server, visitor); });
    return statuses;
  };
  EXPECT_THAT(faultsOf(open, std::nullopt), testing::ElementsAre(302, 401, 429, 500));
  EXPECT_THAT(faultsOf(sharedToken, std::nullopt), testing::ElementsAre(302, 401, 403, 429, 500));
  EXPECT_THAT(faultsOf(perCaller, std::nullopt), testing::ElementsAre(302, 500));
  EXPECT_THAT(faultsOf(perCaller, access::Visitor{"agt_a"}), testing::ElementsAre(302, 500));
  EXPECT_THAT(faultsOf(perCaller, access::Visitor{"agt_a", "ada"}), testing::ElementsAre(302, 401, 500));
}

}  // namespace
}  // namespace mcpstack::gateway
