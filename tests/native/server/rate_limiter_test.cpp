#include "native/server/admission/rate_limiter.h"

#include <gmock/gmock.h>

namespace mcpstack::server {
namespace {

class RateLimits : public testing::Test {
 protected:
  // Takes all that the key has left, and returns how much that was.
  int remaining(const std::string& key) {
    int count = 0;
    while (count < 100 && limiter.take(key)) {
      ++count;
    }
    return count;
  }

  RateLimiter::Time now{std::chrono::hours(1)};
  RateLimiter limiter{6, std::chrono::minutes(1), "Too many.", [this] { return now; }};
};

TEST_F(RateLimits, EachKeyMayUseItsAllowanceAtOnce) {
  EXPECT_EQ(remaining("ann"), 6);
  EXPECT_EQ(limiter.take("ann").error().text(), "rate_limited: Too many.");
  EXPECT_EQ(remaining("bob"), 6);
}

TEST_F(RateLimits, TheAllowanceComesBackEvenlyAndDoesNotPileUp) {
  remaining("ann");
  now += std::chrono::seconds(29);
  EXPECT_EQ(remaining("ann"), 2);
  now += std::chrono::seconds(1);
  EXPECT_EQ(remaining("ann"), 1);
  now += std::chrono::hours(1);
  EXPECT_EQ(remaining("ann"), 6);
}

TEST_F(RateLimits, AWeightCountsUpToTheWholeAllowance) {
  EXPECT_TRUE(limiter.take("ann", 4));
  EXPECT_FALSE(limiter.take("ann", 3));
  EXPECT_EQ(remaining("ann"), 2);
  EXPECT_TRUE(limiter.take("bob", 1000));
  EXPECT_EQ(remaining("bob"), 0);
}

TEST_F(RateLimits, ARefundReturnsOneRequestAndAResetAll) {
  remaining("ann");
  limiter.refund("ann");
  EXPECT_EQ(remaining("ann"), 1);
  limiter.reset("ann");
  EXPECT_EQ(remaining("ann"), 6);
}

}  // namespace
}  // namespace mcpstack::server
