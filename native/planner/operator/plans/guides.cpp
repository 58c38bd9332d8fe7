// The planner explains a topic by quoting the section of the manual that covers it.
#include "native/docs/tools.h"
#include "native/planner/common/docs_answers.h"
#include "native/planner/common/spelling.h"
#include "native/planner/operator/addresses.h"
#include "native/planner/operator/plans/plans.h"
#include "shared/core/text.h"

namespace mcpstack::planner {
namespace {

struct Guide {
  Pattern pattern;
  // The section of the manual that explains the topic, as "slug#anchor".
  std::string_view section;
  // The dashboard page where the topic is managed.
  std::string_view route;
};

// A request is answered by the first guide that fits it.
std::span<const Guide> guides() {
  using enum Sense;
  static constexpr Guide rows[] = {
      {{{model}}, "models#connect-a-model", "/models"},
      {{{apiKey}}, "permissions#how-callers-authenticate", "/api-keys"},
      {{{embed | widget, auth | credential | user}}, "app-auth", "/auth-config"},
      {{{embed | widget}}, "embedding", "/widget-builder"},
      {{{sso}}, "permissions#single-sign-on", "/sso"},
      {{{oauth | grant}}, "mcp#connect-a-client-with-oauth", "/oauth-connect"},
      {{{domain}}, "self-hosting#use-your-own-domain", "/domains"},
      {{{directory}}, "servers#the-directory", "/mcp-directory"},
      {{{multi}}, "mcp#gateways", "/multi-mcp"},
      {{{member | permission}}, "permissions#roles", "/settings/members"},
      {{{creationPath | generated | connected | fresh | spec}},
       "servers#create-a-server",
       "/mcp-servers/new"},
      {{{auth | credential}}, "permissions#how-callers-authenticate", "/auth-config"},
      {{{gateway | gateways}}, "mcp#gateways", "/gateways"},
      {{{conversation | review}}, "dashboard#review-conversations", "/conversations"},
      {{{agent | agents | prompt | budget}}, "agents", "/agents"},
      {{{deployment}}, "servers#deployments", "/deployments"},
      {{{toolWords}}, "servers#enable-tools", ""},
      {{{quota | billing | credit}}, "permissions#plans-and-quotas", "/settings/billing"},
      {{{usage | monitoring | latency}}, "dashboard#usage-and-monitoring", "/usage"},
      {{{server | servers}}, "servers", "/mcp-servers"},
      {{{account | organization}}, "permissions#organizations-and-accounts", "/settings"},
  };
  return rows;
}

// Returns the topic of the dashboard page that is open, by its kind, or by its kind and tab.
Senses subjectOfPage(JsonView context) {
  using enum Sense;
  constexpr std::pair<std::string_view, Senses> subjects[] = {{"mcp_server tools", tools},
                                                              {"agent embed", embed},
                                                              {"agent conversations", conversation},
                                                              {"settings members", member},
                                                              {"mcp_servers", servers},
                                                              {"mcp_server", server},
                                                              {"mcp_server_new", creationPath},
                                                              {"agents", agents},
                                                              {"agent", agent},
                                                              {"gateways", gateways},
                                                              {"gateway", gateway},
                                                              {"settings", account},
                                                              {"billing", billing},
                                                              {"models", model},
                                                              {"api_keys", apiKey},
                                                              {"deployments", deployment},
                                                              {"domains", domain},
                                                              {"multi_mcp", multi},
                                                              {"mcp_directory", directory},
                                                              {"auth_config", auth},
                                                              {"sso", sso},
                                                              {"widget_builder", widget},
                                                              {"conversations", conversation},
                                                              {"oauth_connect", oauth}};
  const std::string kind = context["pageKind"].copyString();
  const std::string tab = kind + " " + context["tab"].copyString();
  const auto* found =
      std::ranges::find_if(subjects, [&](const auto& row) { return row.first == tab || row.first == kind; });
  return found == std::end(subjects) ? usage : found->second;
}

Step<> presentGuide(Task& task, const Guide& guide) {
  const JsonView slug = task.page["slug"];
  if (slug.exists() && guide.route == "/mcp-directory") {
    task.turn.say("This is the directory's entry for {}.", {titleCase(join(nameWords(slug.string()), " "))});
  }
  if (guide.route == "/settings/members" && task.has(Sense::show | Sense::user | Sense::howMany)) {
    task.turn.say(fill("I cannot see who the members are. [Members](/settings/members) lists them."));
  }
  TRY(quoteManual(task, guide.section));
  const dashboard::Route* page = dashboard::findRoute(guide.route);
  const bool isElsewhere =
      page != nullptr && !guide.route.empty() && !task.page["route"].string().starts_with(guide.route);
  if (isElsewhere) task.turn.say("In the dashboard, see {}.", {linkTo(page->title, guide.route)});
  return {};
}

Text describeUrl(std::string_view url) {
  if (const std::string_view format = otherFormatOf(url); !format.empty()) {
    return fill("By its address that is {}, which has to be converted to OpenAPI first.", {format});
  }
  if (looksLikeWebPage(url)) {
    return "By its address that is a web page. Use the address of the raw JSON or YAML file that it shows.";
  }
  if (looksLikeSpec(url)) return "By its address that is an OpenAPI file, which suits a generated server.";
  if (looksLikeMcp(url))
    return "By its address that is an MCP server, so connect it and do not generate one.";
  return "Its address does not show what it is. It has to answer with the JSON or YAML of an OpenAPI spec.";
}

}  // namespace

Step<bool> searchDocs(Task& task) {
  if (!task.turn.offers(docs::searchTool)) return false;
  std::vector<std::string> words;
  for (const Token& token : task.request.tokens) {
    if (token.shape != Shape::mark && token.source != Source::background) words.push_back(token.text);
  }
  return answerFromDocs(task.turn, {.question = join(words, " ")});
}

Step<> quoteManual(Task& task, std::string_view section) {
  if (task.turn.offers(docs::fetchTool)) return quoteSection(task.turn, section);
  task.turn.say("See {}.", {linkTo("the manual", "/docs/" + std::string(section))});
  return {};
}

Step<> explainTopic(Task& task) {
  // A word that the planner does not know asks about some detail, which a search may find.
  const bool asksDetail = !task.request.foreignWords().empty();
  if (asksDetail && !task.has(Sense::onGuidePage) && TRY(searchDocs(task))) return {};

  const bool contrasts =
      task.has(Sense::difference | Sense::compare) && !task.has(Sense::apiKey | Sense::generated);
  const std::size_t wanted = contrasts ? 2 : 1;
  std::vector<std::string_view> quoted;
  for (const Guide& guide : guides()) {
    if (!guide.pattern.fits(task.request.senses) || std::ranges::contains(quoted, guide.section)) continue;
    TRY(presentGuide(task, guide));
    quoted.push_back(guide.section);
    if (quoted.size() == wanted) break;
  }
  return quoted.empty() ? explainPage(task) : Step<>();
}

Step<> assessSource(Task& task) {
  if (const Token* url = task.request.first(Shape::url)) {
    task.turn.say(describeUrl(url->text));
    task.turn.say(
        "I open no new address before you approve it. A spec that cannot be used creates nothing, and "
        "the error says why.");
  }
  return quoteManual(task, "servers#create-a-server");
}

Step<> explainPage(Task& task) {
  TRY(presentGuide(task, *firstFit(guides(), subjectOfPage(task.page))));
  task.turn.say("Here you could ask:");
  task.turn.say(suggestionsFor(task));
  return {};
}

Step<> explainDomains(Task& task) {
  const Items servers = TRY(task.own(serverKind));
  TRY(presentGuide(task, *firstFit(guides(), Sense::domain)));
  Texts lines;
  for (const JsonView server : servers) {
    lines.push_back(fill("{}: {}", {linkTo(serverKind, server), code(server["mcpUrl"].string())}));
  }
  task.turn.say(bullets(lines));
  return {};
}

Step<> consultDocs(Task& task) {
  const bool asks = task.has(Sense::asking | Sense::explain | Sense::docs);
  return asks && TRY(searchDocs(task)) ? Step<>() : admitConfusion(task);
}

}  // namespace mcpstack::planner
