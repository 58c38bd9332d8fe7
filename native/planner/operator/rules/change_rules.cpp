#include "native/planner/operator/rules/rules.h"

namespace mcpstack::planner {
namespace {

constexpr std::string_view createsServer = "servers#create-a-server";
constexpr std::string_view updatesServer = "servers#change-a-server";
constexpr std::string_view refreshesServer = "servers#deployments";
constexpr std::string_view switchesTools = "servers#enable-tools";
constexpr std::string_view movesServer = "mcp#attach-and-detach-a-server";
constexpr std::string_view changesAgent = "agents";

constexpr std::string_view changesMembers =
    "Changing members and roles is not available to the operator. An owner or admin can invite, change and "
    "remove them under [Members](/settings/members).";
constexpr std::string_view changesPlan =
    "Changing the plan or credits is not available to the operator, and there are no payments. The "
    "installation's administrator sets your limits under [Billing](/settings/billing).";

}  // namespace

std::span<const ReadRule> questionsAboutChanges() {
  using enum Sense;
  static constexpr ReadRule rules[] = {
      {{{undo}, deployment}, explainUndo},
      {{{asking, howMany, servers | agents | gateways}}, describeLimits},
      {{{asking, quota}, purchase | update | agent | namesAgent}, describeLimits},
      {{{asking, permission}, invite}, describePermissions},
      {{{why, mayI, create | add}}, explainObstacles},
      {{{why, mayI}}, describePermissions},
      {{{mayI, servers | agents | gateways}, which}, describePermissions},
      {{{which, gateway | gateways}, past}, recommendGateway},
      {{{which, toolWords}, past}, listTools},
      {{{how, model, attach | add | setup}, agent | namesAgent | aboutAgent}, explainTopic},
      {{{which, apiKey}, past}, explainTopic},
      {{{fix, aboutServer}}, diagnoseServer},
      {{{fix}, nouns.without(trouble | advice | error)}, summarizeHealth},
      {{{past, question, refresh | redeploy | import}, how}, describeDeployment},
      {{{past, question}, how | why | copula}, listChanges},
      {{{past, copula}, how | wish}, listChanges},
      {{{how, attach, aboutServer},
        gateway | gateways | namesGateway | agent | agents | namesAgent | connected | indefinite},
       describeConnection},
      {{{asking, embed | widget | onGuidePage, attach}, gateway}, explainTopic},
      {{{where, page | apiKey | member | billing}}, pointToPage},
  };
  return rules;
}

std::span<const ChangeRule> changeRules() {
  using enum Sense;
  constexpr Senses makes = create | add;
  constexpr Senses removes = remove | destroy | clear;
  constexpr Senses edits = update | rename;
  constexpr Senses anyGateway = gateway | namesGateway | aboutGateway;
  constexpr Senses anyAgent = agent | namesAgent | aboutAgent;
  constexpr Senses elsewhere = apiKey | member | domain | sso | oauth | billing | grant;
  static constexpr ChangeRule rules[] = {
      {{{makesAgent}}, createAgent, changesAgent},
      {{{makesGateway}}, createGateway, "mcp#gateways"},
      {{{makesServer}}, createServer, createsServer},
      {{{enable | disable | toggle, namesTool}, agent | namesAgent}, switchTools, switchesTools},

      {{{remove, namesTool, on | off | from}, spec | agent | namesAgent}, switchTools, switchesTools},
      {{{remove, tool, off}, gateway | agent | namesAgent}, switchTools, switchesTools},

      // Left to a person
      {{{rollBack | undo}},
       nullptr,
       "Rolling back is not available to the operator. A failed deployment never replaces the revision that "
       "is serving. To go back, restore the old spec and ask me to refresh the server."},
      {{{scale}},
       nullptr,
       "Scaling and restarting are not available to the operator. Every server runs inside MCP Stack itself, "
       "so whoever runs this installation controls both."},
      {{{writeVerbs, embed}, fix | attach},
       nullptr,
       "Embed keys, allowed origins and app auth are not available to the operator. An [agent's](/agents) "
       "Embed tab has its key, and its Config tab has the rest."},
      {{{attach | add, model}, anyAgent | namesServer | server},
       nullptr,
       "Connecting a model is not available to the operator, so that no key passes through a chat. The "
       "installation's administrator can do it under [Models](/models)."},
      {{{writeVerbs, apiKey}, fix | attach},
       nullptr,
       "Creating, revealing, rotating and deleting keys is not available to the operator, so that no secret "
       "passes through a chat. An owner or admin can create and delete them under [API keys](/api-keys)."},
      {{{writeVerbs, credential}, fix},
       nullptr,
       "Setting credentials is not available to the operator, so that no secret passes through a chat. Enter "
       "one on the Config tab of the [server](/mcp-servers) that it is for.",
       true},
      {{{writeVerbs, grant}, fix},
       nullptr,
       "Changing grants is not available to the operator. You can revoke one on its "
       "[Gateway's page](/gateways)."},
      {{{writeVerbs, domain}, fix},
       nullptr,
       "Changing domains is not available to the operator. [Domains](/domains) says how to serve the whole "
       "installation from a domain of your own."},
      {{{writeVerbs, sso | oauth}, fix},
       nullptr,
       "Changing sign-in is not available to the operator. People sign in with a password, and MCP clients "
       "with OAuth through a [Gateway](/gateways). This version has no [single sign-on](/sso)."},
      {{{invite}}, nullptr, changesMembers},
      {{{makes | removes | update | disable, member | permission | user},
        toolWords | properties | chart | logs | table | anyGateway | spend},
       nullptr,
       changesMembers},
      {{{purchase | makes | edits | move | removes, billing | quota | credit},
        anyAgent | timeout | chart | summarize | table},
       nullptr,
       changesPlan},
      {{{purchase}, aboutServer | deployment}, nullptr, changesPlan},
      {{{makes | edits | removes | move, organization | account}, namesServer | chart | summarize | table},
       nullptr,
       "Changing organizations and accounts is not available to the operator. Rename the organization under "
       "[Settings](/settings), and change your name or password under [Account](/settings/account)."},
      {{{import | makes | edits | removes | move, directory}, from | givesUrl},
       nullptr,
       "Publishing to the [directory](/mcp-directory) is not available. To import an entry as a generated "
       "server, use its page, or give me the OpenAPI URL that it shows."},

      // Agents
      {{{edits | makes | removes, prompt | budget}, timeout | chart}, updateAgent, changesAgent},
      {{{edits | move | toggle, model | prompt | stepLimit}, chart}, updateAgent, changesAgent},
      {{{attach | add | detach | remove, anyAgent, namesServer | server}, gateway | namesGateway | givesUrl},
       changeAgentServers,
       changesAgent},
      {{{edits, anyAgent}, namesServer | server}, updateAgent, changesAgent},
      {{{makes | removes | move, aboutAgent, description}}, updateAgent, changesAgent},

      // Gateways
      {{{disable, through, gateway | namesGateway}, toolWords | safe | unsafe}, detachGateway, movesServer},
      {{{enable, through, gateway | namesGateway}, toolWords | safe | unsafe}, attachGateway, movesServer},
      {{{detach}, agent | namesAgent | connection | user}, detachGateway, movesServer},
      {{{remove, anyGateway, from | off}, logs | toolWords | description}, detachGateway, movesServer},
      {{{remove, aboutGateway, namesServer}, logs | toolWords | description}, detachGateway, movesServer},
      {{{remove, gateway, aboutServer}, namesGateway | logs | toolWords | description},
       detachGateway,
       movesServer},
      {{{attach | add | move | toggle, anyGateway}, givesUrl | properties | logs | chart},
       attachGateway,
       movesServer},
      {{{attach | add, aboutServer, namesServer | here},
        givesUrl | properties | connection | toolWords | namesTool | add},
       attachGateway,
       movesServer},
      {{{update, gateway | namesGateway, aboutServer}, rename | properties | config | settings},
       attachGateway,
       movesServer},
      {{{edits, aboutGateway}, namesServer | server},
       nullptr,
       "Editing a [Gateway](/gateways) is not available to the operator. I can create one, and attach or "
       "detach its servers."},

      // Servers
      {{{update, givesUrl, onGuidePage}, aboutServer}, createServer, createsServer},
      {{{toggle, givesUrl, tools}, namesServer | here}, createServer, createsServer},
      {{{toggle, givesUrl | indefinite, server}, namesServer | here | gateway}, createServer, createsServer},
      {{{create | import | add | attach, givesUrl}, baseUrl | namesServer | here | description | elsewhere},
       createServer,
       createsServer},
      {{{create | import, givesUrl}, namesServer | pronoun | elsewhere}, createServer, createsServer},
      {{{import, spec}, namesServer | latest | again | deployment}, createServer, createsServer},
      {{{attach, server, connected | indefinite}}, createServer, createsServer},
      {{{refresh | redeploy | import, givesUrl, aboutServer}, toolWords}, updateServer, updatesServer},
      {{{redeploy}, page | logs}, refreshServer, refreshesServer},
      {{{refresh | import, spec | tools | definite, spec | tools}, page | table},
       refreshServer,
       refreshesServer},
      {{{refresh, namesServer | server | recallsServer, aboutServer},
        page | topics | chart | table | show | activity | home},
       refreshServer,
       refreshesServer},
      {{{refresh, all, servers}, page | show}, refreshServer, refreshesServer},
      {{{update, spec | tools}, givesUrl | url | baseUrl | givesValue | description | name | on | off | safe},
       refreshServer,
       refreshesServer},
      {{{create | update, safe, aboutServer}, toolWords | namesTool | properties},
       switchTools,
       switchesTools},
      {{{enable | disable},
        elsewhere | auth | user | gateway | namesGateway | agent | namesAgent | logs | deployment},
       switchTools,
       switchesTools},
      {{{edits | removes | makes, toolWords | namesTool}, chart | table | show | summarize | latency | usage},
       nullptr,
       "Tools come from a server's spec, so I cannot add, edit or delete one. I can enable or disable it, or "
       "refresh the server once its spec has changed."},
      {{{move, description | name, givesValue}}, updateServer, updatesServer},
      {{{makes | removes, description | timeout | baseUrl | name}}, updateServer, updatesServer},
      {{{edits}, chart | period | table}, updateServer, updatesServer},
      {{{edits, timeout}}, updateServer, updatesServer},

      {{{remove | destroy}, period},
       nullptr,
       "Deleting is not available to the operator, because it cannot be undone. You can delete a server or "
       "an agent at the bottom of its Config tab, and a Gateway at the bottom of its page.",
       true},
      {{{enable | disable | clear | rotate}},
       nullptr,
       "I cannot do that. The only things that I can switch on and off are a server's tools."},
  };
  return rules;
}

}  // namespace mcpstack::planner
