// This part of Task works out what a request is about.
#include "native/planner/common/spelling.h"
#include "native/planner/operator/task.h"

namespace mcpstack::planner {
namespace {

// Whether the page explains or sets something up, and shows no traffic.
bool isGuidePage(std::string_view pageKind) {
  constexpr std::string_view guides[] = {"mcp_server_new", "api_keys",    "domains", "multi_mcp",
                                         "mcp_directory",  "auth_config", "sso",     "widget_builder",
                                         "oauth_connect",  "models"};
  return std::ranges::find(guides, pageKind) != std::end(guides);
}

// In "the billing server", "billing" is a name even if no server has it.
void forgetSensesOfNames(Tokens& tokens) {
  using enum Sense;
  constexpr Senses nameLike =
      sensesBetween(conversation, directory) | auth | docs | logs | account | monitoring;
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    const bool isBeforeKind = tokenAt(tokens, at + 1).is(server) && !tokenAt(tokens, at + 1).is(nameLike);
    if (isBeforeKind && tokens[at].is(nameLike) && tokens[at - 1].is(definite)) tokens[at].senses = {};
  }
}

// In "can it delete orders?" the verb may be part of a tool's name. In a command it may not.
std::size_t reservedVerb(const Request& request) {
  const bool asksOfServer =
      request.mood == Mood::question && !request.has(switchingVerbs | Sense::how | Sense::past);
  return asksOfServer ? request.tokens.size() : request.verbAt;
}

}  // namespace

bool Task::hasFreeWords() const {
  return std::ranges::any_of(request.tokens, [](const Token& token) {
    const bool answers =
        token.source == Source::answer && token.shape == Shape::word && !token.is(grammarWords);
    return !token.taken && (token.isUnknown() || token.guessed || answers);
  });
}

Step<> Task::takeResources(const std::vector<const Kind*>& wanted) {
  std::vector<ResourceList> lists;
  for (const Kind* kind : wanted) {
    if (Step<Items> items = all(*kind)) lists.push_back({kind, *std::move(items)});
  }
  if (lists.size() < wanted.size()) return std::unexpected(Pause{});
  const Mentions found = takeResourceNames(request.tokens, lists);
  mentions_.insert(mentions_.end(), found.begin(), found.end());
  request.interpret();
  return {};
}

// Looks for tool names on the server that is named or implied, and failing that on all servers.
Step<> Task::takeTools() {
  const Mentions servers = mentionsOf(&serverKind);
  const std::vector<std::string> implied = impliedIds(serverKind);
  Items likely;
  if (servers.size() == 1) likely = servers.front().candidates;
  if (servers.empty() && implied.size() == 1) likely = itemsWith(TRY(all(serverKind)), "id", implied.front());

  if (likely.size() == 1) {
    const Items tools = itemsOf(TRY(serverDetail(likely.front()))["tools"]);
    const Mentions found = takeToolNames(request.tokens, tools, reservedVerb(request));
    mentions_.insert(mentions_.end(), found.begin(), found.end());
    if (!found.empty()) return {};
  }

  const auto isToolLike = [](const Token& token) { return token.isUnknown() && isIdentifier(token.text); };
  const bool seeksTool =
      std::ranges::any_of(request.tokens, isToolLike) ||
      (likely.empty() && hasFreeWords() && has(switchingVerbs | Sense::tool | Sense::on | Sense::off));
  const bool pointsHere = has(Sense::here) && has(Sense::server);
  return servers.empty() && seeksTool && !pointsHere ? searchServersForTools() : Step<>();
}

Step<> Task::searchServersForTools() {
  Mention owners{.kind = &serverKind};
  Tokens marked;
  Mentions tools;
  for (const JsonView server : TRY(readEachServer("GetMcpServer"))) {
    Tokens tokens = request.tokens;
    Mentions found = takeToolNames(tokens, itemsOf(server["tools"]), request.verbAt);
    if (found.empty()) continue;
    owners.candidates.push_back(server);
    owners.at = found.front().at;
    marked = std::move(tokens);
    tools = std::move(found);
  }
  if (tools.empty()) return {};
  request.tokens = std::move(marked);
  mentions_.insert(mentions_.end(), tools.begin(), tools.end());
  mentions_.push_back(std::move(owners));
  return {};
}

// Reads no more lists than the words call for: servers first, since most requests are about one.
Step<> Task::resolveNames() {
  std::vector<const Kind*> first;
  std::vector<const Kind*> rest;
  const bool isOnAgentOrGatewayPage = page["agentId"].exists() || page["gatewayId"].exists();
  const bool favorsTools = has(switchingVerbs) || page["tab"].string() == "tools";
  const bool endsInObject =
      (has(Sense::preposition | Sense::trouble | writeVerbs) && has(topics)) || has(Sense::another);
  for (const Kind& kind : kinds) {
    const bool mayBeOther = hasFreeWords() && (has(kind.plural) || isOnAgentOrGatewayPage) && !favorsTools;
    const bool likely =
        has(kind.singular) || (&kind == &serverKind ? hasFreeWords() || endsInObject : mayBeOther);
    (likely ? first : rest).push_back(&kind);
  }
  TRY(takeResources(first));

  forgetSensesOfNames(request.tokens);
  const bool makes = has(makesResource);
  if (!makes && (hasFreeWords() || has(switchingVerbs))) TRY(takeTools());
  const bool namesTool = !mentionsOf(nullptr).empty();
  const bool aboutTools = has(switchingVerbs | toolWords) && (namesTool || !has(Sense::pronoun));
  if (hasFreeWords() && !makes && !aboutTools) TRY(takeResources(rest));

  request.interpret();
  decideSubject();
  return {};
}

