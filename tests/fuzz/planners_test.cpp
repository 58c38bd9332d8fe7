// These tests give the three planners damaged requests, tools, page context and tool results.
#include <gmock/gmock.h>

#include <deque>

#include "native/docs/collection.h"
#include "native/docs/tools.h"
#include "shared/core/codec.h"
#include "shared/core/text.h"
#include "shared/dashboard/client_tools.h"
#include "shared/dashboard/routes.h"
#include "tests/fuzz/mutator.h"
#include "tests/native/planner/chat.h"

namespace mcpstack::fuzz {
namespace {

using Answerer = std::function<Json(const ToolCall&)>;

// Plays two turns, so that the second can refer to the first. Each step must give text or calls of offered
// tools.
void converse(models::Prompt prompt, const std::vector<std::string>& requests, const Answerer& answer,
              Mutator& mutator) {
  constexpr int stepLimit = 10;
  const auto model = planner::makePlanner();
  std::deque<Message> messages;
  const auto add = [&](Message message) {
    prompt.messages.push_back(&messages.emplace_back(std::move(message)));
  };

  for (int turn = 0; turn < 2; ++turn) {
    std::string request = mutator.pick(requests);
    if (mutator.oneIn(4)) request += " and " + mutator.pick(requests);
    if (!mutator.oneIn(4)) request = repairUtf8(mutator.text(request, seeds("requestWords")));
    add({.content = recordInput(trim(request).empty() ? "?" : request)});

    for (int step = 0; step < stepLimit; ++step) {
      std::string text;
      const auto reply = model->reply(prompt, [&](std::string_view delta) { text += delta; });
      ASSERT_TRUE(reply);
      EXPECT_TRUE(isUtf8(text)) << text;
      EXPECT_TRUE(step > 0 || !text.empty() || !reply->calls.empty());
      add({.role = Speaker::assistant, .content = text, .calls = reply->calls});
      if (reply->calls.empty()) break;
      for (const ToolCall& call : reply->calls) {
        EXPECT_TRUE(std::ranges::contains(prompt.tools, call.name, &Tool::name)) << call.name;
        EXPECT_TRUE(Json::literal(call.arguments).isObject()) << call.arguments;
        const Json result = answer(call);
        const std::string content =
            mutator.oneIn(3) ? recordInput(mutator.json(result).dump()) : result.dump();
        add({.role = Speaker::tool, .content = content, .callId = call.id, .failed = mutator.oneIn(20)});
      }
    }
  }
}

std::vector<std::string> evaluatedRequests(const std::string& folder) {
  std::vector<std::string> requests;
  for (const std::string& file : readFixtures(folder, ".jsonl")) {
    for (const std::string_view line : split(file, '\n')) {
      const Json entry = Json::literal(line);
      if (entry["say"].isString()) requests.push_back(entry["say"].copyString());
    }
  }
  return requests;
}

TEST(Planners, OperatorAnswersAnyRequest) {
  const std::vector<std::string> requests = evaluatedRequests("evals/cases");
  const planner::Chat organization;
  const auto answer = [&](const ToolCall& call) {
    const auto found = organization.results.lower_bound(replaceAll(call.name, "mcpstack", ""));
    return found != organization.results.end() ? found->second : Json::object();
  };
  forEachCase(100, [&](Mutator& mutator) {
    const auto table = dashboard::routeTable();
    const auto page =
        dashboard::resolveRoute(replaceAll(table[mutator.below(table.size())].pattern, ":", ""));
    const Json context = toJson(page.value()).add("now", planner::cannedNow);
    converse({.tools = organization.tools, .context = context}, requests, answer, mutator);
  });
}

TEST(Planners, SupportAnswersAnyQuestion) {
  const std::vector<std::string> questions = evaluatedRequests("evals/support");
  const docs::Collection collection({{"index.md", readFixture("../docs/index.md")},
                                     {"agents.md", readFixture("../docs/agents.md")},
                                     {"guide.mdx", seeds("mdx").copyString()}},
                                    {}, {});
  const auto answer = [&](const ToolCall& call) {
    const ToolResult result = docs::callTool(collection, call.name, Json::literal(call.arguments));
    return result ? result->structured : Json();
  };
  forEachCase(60, [&](Mutator& mutator) {
    converse({.kind = models::AgentKind::support,
              .tools = docs::tools(),
              .context = mutator.json(seeds("supportContext"))},
             questions, answer, mutator);
  });
}

TEST(Planners, AppAnswersAnyRequestWithAnyTools) {
  const std::vector<std::string> apps{"helpdesk", "music", "shop", "tasks", "travel"};
  forEachCase(100, [&](Mutator& mutator) {
    const std::string path = "native/planner/apps/" + mutator.pick(apps);
    const Json app = mutator.json(Json::literal(readFixture(path + ".json")), seeds("schemaParts"));
    std::vector<Tool> tools;
    for (const auto [name, tool] : app["tools"].members()) {
      tools.push_back({.name = std::string(name),
                       .description = tool["description"].copyString(),
                       .inputSchema = Json(tool).set("type", "object").dump(),
                       .readOnly = tool["kind"].string() == "read",
                       .inBrowser = tool["kind"].string() == "browser"});
    }
    for (const dashboard::ClientTool& tool : dashboard::clientTools()) {
      if (tool.name.starts_with("render"))
        tools.push_back({.name = std::string(tool.name), .inBrowser = true});
    }
    const std::string script = readFixture(path + ".txt");
    std::vector<std::string> requests;
    for (const std::string_view line : split(script, '\n')) {
      requests.emplace_back(line.substr(0, line.find(" => ")));
    }
    converse(
        {.kind = models::AgentKind::customer,
         .tools = tools,
         .context = Json::object({{"appContext", app["appContext"]}, {"now", planner::cannedNow}})},
        requests, [&](const ToolCall& call) { return Json(app["tools"][call.name]["result"]); }, mutator);
  });
}

}  // namespace
}  // namespace mcpstack::fuzz
