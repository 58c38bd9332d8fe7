#include "native/planner/operator/dialogue.h"

#include "native/planner/operator/language/follow_ups.h"
#include "native/planner/operator/language/values.h"
#include "shared/core/text.h"
#include "shared/dashboard/routes.h"

namespace mcpstack::planner {
namespace {

using Requests = std::vector<Request>;

// The questions are in the order of Slot.
constexpr std::string_view questions[] = {
    "Which server do you mean",     "Which agent do you mean",    "Which Gateway do you mean",
    "Which tool do you mean",       "What should the name be",    "What should the description be",
    "What should the prompt be",    "What should the model be",   "What is the URL",
    "What should the new value be", "Shall I prepare that change"};

// A question is always the last paragraph, and text from a result cannot start a paragraph.
std::optional<Slot> slotAskedIn(std::string_view answer) {
  const std::size_t gap = answer.rfind("\n\n");
  const std::string_view lastParagraph = answer.substr(gap == std::string_view::npos ? 0 : gap + 2);
  for (std::size_t slot = 0; slot < std::size(questions); ++slot) {
    if (lastParagraph.starts_with(questions[slot])) return static_cast<Slot>(slot);
  }
  return std::nullopt;
}

void addRoute(Focus& focus, std::string_view route) {
  const Result<dashboard::PageContext> page = dashboard::resolveRoute(route);
  if (!page) return;
  if (page->serverId) focus.add(serverKind, *page->serverId);
  if (page->agentId) focus.add(agentKind, *page->agentId);
  if (page->gatewayId) focus.add(gatewayKind, *page->gatewayId);
}

// Adds the answer's links as resources, and its code spans as possible tools. Escaped marks are skipped.
void addMentions(Focus& focus, std::string_view markdown) {
  for (std::size_t at = 0; at < markdown.size(); ++at) {
    const bool isLink = markdown.substr(at).starts_with("](");
    if (markdown[at] == '\\') {
      ++at;
    } else if (isLink || markdown[at] == '`') {
      const std::size_t start = at + (isLink ? 2 : 1);
      at = std::min(markdown.find(isLink ? ')' : '`', start), markdown.size());
      const std::string_view inner = markdown.substr(start, at - start);
      if (isLink) addRoute(focus, inner);
      if (!isLink) focus.tools.emplace_back(inner);
    }
  }
}

Focus focusOf(const PastTurn& turn) {
  Focus focus;
  addMentions(focus, turn.answer());

  Focus acted;
  for (const Exchange& exchange : exchangesIn(turn.replies)) {
    const JsonView arguments = exchange.arguments;
    for (const JsonView link : arguments["links"].items()) {
      addRoute(acted, link["route"].string());
    }
    for (const Kind& kind : kinds) {
      if (arguments[kind.idKey].isString()) acted.add(kind, arguments[kind.idKey].string());
    }
    if (arguments["toolName"].isString()) focus.tools = {arguments["toolName"].copyString()};
    // The target of a refused write counts for more than what was read on the way to it.
    if (exchange.failure && arguments["serverId"].isString()) {
      focus.add(serverKind, arguments["serverId"].string());
    }
  }
  for (const Kind& kind : kinds) {
    const auto& ids = acted.ids[kind.index];
    if (!focus.ids[kind.index].empty() || (focus.kind != nullptr && ids.size() > 1)) continue;
    for (const std::string& id : ids) {
      focus.add(kind, id);
    }
  }
  return focus;
}

// Returns the earlier requests with the answer added, or nothing if the message is not an answer.
std::optional<Requests> withAnswer(Requests earlier, Slot slot, std::string_view message,
                                   const Request& reply) {
  constexpr std::pair<Slot, Sense> textSlots[] = {{Slot::name, Sense::name},
                                                  {Slot::description, Sense::description},
                                                  {Slot::prompt, Sense::prompt},
                                                  {Slot::model, Sense::model}};
  const auto* textSlot = std::ranges::find(textSlots, slot, &std::pair<Slot, Sense>::first);

  Tokens answer;
  if (slot == Slot::consent) {
    if (!agrees(reply)) return std::nullopt;
  } else {
    answer = textSlot != std::end(textSlots)             ? textAnswer(reply, message, textSlot->second)
             : slot == Slot::url || slot == Slot::amount ? literalAnswer(reply)
                                                         : choiceAnswer(reply);
    if (answer.empty()) return std::nullopt;
  }

  for (Request& request : earlier) {
    if (slot == Slot::consent && request.mood != Mood::negated) request.imposedMood = Mood::command;
    addAnswer(request, answer, earlier.size() == 1);
  }
  return earlier;
}

bool createdSomething(const PastTurn& turn) {
  return std::ranges::any_of(exchangesIn(turn.replies), [](const Exchange& exchange) {
    return exchange.tool.starts_with("Create") && !exchange.failure;
  });
}

std::string latestWriteIn(std::span<const PastTurn> turns) {
  constexpr std::string_view writes[] = {"Create", "Update", "BulkUpdate", "Refresh", "Attach", "Detach"};
  for (const PastTurn& turn : turns | std::views::reverse) {
    for (const Exchange& exchange : exchangesIn(turn.replies) | std::views::reverse) {
      const auto isVerb = [&](std::string_view verb) { return exchange.tool.starts_with(verb); };
      if (!exchange.failure && std::ranges::any_of(writes, isVerb)) return exchange.tool;
    }
  }
  return "";
}

// After a creation that did not happen, "call it Zoo instead" corrects it. There is nothing to rename yet.
bool correctsName(const Request& reply, const Request& earlier, const PastTurn& before) {
  const bool wasCreation = earlier.has(makesResource | Sense::givesUrl);
  const bool namesIt = reply.value(Sense::name) && !reply.has(Sense::here | kindWords | Sense::asking) &&
                       std::ranges::none_of(reply.tokens, &Token::isUnknown);
  return wasCreation && namesIt && reply.mood != Mood::negated && !createdSomething(before);
}

Requests understand(std::string_view message, const Requests& earlier, const PastTurn& before) {
  Requests requests = readRequests(message);
  if (earlier.empty()) return requests;
  if (const std::optional<Slot> asked = slotAskedIn(before.answer())) {
    if (auto answered = withAnswer(earlier, *asked, message, requests.front())) return *std::move(answered);
  }
  if (correctsName(requests.front(), earlier.front(), before)) {
    Request corrected = earlier.front();
    addAnswer(corrected, {valueToken(Sense::name, *requests.front().value(Sense::name))}, true);
    return {corrected};
  }
  if (asksAgain(requests.front())) {
    requests = earlier;
    requests.front().continues = true;
    return requests;
  }
  followUp(requests.front(), earlier.back());
  return requests;
}

}  // namespace

std::string_view questionFor(Slot slot) {
  return questions[static_cast<std::size_t>(slot)];
}

void Focus::add(const Kind& of, std::string_view id) {
  if (kind == nullptr) kind = &of;
  auto& known = ids[of.index];
  if (std::ranges::find(known, id) == known.end()) known.emplace_back(id);
}

Dialogue readDialogue(Messages messages) {
  const std::vector<PastTurn> turns = latestTurns(messages);
  if (turns.empty()) return {.requests = readRequests("")};

  Dialogue dialogue{.sinceRequest = turns.back().replies};
  PastTurn before;
  for (const PastTurn& turn : turns) {
    dialogue.requests = understand(turn.said, dialogue.requests, before);
    before = turn;
  }

  // A turn that read nothing, such as "thanks", leaves the focus where it was.
  for (const PastTurn& turn : turns | std::views::reverse | std::views::drop(1)) {
    dialogue.focus = focusOf(turn);
    if (dialogue.focus.kind != nullptr || turn.replies.size() > 1) break;
  }
  if (dialogue.requests.front().has(Sense::undo)) dialogue.focus.latestWrite = latestWriteIn(turns);
  return dialogue;
}

}  // namespace mcpstack::planner
