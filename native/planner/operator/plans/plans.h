#pragma once

#include "native/planner/operator/task.h"
#include "shared/dashboard/routes.h"

// A plan is one thing that the planner can do. The tables in rules/ say which plan answers which request.
namespace mcpstack::planner {

using Plan = Step<> (*)(Task&);

// Defined in navigation.cpp.
Step<> openPage(Task& task);
Step<> pointToPage(Task& task);
Step<> reloadPage(Task& task);

// Defined in servers.cpp.
Step<> listServers(Task& task);
Step<> summarizeServer(Task& task);
Step<> describeConnection(Task& task);
Step<> describeServerAuth(Task& task);
Step<> describeServerConfig(Task& task);
Step<> listTools(Task& task);
// Returns the tools in a server's detail that have had no call in 30 days.
Step<Items> unusedTools(Task& task, JsonView server);
// Writes the server's status and its reason, as in "degraded. Calls to … fail."
Text statusOf(JsonView server);
Tone toneOf(JsonView server);

// Defined in traffic.cpp.
Step<> listRequests(Task& task);
Step<> listAllErrors(Task& task);
Step<> chartTraffic(Task& task);
Step<> rankTraffic(Task& task);
// Returns the arguments for a server's analytics: its id, and the range that is meant.
Json analyticsArguments(const Task& task, JsonView server);
Step<JsonView> readTraffic(Task& task, JsonView server);

// Defined in diagnosis.cpp.
Step<> diagnoseServer(Task& task);
Step<> runDiagnostics(Task& task);

// Defined in deployments.cpp.
Step<> describeDeployment(Task& task);
Step<> listDeployments(Task& task);
Step<> listDeploymentLogs(Task& task);
Step<> listAllDeployments(Task& task);
// Returns the deployments of all servers, newest first.
Step<Items> readAllDeployments(Task& task, bool onlyFailed);

// Defined in server_changes.cpp and tool_changes.cpp.
Step<> createServer(Task& task);
Step<> updateServer(Task& task);
Step<> refreshServer(Task& task);
Step<> switchTools(Task& task);
// Adds the new name and description to `changes`, or asks for the one that is missing.
Step<> addTextChanges(Task& task, const Text& target, Json& changes);
// Returns the name for a new resource, asking for it if need be.
Step<std::string> newName(Task& task, const Kind& kind);

// Defined in agents.cpp.
Step<> listAgents(Task& task);
Step<> summarizeAgent(Task& task);
Step<> describeAgentServers(Task& task);
Step<> describeBudget(Task& task);
Step<> chartAgentUsage(Task& task);
Step<> listConversations(Task& task);

// Defined in agent_changes.cpp.
Step<> createAgent(Task& task);
Step<> updateAgent(Task& task);
Step<> changeAgentServers(Task& task);

// Defined in gateways.cpp.
Step<> listGateways(Task& task);
Step<> summarizeGateway(Task& task);
Step<> listLinkedServers(Task& task);
Step<> listGrants(Task& task);
Step<> describeAttachment(Task& task);
Step<> recommendGateway(Task& task);
Step<> createGateway(Task& task);
Step<> attachGateway(Task& task);
Step<> detachGateway(Task& task);
// Returns the Gateway that is named or on screen, or else the Gateway of the server that is.
Step<JsonView> gatewayMeant(Task& task);

// Defined in organization.cpp.
// Lists each kind of resource that is asked for, as in "servers and agents".
Step<> listResources(Task& task);
Step<> summarizeHealth(Task& task);
Step<> listChanges(Task& task);
Step<> describeOrganization(Task& task);
Step<> describePermissions(Task& task);
Step<JsonView> readAnalytics(Task& task, TimeRange range);

// Defined in billing.cpp.
// Writes a quota as in "Servers: 4 of 25 (16%)."
Text describeQuota(JsonView quota);
// Returns the quotas that are nearly used up, fullest first.
Items tightQuotas(JsonView billing);
Step<> describeLimits(Task& task);
// Explains both of the things that can prevent a creation: permissions and limits.
Step<> explainObstacles(Task& task);
Step<> describeCredits(Task& task);
Step<> rankSpending(Task& task);
// Charts and names those who spent the most. `spenders` are views::Spend, highest first.
void reportSpenders(Task& task, const Items& spenders, std::string_view noun, TimeRange range);

// Defined in guides.cpp.
// Quotes and links a section of the manual, given as "slug#anchor".
Step<> quoteManual(Task& task, std::string_view section);
Step<> explainTopic(Task& task);
// Says whether the URL in the request could make a server.
Step<> assessSource(Task& task);
Step<> explainPage(Task& task);
Step<> explainDomains(Task& task);
// Answers the request from the docs. Returns false if they have nothing on it.
Step<bool> searchDocs(Task& task);
// Looks a question up in the docs, and otherwise says that it was not understood.
Step<> consultDocs(Task& task);

// Defined in help.cpp.
// The commands that come nearest to the request, as a list.
Text suggestionsFor(const Task& task);
Step<> offerHelp(Task& task);
Step<> admitConfusion(Task& task);

// Defined in outcomes.cpp.
Step<> explainUndo(Task& task);
// Tells the user how the turn's writes and navigation went. Returns false if it has had none.
bool reportOutcomes(Turn& turn);

}  // namespace mcpstack::planner
