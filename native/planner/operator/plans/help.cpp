#include "native/planner/operator/plans/plans.h"

namespace mcpstack::planner {
namespace {

// A command to suggest when a request that was not understood has one of these words.
struct Example {
  Senses words;
  std::string_view command;
};

std::span<const Example> examples() {
  using enum Sense;
  static constexpr Example rows[] = {
      {create | add | import | spec | givesUrl, "Create a server called NAME from URL"},
      {update | rename | name | description, "Rename SERVER to NAME"},
      {enable | disable | toggle | toolWords, "Disable TOOL on SERVER"},
      {attach | move | gateway | gateways, "Attach SERVER to GATEWAY"},
      {logs | requests | error | period, "Show errors from the last hour"},
      {chart | latency | usage, "Chart latency this week"},
      {why | fix | trouble, "Why is SERVER failing?"},
      {agent | agents | conversation, "List all agents"},
      {billing | spend | quota, "What is close to quota?"},
  };
  return rows;
}

}  // namespace

Text suggestionsFor(const Task& task) {
  constexpr std::size_t wanted = 3;
  Senses said;
  for (const Token& token : task.request.tokens) {
    said |= token.senses;
  }
  Texts commands;
  for (const Example& example : examples()) {
    if ((said | task.request.senses).has(example.words)) commands.emplace_back(example.command);
  }
  if (const dashboard::Route* route = dashboard::findRoute(task.page["route"].string("/"))) {
    commands.insert(commands.end(), route->prompts.begin(), route->prompts.end());
  }
  commands.resize(std::min(commands.size(), wanted));
  return bullets(commands);
}

Step<> offerHelp(Task& task) {
  task.turn.say(
      "I am the built-in planner, not a language model. I can look into your servers, agents and Gateways, "
      "chart their traffic, open dashboard pages, explain from the docs, and prepare changes for you to "
      "approve. I cannot delete anything, or change members, billing or keys. Try:");
  task.turn.say(suggestionsFor(task));
  return {};
}

Step<> admitConfusion(Task& task) {
  task.turn.say(
      "I did not understand that. I am the built-in planner, not a language model, and help only with this "
      "dashboard. The nearest things I can do:");
  task.turn.say(suggestionsFor(task));
  return {};
}

}  // namespace mcpstack::planner
