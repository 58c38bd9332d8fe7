#include "tests/native/planner/chat.h"

#include <gtest/gtest.h>

#include "shared/core/codec.h"
#include "shared/core/text.h"
#include "shared/dashboard/client_tools.h"
#include "shared/dashboard/routes.h"

namespace mcpstack::planner {
namespace {

constexpr int stepLimit = 10;
constexpr std::size_t callLimit = 32;
constexpr std::string_view writeTools[] = {"CreateMcpServer",
                                           "UpdateMcpServer",
                                           "RefreshMcpServerOpenApi",
                                           "UpdateMcpServerTool",
                                           "BulkUpdateMcpServerTools",
                                           "CreateAgent",
                                           "UpdateAgent",
                                           "CreateGateway",
                                           "AttachGatewayToMcpServer",
                                           "DetachGatewayFromMcpServer"};

}  // namespace

Chat::Chat(std::string route) : route(std::move(route)), results(cannedResults()) {
  for (const auto& [key, result] : results) {
    tools.push_back({.name = "mcpstack" + key.substr(0, key.find(' '))});
  }
  for (const std::string_view name : writeTools) {
    tools.push_back({.name = "mcpstack" + std::string(name)});
  }
  for (const dashboard::ClientTool& tool : dashboard::clientTools()) {
    tools.push_back({.name = std::string(tool.name)});
  }
}

Chat& Chat::say(std::string words) {
  if (!held_.empty()) refuse("declined: The user declined.");
  messages_.push_back({.content = std::move(words)});
  text.clear();
  calls.clear();
  return run();
}

Chat& Chat::approve(const Json& result) {
  return settle({.role = Speaker::tool, .content = result.dump()});
}

Chat& Chat::refuse(std::string failure) {
  return settle({.role = Speaker::tool, .content = std::move(failure), .failed = true});
}

Chat& Chat::settle(const Message& outcome) {
  EXPECT_FALSE(held_.empty()) << "No write is held: " << text;
  messages_.insert(messages_.end(), held_.size(), outcome);
  held_.clear();
  return run();
}

Message Chat::resultOf(const Call& call) {
  if (call.name.front() >= 'a') {
    const Result<> checked = dashboard::checkClientCall(call.name, call.arguments);
    EXPECT_TRUE(checked) << call.name << ": " << checked.error().message;
    if (call.name == "navigateDashboard") route = call.arguments["route"].string();
    return {.role = Speaker::tool, .content = R"({"ok":true})"};
  }
  const auto own = results.find(call.name + " " + call.arguments["serverId"].copyString());
  return {.role = Speaker::tool,
          .content = (own != results.end() ? own->second : results.at(call.name)).dump()};
}

Chat& Chat::run() {
  for (int step = 0; step < stepLimit; ++step) {
    models::Prompt prompt{.tools = tools,
                          .context = toJson(dashboard::resolveRoute(route).value()).add("now", cannedNow)};
    for (const Message& message : messages_) {
      prompt.messages.push_back(&message);
    }
    std::string words;
    const models::Reply reply =
        model_->reply(prompt, [&](std::string_view delta) { words += delta; }).value();
    text += words;
    messages_.push_back({.role = Speaker::assistant, .content = words, .calls = reply.calls});

    EXPECT_LE(reply.calls.size(), callLimit);
    for (const ToolCall& made : reply.calls) {
      const Call& call =
          calls.emplace_back(replaceAll(made.name, "mcpstack", ""), Json::literal(made.arguments));
      if (std::ranges::count(writeTools, call.name) > 0) {
        held_.push_back(call);
      } else {
        messages_.push_back(resultOf(call));
      }
    }
    if (reply.calls.empty() || !held_.empty()) return *this;
  }
  ADD_FAILURE() << "The turn did not end within the step limit.";
  return *this;
}

Json Chat::argumentsOf(std::string_view tool) const {
  const auto found = std::ranges::find(calls.rbegin(), calls.rend(), tool, &Call::name);
  return found == calls.rend() ? Json() : found->arguments;
}

std::string Chat::heldWrites() const {
  std::vector<std::string> lines;
  lines.reserve(held_.size());
  for (const Call& call : held_) {
    lines.push_back(call.name + " " + call.arguments.dump());
  }
  return join(lines, "\n");
}

std::string Chat::seen() const {
  std::string all = text;
  for (const Call& call : calls) {
    if (call.name.starts_with("render")) all += "\n" + call.arguments.dump();
  }
  return all;
}

}  // namespace mcpstack::planner
