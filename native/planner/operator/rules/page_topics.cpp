#include "native/planner/operator/rules/rules.h"

namespace mcpstack::planner {
namespace {

struct PageTopic {
  std::string_view pageKind;
  // An empty tab matches every tab.
  std::string_view tab;
  Pattern pattern;
  Senses addedSenses;
};

// Returns every topic but the allowed ones. As a pattern's `unless`, it admits requests that have no other
// noun.
consteval Senses otherThan(Senses allowed) {
  using enum Sense;
  return (nouns | namesServer | namesAgent | namesGateway | namesTool | global | why).without(allowed);
}

std::span<const PageTopic> readTopics() {
  using enum Sense;
  constexpr Senses outcomes = error | success;
  // On a page that sets something up, a question is about that unless it asks for data.
  constexpr Senses ofSetup = server | agent | gateway | toolWords | spec | url | credential | auth | advice |
                             config | setup | connection | user | page | linked | health | difference |
                             creationPath;
  constexpr Pattern asksAboutSetup = {
      {asking | explain | advice | summarize},
      (otherThan(ofSetup) | howIs | howMany | wide | health | mayI).without(why)};
  constexpr Pattern asksAboutSite = {{asking | explain | advice | summarize},
                                     otherThan(ofSetup | agents) | howIs | howMany | which | health};
  // This fits a question such as "does any server need one?".
  constexpr Pattern asksAboutPage = {{asking | explain, here | another},
                                     otherThan(ofSetup | servers | why) | howMany};
  static constexpr PageTopic rows[] = {
      {"mcp_servers", "", {{gateway, without}, otherThan(gateway | linked)}, servers},
      {"mcp_servers",
       "",
       {{}, otherThan(trouble | health | outcomes | url | auth | credential) | explain | period},
       servers},
      {"mcp_servers", "", {{user, trouble}, otherThan(user | trouble)}, servers},
      {"mcp_server", "activity", {{}, otherThan({}) | summarize | explain | diagnose | howIs}, requests},
      {"mcp_server",
       "tools",
       {{here | pronoun, explain | question}, otherThan({}) | howIs | on | off | safe | unsafe | which},
       tool},
      {"mcp_server", "tools", {{}, otherThan({}) | diagnose | chart | howIs}, tools},
      {"mcp_server",
       "config",
       {{}, otherThan({}) | summarize | explain | diagnose | chart | howIs | on | off},
       config},
      {"mcp_server",
       "connect",
       {{}, otherThan({}) | summarize | diagnose | chart | howIs | on | off},
       connection},
      {"agents", "", {{}, otherThan(usage | spend | budget | credit) | explain}, agents},
      {"agent", "usage", {{}, otherThan({}) | remaining | explain | summarize}, usage},
      {"agent", "conversations", {{}, otherThan(trouble | error) | remaining}, conversation},
      {"agent", "embed", asksAboutSite, embed},
      {"gateways",
       "",
       {{aboutServer, where | which | advice}, otherThan(server | advice | namesServer)},
       gateways | advice},
      {"gateways", "", {{which, most | least}, otherThan(servers | grant | connection)}, gateways},
      {"gateways", "", {{}, otherThan(advice | linked) | explain}, gateways},
      {"usage", "", {{}, otherThan(overview | activity) | explain | howIs}, usage},
      {"monitoring", "", {{compare | period}, otherThan({})}, usage},
      {"billing", "", {{activity | logs | changes}, otherThan(activity | logs | changes)}, credit},
      {"billing", "", {{howMany}, otherThan(servers | agents | gateways | requests)}, quota},
      {"billing", "", {{}, otherThan(overview | usage | budget) | explain | chart}, quota},
      {"settings", "members", {{}, otherThan(user)}, member},
      {"settings", "", {{}, otherThan({}) | explain | howIs | wide}, organization},
      {"deployments",
       "",
       {{}, otherThan(server | outcomes | logs | activity | overview | why) | explain | diagnose | chart},
       deployment},
      {"deployments",
       "",
       {{namesServer}, otherThan(namesServer | logs | activity | success) | diagnose | chart},
       deployment},
      {"conversations",
       "",
       {{}, otherThan(user | error | activity | overview | namesAgent) | explain},
       conversation},
      {"conversations", "", {{trouble, which | another | here}, otherThan(trouble)}, conversation},
      {"mcp_server_new", "", asksAboutSetup, creationPath},
      {"api_keys", "", asksAboutSetup, apiKey},
      {"domains", "", asksAboutSetup, domain},
      {"multi_mcp", "", asksAboutSetup, multi},
      {"mcp_directory", "", asksAboutSetup, directory},
      {"sso", "", asksAboutSetup, sso},
      {"oauth_connect", "", asksAboutSetup, oauth},
      {"oauth_connect", "", asksAboutPage, oauth},
      {"domains", "", asksAboutPage, domain},
      {"mcp_directory", "", asksAboutPage, directory},
      {"multi_mcp", "", asksAboutPage, multi},
      {"sso", "", asksAboutPage, sso},
      {"widget_builder", "", asksAboutSite, widget},
  };
  return rows;
}

std::span<const PageTopic> changeTopics() {
  using enum Sense;
  constexpr Pattern makesOne = {{create | add, another},
                                otherThan(name | description | prompt | budget | spec | url) | chart | table};
  static constexpr PageTopic rows[] = {
      {"mcp_servers", "", makesOne, makesServer},
      {"mcp_server_new", "", makesOne, makesServer},
      // Beside a log or a connection's state, "refresh it" is not about the spec.
      {"mcp_server", "connect", {{refresh}, otherThan({})}, page},
      {"mcp_server", "activity", {{refresh}, otherThan({})}, page},
      {"mcp_server", "tools", {{remove | destroy, here | pronoun}, otherThan({})}, tool},
      {"agents", "", makesOne, makesAgent},
      {"gateways", "", makesOne, makesGateway},
      {"settings", "members", {{}, otherThan(user | auth | account | permission) | refresh}, member},
      {"billing", "", {{}, otherThan({}) | refresh | chart | summarize}, billing},
      {"api_keys", "", {{}, otherThan(credential | name) | refresh}, apiKey},
      {"domains", "", {{}, otherThan(url) | refresh}, domain},
      {"sso", "", {{}, otherThan(auth) | refresh}, sso},
      {"mcp_directory",
       "",
       {{import | create | add}, otherThan(server) | givesUrl | asking | makesServer},
       directory},
  };
  return rows;
}

}  // namespace

void addTopicOfPage(Task& task) {
  // In a long sentence, the page counts for more than a stray word such as "developer".
  constexpr std::size_t longestTerseRequest = 7;
  const Request& request = task.request;
  const Senses incidental = request.tokens.size() > longestTerseRequest
                                ? topics.without(request.firmSenses | Sense::trouble)
                                : Senses();
  for (const PageTopic& row : task.has(writeVerbs) ? changeTopics() : readTopics()) {
    const bool isOnPage = row.pageKind == task.page["pageKind"].string() &&
                          (row.tab.empty() || row.tab == task.page["tab"].string());
    if (isOnPage && row.pattern.fits(request.senses.without(incidental))) {
      task.request.senses = request.senses.without(incidental) | row.addedSenses;
      return;
    }
  }
}

}  // namespace mcpstack::planner
