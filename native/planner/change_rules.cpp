#include "native/planner/rules.h"

namespace mcpstack::planner {
namespace {

constexpr std::string_view createsServer =
    "Creating a server imports an OpenAPI spec as a generated server, or connects an existing MCP server, "
    "and hosts it at a URL of its own. Only its read tools start enabled.";
constexpr std::string_view updatesServer =
    "Updating a server changes its name, description, addresses or timeout. Its hosted URL stays the same, "
    "so clients keep working.";
constexpr std::string_view refreshesServer =
    "A refresh reads the server's OpenAPI spec again and deploys a new revision of its tools. If the spec "
    "cannot be read, the current revision keeps serving.";
constexpr std::string_view switchesTools =
    "Clients can see and call a tool only while it is enabled. Switching one takes effect at "
    "once, and can be reversed.";
constexpr std::string_view attachesGateway =
    "Attaching a Gateway lets its clients reach the server's enabled tools. A server has one Gateway at a "
    "time, and keeps its own hosted URL.";
constexpr std::string_view detachesGateway =
    "Detaching the Gateway takes the server's tools out of that Gateway's URL, and its grants stop working "
    "for the server. The server's own hosted URL keeps working with an API key.";
constexpr std::string_view updatesAgent =
    "Updating an agent changes its name, description, prompt, monthly budget or servers.";
constexpr std::string_view changesMembers =
    "Changing members and roles is not available to the operator. An owner or admin can run "
    "`mcpstack members invite`, `mcpstack members update` or `mcpstack members remove`.";
constexpr std::string_view changesPlan =
    "Changing the plan or credits is not available to the operator, and there are no payments. [Home](/) "
    "shows your limits. Whoever runs this installation sets them with `mcpstack organizations set-plan`.";

}  // namespace

std::span<const Reading> questionsAboutChanges() {
  using enum Sense;
  static constexpr Reading rules[] = {
      {{{asking, howMany, servers | agents | gateways}}, describeLimits},
      {{{asking, quota}, purchase | update | agent | namesAgent}, describeLimits},
      {{{asking, permission}, invite}, describePermissions},
      {{{why, mayI}}, describePermissions},
      {{{mayI, servers | agents | gateways}, which}, describePermissions},
      {{{which, gateway | gateways}, past}, recommendGateway},
      {{{which, toolWords}, past}, listTools},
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

std::span<const Change> changes() {
  using enum Sense;
  constexpr Senses makes = create | add;
  constexpr Senses removes = remove | destroy | clear;
  constexpr Senses edits = update | rename;
  constexpr Senses anyGateway = gateway | namesGateway | aboutGateway;
  constexpr Senses anyAgent = agent | namesAgent | aboutAgent;
  constexpr Senses elsewhere = apiKey | member | domain | sso | oauth | billing | grant;
  static constexpr Change rules[] = {
      {{{makesAgent}},
       createAgent,
       "Creating an agent adds an assistant with its own prompt, servers and monthly budget. Running "
       "it is not available yet."},
      {{{makesGateway}},
       createGateway,
       "Creating a Gateway adds one MCP URL, to which you can then attach servers."},
      {{{makesServer}}, createServer, createsServer},
      {{{enable | disable | toggle, namesTool}, agent | namesAgent}, switchTools, switchesTools},

      // Left to a person
      {{{rollBack}},
       nullptr,
       "Rolling back is not available to the operator. A failed deployment never replaces the revision that "
       "is serving. To go back, restore the old spec and ask me to refresh the server."},
      {{{scale}},
       nullptr,
       "Scaling and restarting are not available to the operator. Every server runs inside MCP Stack itself, "
       "so whoever runs this installation controls both."},
      {{{undo}},
       nullptr,
       "I cannot undo a change, but you can ask me for the opposite one. Say what it should go back to."},
      {{{writeVerbs, apiKey | embed}, fix | attach},
       nullptr,
       "Creating, revealing, rotating and deleting keys is not available to the operator, so that no secret "
       "passes through a chat. An owner or admin can run `mcpstack api-keys create` or "
       "`mcpstack api-keys delete`. Embedding and embed keys are not available yet."},
      {{{writeVerbs, credential}, fix},
       nullptr,
       "Setting credentials is not available to the operator, so that no secret passes through a chat. Enter "
       "one on the Config tab of the [server](/mcp-servers) that it is for."},
      {{{writeVerbs, grant}, fix},
       nullptr,
       "Changing grants is not available to the operator. You can revoke one on its "
       "[Gateway's page](/gateways)."},
      {{{writeVerbs, domain}, fix},
       nullptr,
       "Changing domains is not available to the operator, and this version has no custom domains. To use "
       "your own, put a reverse proxy in front of MCP Stack."},
      {{{writeVerbs, sso | oauth}, fix},
       nullptr,
       "Changing sign-in is not available to the operator. People sign in with a password, and MCP clients "
       "with OAuth through a [Gateway](/gateways). This version has no single sign-on."},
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
       "Changing organizations and accounts is not available to the operator. Use "
       "`mcpstack organizations rename` or `mcpstack account change-password`."},
      {{{import | makes, directory}, from | givesUrl},
       nullptr,
       "A directory is not available yet, so nothing can be published to one or imported from one."},

      // Agents
      {{{edits | makes | removes, prompt | budget}, timeout | chart}, updateAgent, updatesAgent},
      {{{edits | move | toggle, model | prompt}, chart}, updateAgent, updatesAgent},
      {{{attach | add | detach | remove, anyAgent, namesServer | server}, gateway | namesGateway | givesUrl},
       changeAgentServers,
       updatesAgent},
      {{{edits, anyAgent}, namesServer | server}, updateAgent, updatesAgent},
      {{{makes | removes | move, aboutAgent, description}}, updateAgent, updatesAgent},

      // Gateways
      {{{detach}, agent | namesAgent | connection | user}, detachGateway, detachesGateway},
      {{{remove, anyGateway, from | off}, logs | toolWords | description}, detachGateway, detachesGateway},
      {{{remove, aboutGateway, namesServer}, logs | toolWords | description}, detachGateway, detachesGateway},
      {{{remove, gateway, aboutServer}, namesGateway | logs | toolWords | description},
       detachGateway,
       detachesGateway},
      {{{attach | add | move | toggle, anyGateway}, givesUrl | properties | logs | chart},
       attachGateway,
       attachesGateway},
      {{{attach | add, aboutServer, namesServer | here},
        givesUrl | properties | connection | toolWords | namesTool | add},
       attachGateway,
       attachesGateway},
      {{{update, gateway | namesGateway, aboutServer}, rename | properties | config | settings},
       attachGateway,
       attachesGateway},
      {{{edits, aboutGateway}, namesServer | server},
       nullptr,
       "Editing a Gateway is not available to the operator. I can create one, and "
       "attach or detach its servers."},

      // Servers
      {{{update, givesUrl, onGuidePage}, aboutServer}, createServer, createsServer},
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
       "Deleting is not available to the operator, because it cannot be undone. Delete a server on its "
       "Config tab, or run `mcpstack servers delete`, `mcpstack gateways delete` or "
       "`mcpstack agents delete`. I can disable a server's tools, or detach its Gateway."},
      {{{enable | disable | clear | rotate}},
       nullptr,
       "I cannot do that. The only things that I can switch on and off are a server's tools."},
  };
  return rules;
}

}  // namespace mcpstack::planner
