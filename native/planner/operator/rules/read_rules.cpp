#include "native/planner/operator/rules/rules.h"

namespace mcpstack::planner {
namespace {

Step<> acknowledge(Task& task) {
  return task.turn.stop("Okay. Ask whenever you need something else.");
}

}  // namespace

std::span<const ReadRule> readRules() {
  using enum Sense;
  constexpr Senses named = namesServer | namesAgent | namesGateway | namesTool;
  constexpr Senses traffic = usage | latency | requests | error;
  constexpr Senses ranks = most | least | compare | namesServers;
  constexpr Senses unhealthy = trouble | fix;
  static constexpr ReadRule rules[] = {
      // Pages
      {{{go, organization}, page | settings | member | billing | home}, describeOrganization},
      {{{go}, asking}, openPage},
      {{{go, mayI}}, openPage},
      {{{go, hypothetical}}, pointToPage},
      {{{refresh}}, reloadPage},
      {{{show, page | playground}, here | asking}, openPage},
      {{{where, nouns},
        trouble | error | spend | url | advice | latency | baseUrl | spec | copula | aboutServer},
       pointToPage},
      {{{page}, asking | verbs | here}, openPage},

      {{{page, gateway | agent | toolWords}, asking | verbs}, openPage},
      {{{show, page, connection | config | activity | toolWords | embed}, asking}, openPage},
      {{{playground}, asking}, openPage},
      {{{generated | connected, setup}, asking | explain | named}, openPage},

      // Several kinds at once, as in "servers and agents"
      {{{joiner, servers, agents | gateways}, topics | named | without}, listResources},
      {{{joiner, agents, gateways}, topics | named | without}, listResources},
      {{{servers, agents | gateways}, topics | named | without | asking | preposition}, listResources},

      // Explanations
      {{{givesUrl, asking | advice | spec, onGuidePage | spec | advice},
        named | embed | widget | domain | sso},
       assessSource},
      {{{docs, preposition, kindWords | toolWords | topics.without(docs)}, named | where}, consultDocs},
      {{{difference, kindWords | toolWords | generated | connected}, named}, explainTopic},
      {{{model, show | which}, named | agent | agents | aboutAgent | usage | spend | traffic | most},
       pointToPage},
      {{{stepLimit, aboutAgent}}, summarizeAgent},
      {{{domain, which | servers}}, explainDomains},
      {{{multi, which, servers}}, listGateways},
      {{{grant, aboutGateway}, explain | how}, listGrants},
      {{{embed | widget | apiKey | sso | oauth | domain | directory | multi}, named}, explainTopic},
      {{{embed | widget | sso | oauth | domain}}, explainTopic},
      {{{creationPath}, named | gateway | traffic | toolWords}, explainTopic},
      {{{generated | connected, explain | compare | advice | how},
        named | gateway | aboutAgent | aboutGateway | here | pronoun | howMany},
       explainTopic},
      {{{explain | how, kindWords | toolWords | grant | deployment | auth | credit | spec | latency},
        definite | here | pronoun | named | howMany | period | health | unhealthy | error | most | on | off |
            usage | which | spend},
       explainTopic},
      {{{page, here}, topics}, explainPage},
      {{{onGuidePage, how, here | pronoun}, named}, explainPage},
      {{{onGuidePage, explain | advice | config | summarize | setup | auth | spec},
        named | server | servers | health | wide | gateway},
       explainPage},
      {{{member}, permission | quota | spend | aboutGateway}, explainTopic},

      // The organization
      {{{aboutGateway, mayI | member}, speaker | permission}, listGrants},
      {{{aboutServer, user, permission}, speaker}, describeServerAuth},
      {{{permission}, grant}, describePermissions},
      {{{mayI, billing}}, describePermissions},
      {{{mayI}, nouns | readVerbs | onGuidePage | namesTool | namesServer}, describePermissions},
      {{{howMany, servers | agents | gateways, mayI | wish | remaining}}, describeLimits},
      {{{conversation | review}}, listConversations},
      {{{aboutAgent, grant}, aboutGateway | gateway}, listConversations},
      {{{aboutAgent, remaining}, agents | conversation}, describeBudget},
      {{{aboutAgent, usage | spend | chart | user | credit}, budget | agents}, chartAgentUsage},
      {{{aboutAgent, budget | quota}, agents}, describeBudget},
      {{{user, spend | credit}, agent | agents}, rankSpending},
      {{{user, most}, agent | agents | aboutServer | error | latency | unhealthy}, rankSpending},
      {{{agents, chart}}, rankSpending},
      {{{agents | budget}, quota | namesTool}, listAgents},
      {{{spend, chart | most | compare | where}}, rankSpending},
      {{{credit | spend}}, describeCredits},
      {{{quota | billing}, timeout}, describeLimits},
      {{{organization | account}, health | unhealthy | traffic | servers | gateways | summarize | changes},
       describeOrganization},

      // Deployments
      {{{deployment, logs, aboutServer}}, listDeploymentLogs},
      {{{deployment, aboutServer, why | latest}, activity | all | period}, describeDeployment},
      {{{deployment, aboutServer, error | activity | tools | all | period}, health | copula},
       listDeployments},
      {{{deployment, aboutServer}}, describeDeployment},
      {{{deployment}}, listAllDeployments},
      {{{changes}, unhealthy | why | latency | usage}, listChanges},

      // Gateways
      {{{grant}}, listGrants},
      {{{aboutGateway, connection | auth | user}, aboutServer | url | how}, listGrants},
      {{{gateway | gateways, advice}}, recommendGateway},
      {{{gateway | gateways, which, how}}, recommendGateway},
      {{{gateways, logs | requests | error}, servers}, listRequests},
      {{{aboutGateway | gateway, logs | requests | error | usage | activity | success}, servers},
       listRequests},
      {{{aboutGateway, servers | linked}, aboutServer | without}, listLinkedServers},
      {{{gateways, most | least}}, listGateways},
      {{{servers, gateway | gateways | linked}, aboutAgent}, listServers},
      {{{server, gateway, without}, aboutServer}, listServers},
      {{{gateway | namesGateway, url}}, summarizeGateway},
      {{{aboutServer, gateway | linked | namesGateway}, aboutAgent | auth | url}, describeAttachment},
      {{{gateways}}, listGateways},

      // Agents
      {{{aboutAgent, servers | server | linked | toolWords}}, describeAgentServers},
      {{{aboutAgent}, servers | wide}, summarizeAgent},
      {{{agent | prompt}, aboutServer | show}, summarizeAgent},
      {{{agent}}, listAgents},

      // One server
      {{{namesTool, explain}, error | unhealthy}, listTools},
      {{{aboutServer, baseUrl}}, describeServerConfig},
      {{{diagnose}, wide | servers}, runDiagnostics},
      {{{aboutServer, why}, off | on | auth}, diagnoseServer},
      {{{aboutServer, auth}, traffic | unhealthy}, describeServerAuth},
      {{{traffic | unhealthy | compare, ranks}, aboutGateway | logs}, rankTraffic},
      {{{toolWords | user, traffic | unhealthy}, namesTool | logs | chart | here | servers}, rankTraffic},
      {{{toolWords | user | servers, most | least}}, rankTraffic},
      {{{aboutServer, user}}, rankTraffic},
      {{{chart}}, chartTraffic},
      {{{aboutServer, unhealthy}, logs | requests}, diagnoseServer},
      {{{aboutServer, error, usage}}, chartTraffic},
      {{{aboutServer, logs | requests | error | success | activity}, latency}, listRequests},
      {{{latency, servers}}, rankTraffic},
      {{{latency | usage}, on | servers}, chartTraffic},
      {{{auth | credential}, servers}, describeServerAuth},
      {{{toolWords | namesTool}, servers}, listTools},
      {{{aboutServer, on | off | safe | unsafe}, health}, listTools},
      {{{aboutServer, properties | config | settings}, url}, describeServerConfig},
      {{{spec | baseUrl | timeout}, servers}, describeServerConfig},
      {{{url | connection}, servers | docs}, describeConnection},

      {{{docs}, named}, pointToPage},
      {{{aboutServer, advice}, wide}, diagnoseServer},
      {{{aboutServer,
         summarize | health | howIs | overview | explain | namesServer | server | here | pronoun | ordinal},
        servers},
       summarizeServer},
      {{{aboutGateway}, servers | wide}, summarizeGateway},

      // All servers
      {{{generated | connected | builtIn | unused}}, listServers},
      {{{error, servers, period}}, listAllErrors},
      {{{usage | requests, servers}}, rankTraffic},
      {{{servers}, summarize | advice | diagnose | why}, listServers},
      {{{error}}, listAllErrors},
      {{{requests, howMany | wide | period}, logs}, chartTraffic},
      {{{logs | requests | success}}, listRequests},
      {{{health | howIs | unhealthy | advice | summarize | overview | diagnose | activity | monitoring | why},
        help},
       summarizeHealth},
      {{{wide, asking}, help}, summarizeHealth},
      {{{gateway}}, listGateways},
      {{{server}}, listServers},
      {{{home | settings | playground | docs}, asking}, openPage},

      {{{help}}, offerHelp},
      {{{greeting}, wide | nouns}, offerHelp},
      {{{explain | question, here}, nouns}, explainPage},
      {{{thanks | no | yes}, nouns | verbs}, acknowledge},
  };
  return rules;
}

std::span<const ReadRule> guessRules() {
  using enum Sense;
  static constexpr ReadRule rules[] = {
      {{{how | explain}}, consultDocs},
      {{{mayI}}, describePermissions},
      {{{aboutServer, period | latest}}, listRequests},
      {{{aboutServer, howMany | most | least | compare}}, chartTraffic},
      {{{aboutServer}}, summarizeServer},
      {{{most | least | compare}}, rankTraffic},
      {{{user}}, rankSpending},
      {{{remaining}}, describeLimits},
      {{{fresh | latest | past}}, listChanges},
      {{{linked}}, listGateways},
      {{{on | off | safe | unsafe}}, listTools},
      {{{period}}, chartTraffic},
      {{{howMany | all | wide | nouns}}, summarizeHealth},
  };
  return rules;
}

}  // namespace mcpstack::planner
