#include "native/agent/runtime.h"

#include <gmock/gmock.h>

#include <latch>

#include "native/operations/accounts/sessions.h"
#include "native/store/tables/agents.h"
#include "tests/native/operations/registry_fixture.h"

// These tests cover what depends on time, with a clock that they move. tests/server has the rest of the agent
// loop.
namespace mcpstack::agent {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

// Acts on the last message: "write" proposes a write, "hoard" keeps reading huge results, and "hang" stays
// silent until the run is stopped. Anything else is answered with "Done".
class ScriptedModel : public models::Model {
 public:
  std::latch stopped{1};

  Result<models::Reply> reply(const models::Prompt& prompt, const models::OnText& onText) override {
    const std::string& last = prompt.messages.back()->content;
    if (last == "write") return models::Reply{{{"call_1", "mcpstackCreateAgent", R"({"name": "New"})"}}};
    if (last.starts_with("hoard")) {
      return models::Reply{{{"", "read", "{}"}}, {{0, "hoard" + std::string(std::size_t{33} << 20, 'x')}}};
    }
    if (last == "hang") {
      const std::stop_callback onStop(prompt.stop, [&] { stopped.count_down(); });
      stopped.wait();
      return fail(Code::cancelled, "Stopped.");
    }
    onText("Done");
    return models::Reply{};
  }
};

class AgentRuntime : public operations::RegistryFixture {
 protected:
  AgentRuntime() : RegistryFixture([this] { return now.load(); }) {}

  void SetUp() override {
    token = database.write([&](store::Transaction& transaction) {
      store::saveOrganization(transaction, {.id = "org"});
      store::saveUser(transaction, {.id = "usr", .email = "owner@example.test"});
      access::assign(transaction, "usr", access::Relation::owner, access::Object::organization("org"),
                     clock());
      return operations::startSession(transaction, "usr", clock()).token;
    });
  }

  access::Caller owner() { return access::authenticate(database.read(), token, clock()).value(); }

  EventStream start(RunInput input) {
    input.threadId = "thread";
    return runtime.start(owner(), agentId, input).value();
  }

  std::string run(RunInput input) {
    std::string events;
    start(std::move(input))([&](std::string_view bytes) {
      events += bytes;
      return true;
    });
    return events;
  }

  std::string approveAfter(std::chrono::milliseconds wait) {
    run({.userMessages = {{"m1", {"write"}}}});
    now = now.load() + wait;
    return run({.answers = {{store::listPendingApprovals(database.read(), "thread").at(0).id, true}}});
  }

  std::atomic<Instant> now = systemTime();
  ScriptedModel model;
  models::Budgets budgets{database, 0, clock};
  models::Service service{model, catalog, budgets};
  Runtime runtime{{database, gateway, service, clock}, {.gracePeriod = 200ms}};
  std::string agentId{store::operatorAgentId};
  std::string token;
};

TEST_F(AgentRuntime, AnApprovalHoldsUntilItsLastMoment) {
  approveAfter(approvalLifetime - 1ms);
  EXPECT_EQ(store::countAgents(database.read(), "org"), 1);
}

TEST_F(AgentRuntime, AnExpiredApprovalFailsItsCallAndFinishesTheRun) {
  const std::string events = approveAfter(approvalLifetime);
  EXPECT_THAT(events, HasSubstr("conflict: The approval expired"));
  EXPECT_THAT(events, HasSubstr("RUN_FINISHED"));
  EXPECT_EQ(store::countAgents(database.read(), "org"), 0);
}

TEST_F(AgentRuntime, ARunThatNobodyReadsIsCancelled) {
  start({.userMessages = {{"m1", {"hang"}}}});
  model.stopped.wait();
  runtime.shutDown();
  EXPECT_EQ(store::findThread(database.read(), "thread").value().lastRun, store::RunState::cancelled);
}

TEST_F(AgentRuntime, ACallerAtTheLimitOfRunsCanStillDeleteAThread) {
  Runtime limited({database, gateway, service, clock}, {.maxRunsPerCaller = 1});
  run({.userMessages = {{"m1", {"Hello"}}}});
  ASSERT_TRUE(limited.start(owner(), agentId, {.threadId = "busy", .userMessages = {{"m1", {"hang"}}}}));
  EXPECT_EQ(limited.start(owner(), agentId, {.threadId = "thread"}).error().code, Code::rate_limited);
  EXPECT_TRUE(limited.deleteThread(owner(), agentId, "thread"));
  EXPECT_FALSE(store::findThread(database.read(), "thread"));
}

TEST_F(AgentRuntime, HugeResultsAreShownInPartAndEndTheirTurn) {
  const std::string events = run({.userMessages = {{"m1", {"hoard"}}}});
  EXPECT_LT(events.size(), std::size_t{5} << 20);
  EXPECT_TRUE(events.contains("grown past 64 MiB"));
  EXPECT_EQ(store::listMessages(database.read(), "thread").size(), 5);
}

TEST_F(AgentRuntime, ASessionEnds) {
  EXPECT_TRUE(access::authenticate(database.read(), token, clock() + operations::sessionLifetime - 1ms));
  EXPECT_FALSE(access::authenticate(database.read(), token, clock() + operations::sessionLifetime));
}

TEST_F(AgentRuntime, TheGatewayRefusesAnAgentsWriteWithoutConsent) {
  access::Caller caller = owner();
  caller.route.via = store::Via::agent;
  gateway::Endpoint endpoint = gateway.open(caller, std::string(store::operationsServerId)).value();
  const ToolResult result = endpoint.callTool("mcpstackCreateAgent", Json::object({{"name", "New"}})).value();
  EXPECT_EQ(result.error().code, Code::permission_denied);
  EXPECT_EQ(store::countAgents(database.read(), "org"), 0);
}

}  // namespace
}  // namespace mcpstack::agent
