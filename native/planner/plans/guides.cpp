#include "native/planner/language/spelling.h"
#include "native/planner/plans/plans.h"
#include "shared/core/text.h"

namespace mcpstack::planner {
namespace {

struct Guide {
  Senses words;
  // The kinds of page that it explains, separated by spaces.
  std::string_view pages;
  std::string_view markdown;
};

// The first guide with a word of the request is given.
std::span<const Guide> guides() {
  using enum Sense;
  static constexpr Guide rows[] = {
      {embed | widget, "widget_builder",
       "Embedding an agent in your own app is not available yet: there is no widget, no embed key "
       "and no app auth token. Only this operator runs. Your app can call a [server](/mcp-servers) "
       "over MCP with an API key."},
      {apiKey, "api_keys",
       "An API key is for your own scripts and MCP clients. It has a role, and must stay secret. I cannot "
       "create or reveal one: an owner or admin runs `mcpstack api-keys create`. For a person's MCP client, "
       "signing in through a [Gateway](/gateways) is safer. Embed keys for web pages are not available yet."},
      {sso, "sso",
       "Single sign-on (SSO) is not available in this version. People sign in with an email and a "
       "password, and an owner or admin invites them with `mcpstack members invite`. MCP clients get "
       "access through a [Gateway](/gateways)."},
      {oauth, "oauth_connect",
       "OAuth is how a person lets an MCP client act for them through a Gateway. Their consent becomes a "
       "grant, which is listed on that [Gateway's page](/gateways) and can be revoked there."},
      {domain, "domains",
       "Custom domains are not available in this version, and no server needs one: each is hosted under this "
       "installation's address. To use a domain of your own, put a reverse proxy in front of MCP Stack."},
      {directory, "mcp_directory",
       "A directory of APIs is not available yet. To import an API, give me its OpenAPI URL, or use "
       "[Generate a server](/mcp-servers/new/generate)."},
      {multi, "multi_mcp",
       "To offer several servers as one, attach them to a [Gateway](/gateways). Its single MCP URL "
       "serves the tools of them all."},
      {member, "settings",
       "I cannot list or change members. Use `mcpstack members list`. An owner or admin adds people with "
       "`mcpstack members invite`, and sets roles with `mcpstack members update`. A developer builds and "
       "sees billing, and a viewer reads."},
      {creationPath | generated | connected | fresh | spec, "mcp_server_new",
       "If your API has an OpenAPI 3 or Swagger 2 description, make a "
       "[generated server](/mcp-servers/new/generate): each operation becomes a tool, and only the reads "
       "start enabled. If you already run an MCP server, [connect it](/mcp-servers/new/connect) by its URL. "
       "Either way, you can give me the URL and ask for a server."},
      {auth | credential, "auth_config",
       "Auth has two parts. MCP clients send a bearer token: an API key, or a grant from a "
       "[Gateway](/gateways). And each server can hold a credential for its upstream, which is entered on "
       "its Config tab and never shown again. Signing in the users of your own app is not available yet."},
      {gateway | gateways | grant, "gateways gateway",
       "A [Gateway](/gateways) puts several servers behind one MCP URL, and holds the grants that let "
       "people's MCP clients use them. A server has one Gateway at a time."},
      {agent | agents | conversation, "agents agent conversations",
       "An [agent](/agents) is a prompt, a set of MCP servers and a monthly budget. I can create, "
       "describe and change one. Running it or embedding it in your app is not available yet: "
       "only this operator runs."},
      {deployment, "deployments",
       "A deployment turns a server's spec into a new revision of its tools. If one fails, the revision "
       "before it keeps serving. Each [server's](/mcp-servers) Overview tab shows its latest."},
      {toolWords, "",
       "A tool is one operation that a server offers to MCP clients. Only enabled tools can be called, and "
       "those that change data start disabled."},
      {quota | billing | credit, "billing",
       "Your plan limits servers, agents, Gateways, tool calls and AI credits, and [Home](/) shows how much "
       "of each is used. There are no payments or invoices. Whoever runs this installation sets the limits "
       "with `mcpstack organizations set-plan`."},
      {usage | monitoring | latency, "usage monitoring dashboard",
       "Requests, errors and latency are worked out from the log of tool calls, and charted on [Home](/). A "
       "p95 is the time within which 95% of calls finished."},
      {server | servers, "mcp_servers mcp_server",
       "An [MCP server](/mcp-servers) offers an API to AI clients as tools, at a hosted URL. It is degraded "
       "when its upstream fails calls, and failed when its latest deployment did."},
      {account, "settings",
       "Change your password with `mcpstack account change-password`, and the organization's name with "
       "`mcpstack organizations rename`."},
  };
  return rows;
}

void sayGuidesOfPage(Task& task, std::string_view pageKind) {
  for (const Guide& guide : guides()) {
    if (std::ranges::count(split(guide.pages, ' '), pageKind) > 0) task.turn.say(fill(guide.markdown));
  }
}

// Things to say, for someone who was not understood.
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

}  // namespace

Step<> explainTopic(Task& task) {
  if (task.has(Sense::directory) && task.page["slug"].exists()) return explainPage(task);
  int given = 0;
  const int wanted = task.has(Sense::difference) && !task.has(Sense::apiKey | Sense::generated) ? 2 : 1;
  for (const Guide& guide : guides()) {
    if (!task.has(guide.words) || given == wanted) continue;
    task.turn.say(fill(guide.markdown));
    ++given;
  }
  return given > 0 ? Step<>() : explainPage(task);
}

Step<> explainPage(Task& task) {
  if (const JsonView slug = task.page["slug"]; slug.exists()) {
    task.turn.say("There is no entry for {}.", {titleCase(join(nameWords(slug.string()), " "))});
  }
  sayGuidesOfPage(task, task.page["pageKind"].string("dashboard"));
  task.turn.say("Here you could ask:");
  task.turn.say(suggestionsFor(task));
  return {};
}

bool isPlaceholder(const dashboard::Route& page) {
  constexpr std::string_view built[] = {"dashboard", "mcp_servers", "mcp_server_new", "mcp_server",
                                        "agents",    "gateways",    "gateway",        "oauth_connect"};
  return std::ranges::count(built, nameOf(page.kind)) == 0 && page.tab != "overview";
}

Step<> explainPlaceholder(Task& task, const dashboard::Route& page) {
  task.turn.say("The {} page is not available yet.", {page.title});
  sayGuidesOfPage(task, nameOf(page.kind));
  return {};
}

Step<> explainDomains(Task& task) {
  const Items servers = those(TRY(task.all(serverKind)), std::not_fn(isBuiltIn));
  task.turn.say(fill(std::ranges::find(guides(), "domains", &Guide::pages)->markdown));
  Texts lines;
  for (const JsonView server : servers) {
    lines.push_back(fill("{}: {}", {linkTo(serverKind, server), code(server["mcpUrl"].string())}));
  }
  task.turn.say(bullets(lines));
  return {};
}

Step<> offerHelp(Task& task) {
  task.turn.say(
      "I can look into your servers, agents and Gateways, chart their traffic, open dashboard pages, and "
      "prepare changes for you to approve. Try:");
  task.turn.say(suggestionsFor(task));
  return {};
}

Step<> consultDocs(Task& task) {
  return admitConfusion(task);
}

Step<> admitConfusion(Task& task) {
  task.turn.say(
      "I did not understand that. I am the built-in planner, not a language model, and help only with this "
      "dashboard. The nearest things I can do:");
  task.turn.say(suggestionsFor(task));
  return {};
}

}  // namespace mcpstack::planner
