#include <future>

#include "tests/native/models/mock_provider.h"

namespace mcpstack::models {
namespace {

using namespace std::chrono_literals;

class Budget : public MockProvider {
 protected:
  Budget() { settings.price = Price{.input = 2, .output = 10}; }

  // Each reservation holds 2 × 1,000 + 10 × 4,096 = 42,960 microdollars, of which 668 is the estimated input.
  Result<Reservation> reserve() { return budgets().reserve(spender, settings, 1000, {}, 0s); }
  void spend(std::int64_t micros) { budgets().settle(reserve().value(), settings, {.input = micros / 2}); }
  std::string refusal() {
    const Result<Reservation> reservation = reserve();
    if (reservation) budgets().settle(*reservation, settings, {});
    return reservation ? "" : reservation.error().message;
  }
  store::UsageTotal total() { return store::totalUsage(database.read(), {spender.organizationId}); }
};

TEST_F(Budget, TheTightestWins) {
  spend(100'000);
  const std::pair<std::optional<std::int64_t>*, std::string> limits[] = {
      {&organization.monthlyCreditMicros, "AI credits"},
      {&agent.monthlyBudgetMicros, "This agent"},
      {&agent.userBudgetMicros, "You have"}};
  for (const auto& [tightest, expected] : limits) {
    organization.monthlyCreditMicros = agent.monthlyBudgetMicros = agent.userBudgetMicros = 1'000'000;
    save();
    EXPECT_EQ(refusal(), "");
    *tightest = 101'000;
    save();
    EXPECT_THAT(refusal(), HasSubstr(expected));
  }
  spender.userId = "someone else";
  EXPECT_EQ(refusal(), "");
}

TEST_F(Budget, AnonymousVisitorsShareOneThatEndsWithTheMonth) {
  agent.anonymousBudgetMicros = 100'000;
  save();
  spender = {"org", "agt", "", "Visitor", true};
  spend(100'000);
  spender.userLabel = "Another";
  EXPECT_EQ(refusal(), "This assistant has reached its usage limit. Please try again later.");
  spender.userId = "verified";
  EXPECT_EQ(refusal(), "");
  spender.userId = "";
  now = parseInstant("2027-04-01").value();
  EXPECT_EQ(refusal(), "");
}

TEST_F(Budget, ConcurrentCallsCannotOverspend) {
  agent.monthlyBudgetMicros = 3 * 42'960;
  save();
  std::vector<std::future<Result<Reservation>>> attempts;
  attempts.reserve(20);
  while (attempts.size() < 20) {
    attempts.push_back(std::async(std::launch::async, [&] { return reserve(); }));
  }
  EXPECT_EQ(std::ranges::count_if(attempts, [](auto& attempt) { return attempt.get().has_value(); }), 3);
}

TEST_F(Budget, ACallThatOnlyHoldsAreInTheWayOfWaitsForThem) {
  agent.monthlyBudgetMicros = 50'000;
  save();
  Budgets shared = budgets();
  const Reservation first = shared.reserve(spender, settings, 1000, {}).value();
  EXPECT_EQ(reserve().error().code, Code::rate_limited);
  auto second = std::async(std::launch::async, [&] { return shared.reserve(spender, settings, 1000, {}); });
  shared.settle(first, settings, {.input = 100});
  EXPECT_EQ(second.get().value().outputTokens, 4096);

  stopper.request_stop();
  EXPECT_EQ(shared.reserve(spender, settings, 1000, stopper.get_token()).error().code, Code::cancelled);
}

TEST_F(Budget, ACrowdGetsShorterLimitsAndNotRefusals) {
  settings.maxOutputTokens = 32'000;
  agent.monthlyBudgetMicros = 5'000'000;
  save();
  EXPECT_EQ(reserve().value().outputTokens, 32'000);
  for (int call = 1; call < 50; ++call) {
    ASSERT_GE(reserve().value().outputTokens, 4000);
  }
}

TEST_F(Budget, AHoldThatIsNeverSettledLapsesAndLeavesItsEstimate) {
  agent.monthlyBudgetMicros = 44'000;
  save();
  ASSERT_TRUE(reserve());
  EXPECT_NE(refusal(), "");
  now += 12min;
  EXPECT_EQ(refusal(), "");
  EXPECT_DOUBLE_EQ(total().costUsd, 0.000668);
}

TEST_F(Budget, NearItsEndTheAnswerIsKeptShorter) {
  agent.monthlyBudgetMicros = 12'000;
  save();
  EXPECT_TRUE(ask({saying("Hi")}).reply);
  EXPECT_EQ(sent()["max_tokens"].integer(), 1024);
}

TEST_F(Budget, CachedInputHasItsOwnPrice) {
  settings.price->cacheRead = 0.5;
  const Step step =
      askStream({finishChunk(), dataEvent(R"({"usage":{"prompt_tokens":1000,"completion_tokens":10,
    "total_tokens":1030,"prompt_tokens_details":{"cached_tokens":800}}})")});
  EXPECT_EQ(step.usage->costMicros, 400 + 400 + 300);
  EXPECT_DOUBLE_EQ(total().costUsd, 0.0011);
  EXPECT_EQ(total().cachedTokens, 800);
}

TEST_F(Budget, MissingUsageIsEstimatedAndAFailedCallCounts) {
  messages = {{.content = std::string(3000, 'x')}};
  const Step broken = askStream({chunk(R"({"content":"123456789"})")});
  EXPECT_FALSE(broken.reply);
  EXPECT_EQ(broken.usage->outputTokens, 3);
  EXPECT_THAT(total().inputTokens, AllOf(testing::Ge(1000), testing::Le(1050)));

  EXPECT_EQ(ask({jsonResponse("{}", 401)}).usage->costMicros, 0);
  EXPECT_EQ(total().modelCalls, 2);
}

TEST_F(Budget, AnUnpricedModelIsCappedByTokens) {
  settings.price.reset();
  agent.monthlyBudgetMicros = 1'000'000;
  save();
  EXPECT_EQ(askStream({finishChunk(), usageChunk(999'000, 900)}).usage->costMicros, std::nullopt);
  EXPECT_EQ(total().unpricedTokens, 999'900);
  EXPECT_EQ(total().costUsd, 0);
  EXPECT_EQ(ask({saying("Hi")}).reply.error().code, Code::quota_exceeded);
  EXPECT_EQ(server.requests().size(), 1);
}

TEST_F(Budget, ThePlannerIsNeverRefusedAndCostsNothing) {
  organization.monthlyCreditMicros = 0;
  save();
  const Step step = askModel("planner", {});
  EXPECT_TRUE(step.reply);
  EXPECT_FALSE(step.usage);
  EXPECT_EQ(total().modelCalls, 0);
}

TEST_F(Budget, TheSupportWidgetFallsBackToThePlanner) {
  prompt.kind = AgentKind::support;
  spender = {"", std::string(store::supportAgentId), "", "Visitor", true};
  supportBudget = 50'000;
  EXPECT_EQ(ask({jsonResponse("{}", 401)}).model, "planner");
  EXPECT_EQ(askStream({chunk(R"({"content":"Hi"})"), finishChunk(), usageChunk(25'000, 1)}).model,
            "openai:small");

  // The support budget is the installation's, so it stays spent once an organization exists.
  spender.organizationId = "org";
  EXPECT_EQ(ask({saying("Hi")}).model, "planner");
  EXPECT_EQ(text, "From the planner");
  EXPECT_EQ(server.requests().size(), 2);
}

}  // namespace
}  // namespace mcpstack::models