void Task::decideSubject() {
  Senses& senses = request.senses;
  if (isGuidePage(page["pageKind"].string())) senses |= Sense::onGuidePage;
  if (!mentionsOf(nullptr).empty()) senses |= Sense::namesTool | Sense::aboutServer;
  if (has(Sense::pronoun) && focus.kind == &serverKind) senses |= Sense::recallsServer;
  if (mentionsOf(&serverKind).size() > 1) senses |= Sense::namesServers;

  constexpr Senses anySubject = Sense::aboutServer | Sense::aboutAgent | Sense::aboutGateway;
  // Agents have no traffic, so beside a server and its troubles, part of an agent's name is a coincidence.
  const bool isBesideServer =
      !mentionsOf(&serverKind).empty() || (page["serverId"].exists() && !has(Sense::agent));
  const bool isOfTraffic = has(Sense::trouble | Sense::error | Sense::latency | Sense::logs);
  std::erase_if(mentions_, [&](const Mention& mention) {
    const bool isIncidental = mention.isWeakMatch || mention.source == Source::background;
    return isBesideServer && mention.kind == &agentKind &&
           (isOfTraffic || (isIncidental && !has(Sense::agent)));
  });
  for (const Kind& kind : kinds) {
    if (!mentionsOf(&kind).empty()) senses |= kind.named | kind.about;
  }
  for (const Kind& kind : kinds) {
    // "This server" and "the Foo server" are one server. "Which server" and "server issues" are not.
    const std::size_t at = findSense(request.tokens, kind.singular);
    if (at == request.tokens.size()) continue;
    const Token& before =
        tokenAt(request.tokens, at - (tokenAt(request.tokens, at - 1).word == "mcp" ? 2 : 1));
    const bool picksOne =
        before.is(Sense::here | Sense::pronoun) || before.isForeign() ||
        (tokenAt(request.tokens, at - (before.everyday ? 2 : 0)).is(Sense::definite | Sense::here)) ||
        (before.is(Sense::definite) && !has(Sense::most | Sense::least) &&
         !tokenAt(request.tokens, at + 1).is(Sense::show));
    const bool picksAny =
        before.is(Sense::question | Sense::all | Sense::indefinite | Sense::most | Sense::least) ||
        before.word == "by" || before.word == "per";
    if (picksOne || (!picksAny && page[kind.idKey].exists())) senses |= kind.about;
    if (picksAny && !before.is(Sense::indefinite)) senses |= kind.plural;
  }

  // On a Gateway's or an agent's page, "add Orders" means to add it there.
  if (has(Sense::add | Sense::attach | Sense::move | Sense::remove | Sense::detach) &&
      has(Sense::namesServer | Sense::server) && !has(makesResource | Sense::givesUrl) && !has(properties)) {
    for (const Kind& kind : kinds) {
      if (page[kind.idKey].exists()) senses |= kind.about;
    }
  }
  // Where a server is in view, "the Gateway" is that server's.
  const bool isServersGateway = has(Sense::gateway) && !has(Sense::namesGateway | Sense::gateways) &&
                                !page["gatewayId"].exists() && impliedIds(serverKind).size() == 1;
  const bool usesGateway =
      has(Sense::through) && has(writeVerbs) && has(Sense::namesGateway) && page["serverId"].exists();
  if (isServersGateway || usesGateway) senses |= Sense::aboutServer;

  const bool pointsAtOne = has(Sense::pronoun | Sense::here);
  const bool isAboutMany =
      has(Sense::global) || (has(Sense::wide | Sense::organization) && !page["serverId"].exists());
  if (has(anySubject) || ((isAboutMany || has(Sense::home)) && !pointsAtOne)) return;

  const auto adopt = [&](const Kind& kind) {
    const bool meansAllServers = has(Sense::servers) && !has(Sense::linked) &&
                                 (has(Sense::all | Sense::trouble) || request.says({"my", "our"}));
    if (pointsAtOne || !(has(kind.plural) || meansAllServers)) senses |= kind.about;
  };
  const Kind* spoken = focus.kind != nullptr && impliedIds(*focus.kind).size() == 1 ? focus.kind : nullptr;
  if (spoken != nullptr && (request.continues || has(Sense::pronoun | Sense::ordinal))) return adopt(*spoken);
  // On a Gateway's or an agent's page, a server in the address is only where the user came from.
  for (const Kind& kind : kinds | std::views::reverse) {
    if (page[kind.idKey].exists()) return adopt(kind);
  }
  if (!unmatchedName().empty()) return adopt(serverKind);
  if (spoken != nullptr && !has(Sense::servers | Sense::agents | Sense::gateways)) adopt(*spoken);
}

Focus Task::focusAfter() const {
  Focus after;
  for (const Mention& mention : mentions_) {
    if (mention.excluded || mention.candidates.size() != 1) continue;
    if (mention.kind != nullptr) after.add(*mention.kind, mention.candidates.front()["id"].string());
    if (mention.kind == nullptr) after.tools.push_back(mention.candidates.front()["name"].copyString());
  }
  for (const Kind& kind : kinds) {
    if (!after.ids[kind.index].empty() || !has(kind.about)) continue;
    for (const std::string& id : impliedIds(kind)) {
      after.add(kind, id);
    }
  }
  return after;
}

}  // namespace mcpstack::planner
