#pragma once

#include <gmock/gmock.h>

#include "native/models/service.h"
#include "native/store/accounts.h"
#include "native/store/agents.h"
#include "tests/support/loopback_server.h"
#include "tests/support/temporary_folder.h"

namespace mcpstack::models {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

inline constexpr std::string_view secretKey = "sk-test-0123456789";
inline const std::string doneEvent = "data: [DONE]\n\n";

// The JSON may be laid out over lines.
inline std::string dataEvent(std::string_view json) {
  return "data: " + Json::parse(json).value().dump() + "\n\n";
}

inline std::string chunk(const std::string& delta, const std::string& finishReason = "null") {
  return dataEvent(R"({"choices":[{"delta":)" + delta + R"(,"finish_reason":)" + finishReason + "}]}");
}

inline std::string callChunk(const std::string& fragment) {
  return chunk(R"({"tool_calls":[)" + fragment + "]}");
}

inline std::string finishChunk(const std::string& reason = "stop") {
  return chunk("{}", '"' + reason + '"');
}

inline std::string usageChunk(int input, int output) {
  return dataEvent(std::format(R"({{"choices":[],"usage":{{"prompt_tokens":{},"completion_tokens":{}}}}})",
                               input, output));
}

inline http::Response saying(const std::string& words) {
  return eventStreamResponse({chunk(R"({"content":")" + words + "\"}"), finishChunk(), usageChunk(100, 10)});
}

inline http::Response calling(std::string_view tool, std::string_view arguments) {
  const Json function = Json::object({{"name", tool}, {"arguments", arguments}});
  return eventStreamResponse({callChunk(R"({"index":0,"function":)" + function.dump() + "}"), finishChunk()});
}

class PlannerStandIn : public Model {
 public:
  Result<Reply> reply(const Prompt& /*prompt*/, const OnText& onText) override {
    onText("From the planner");
    return Reply{};
  }
};

// A thread with a model behind a real HTTP server, and a real database.
class MockProvider : public testing::Test {
 protected:
  MockProvider() {
    settings.baseUrl = server.address("/v1");
    save();
  }

  void save() {
    database.write([&](store::Transaction& transaction) {
      store::saveOrganization(transaction, organization);
      store::saveAgent(transaction, agent, now);
    });
  }

  // The provider gives these in turn, and then repeats the last.
  void script(std::vector<http::Response> next) {
    const std::scoped_lock lock(mutex);
    responses = std::move(next);
  }

  Budgets budgets() {
    return {database, supportBudget, [&] { return now; }};
  }

  Service makeService() { return {planner, Catalog::open(settings.name(), {settings}).value(), budgets()}; }

  const Prompt& currentPrompt() {
    prompt.messages.clear();
    for (const Message& message : messages) {
      prompt.messages.push_back(&message);
    }
    prompt.tools = tools;
    prompt.stop = stopper.get_token();
    return prompt;
  }

  Step ask(std::vector<http::Response> next) {
    script(std::move(next));
    text.clear();
    return makeService().ask(settings.name(), currentPrompt(), spender, [this](std::string_view delta) {
      text += delta;
      if (stopsAtFirstText) stopper.request_stop();
    });
  }

  Step askStream(std::vector<std::string> events) { return ask({eventStreamResponse(std::move(events))}); }

  // With no second try.
  Provider::Outcome sendOnce(http::Response response) {
    script({std::move(response)});
    return Provider::open(settings).value()->send("{}", {}, [](std::string_view) {});
  }

  ProviderFailure failureOf(http::Response response) {
    return sendOnce(std::move(response)).completed.error();
  }

  // Adds the step to the thread, as the agent loop does. Calls without a result of their own get `result`.
  void keep(const Step& step, const std::string& result = "{}") {
    Message answer{.role = Speaker::assistant, .content = text, .calls = step.reply->calls};
    answer.providerState = step.reply->providerState;
    std::vector<Message> results;
    for (ToolCall& call : answer.calls) {
      if (call.id.empty()) call.id = newId("call");
      const auto own = step.reply->results.find(results.size());
      results.push_back({.role = Speaker::tool, .content = result, .callId = call.id});
      if (own != step.reply->results.end()) results.back().content = own->second.value_or("failed");
    }
    messages.push_back(std::move(answer));
    std::ranges::move(results, std::back_inserter(messages));
  }

  // The body of the request that the next step makes.
  Json nextRequest() {
    ask({jsonResponse("{}", 400)});
    return sent();
  }

  [[nodiscard]] Json sent() const { return Json::literal(server.requests().back().body); }

  TemporaryFolder folder;
  store::Database database{folder.file("test.db")};
  Instant now = parseInstant("2027-03-15").value();
  store::Organization organization{.id = "org"};
  store::Agent agent{.id = "agt", .organizationId = "org"};
  Spender spender{"org", "agt", "usr", "Ada"};
  std::int64_t supportBudget = 0;

  PlannerStandIn planner;
  ModelSettings settings{.id = "small", .apiKey = std::string(secretKey)};
  std::vector<Tool> tools;
  std::vector<Message> messages{{.content = "Hello"}};
  Prompt prompt{.kind = AgentKind::customer, .instructions = "Be brief."};
  std::stop_source stopper;
  bool stopsAtFirstText = false;
  std::string text;

  std::mutex mutex;
  std::vector<http::Response> responses;
  LoopbackServer server{[this](const http::Request&) {
    const std::scoped_lock lock(mutex);
    http::Response response = responses.front();
    if (responses.size() > 1) responses.erase(responses.begin());
    return response;
  }};
};

}  // namespace mcpstack::models
