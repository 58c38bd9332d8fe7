#include "native/planner/operator/rules/choice.h"

#include "native/planner/operator/rules/rules.h"

namespace mcpstack::planner {
namespace {

// Explains a change that was spoken of but not asked for, and offers to prepare it.
Step<> discuss(Task& task, const ChangeRule& change) {
  if (task.has(Sense::mayI) && !task.has(Sense::onGuidePage)) TRY(describePermissions(task));
  TRY(change.plan == createServer ? assessSource(task) : quoteManual(task, change.explanation));
  return task.ask(Slot::consent, "? Nothing happens until you approve it.");
}

// Says where a person can make the change, and links the resource's own page if the request is about one.
Step<> decline(Task& task, const ChangeRule& change) {
  if (task.has(Sense::mayI) && task.has(Sense::invite | Sense::member | kindWords))
    TRY(describePermissions(task));
  Text text = fill(change.explanation);
  const Focus subject = task.focusAfter();
  if (change.isOnOwnPage && subject.kind != nullptr && subject.ids[subject.kind->index].size() == 1) {
    const Json resource = Json::object({{"id", subject.ids[subject.kind->index].front()}});
    const std::string route = routeOf(*subject.kind, resource, subject.kind == &gatewayKind ? "" : "config");
    text += fill("Here is {}.", {linkTo(fill("that page for this {}", {subject.kind->noun}), route)});
  }
  return task.turn.stop(text);
}

// Unexplained words may limit a change in a way that cannot be honored, as "at 5pm" does, so the user is
// asked first.
Step<> makeChange(Task& task, const ChangeRule& change) {
  task.requireExactNames();
  TRY(change.plan(task));
  const bool describesTools = change.plan == switchTools && !task.has(Sense::namesTool);
  const bool describesNew = task.has(makesResource);
  const std::string leftOver = describesNew || describesTools ? "" : task.unmatchedName();
  if (leftOver.empty() || !task.turn.hasActions()) return {};
  task.turn.say("I did not follow “{}”. I can only make that change now, and for everyone.", {leftOver});
  return task.ask(Slot::consent, "?");
}

Step<> readForEach(Task& task, Plan plan, const Kind& kind, const Items& resources) {
  if (resources.empty()) return plan(task);
  Step<> outcome;
  for (const JsonView resource : resources) {
    task.narrowTo(kind, resource);
    if (!plan(task)) outcome = std::unexpected(Pause{});
  }
  return outcome;
}

// "Summarize Orders and Billing" runs the plan for each.
Step<> readForEachNamed(Task& task, Plan plan) {
  const bool ofEveryGateway = task.has(Sense::gateways) &&
                              !task.has(Sense::namesGateway | Sense::aboutServer) &&
                              (plan == listRequests || plan == listGrants);
  if (ofEveryGateway) return readForEach(task, plan, gatewayKind, TRY(task.all(gatewayKind)));

  const auto* kind =
      std::ranges::find_if(kinds, [&](const Kind& each) { return task.mentionsOf(&each).size() > 1; });
  const bool takesSeveral = plan == rankTraffic || plan == openPage || plan == listAgents ||
                            plan == listGateways || plan == rankSpending || plan == recommendGateway;
  return kind == kinds.end() || takesSeveral ? plan(task)
                                             : readForEach(task, plan, *kind, TRY(task.each(*kind)));
}

// "Thanks" and "open it" take no topic from the page, and nor does a follow-up, which has the earlier one.
void applyPageTopic(Task& task) {
  using enum Sense;
  const bool isChat = task.has(greeting | thanks | yes | no) && !task.has(verbs | nouns | asking);
  const bool isFollowUp = task.request.continues && !task.request.inherited.empty();
  const bool refersBack = task.has(pronoun | ordinal) && task.focus.kind != nullptr &&
                          !task.page[task.focus.kind->idKey].exists();
  if (isChat || isFollowUp || refersBack || (task.has(go) && !task.has(asking)) || task.has(refresh | help) ||
      task.request.tokens.empty())
    return;
  addTopicOfPage(task);
}

// A read is harmless, so the likeliest one is better than none. The user is told that it is a guess.
Step<> guess(Task& task) {
  using enum Sense;
  constexpr Senses anchors = nouns | readVerbs | sensesBetween(fresh, table) | here | pronoun | howIs |
                             namesServer | namesAgent | namesGateway;
  const std::string foreign = task.request.foreignWords();
  const bool isAnchored = task.has(anchors) || task.request.says({"we", "our", "us"});
  if (!isAnchored) return consultDocs(task);

  applyPageTopic(task);
  const ReadRule* rule = firstFit(readRules(), task.request.senses);
  if (rule == nullptr) rule = firstFit(guessRules(), task.request.senses);
  if (rule == nullptr || rule->plan == openPage || rule->plan == consultDocs) return consultDocs(task);
  task.turn.say(foreign.empty() ? Text("I am not sure what you are after, so this is my best guess.")
                                : fill("I do not know “{}”, so this is my best guess.", {foreign}));
  return readForEachNamed(task, rule->plan);
}

// "Which protocol versions are supported?" asks how the product works, and not about the organization's data.
bool asksInGeneral(const Task& task) {
  using enum Sense;
  constexpr Senses ofData = namesServer | namesAgent | namesGateway | namesTool | trouble | error | health |
                            howIs | most | least | period | howMany | onGuidePage;
  if (!task.has(asking) || task.has(ofData) || task.request.says({"we", "our", "my"})) return false;
  return task.has(general) ||
         (task.has(how) && !task.has(here | pronoun) && !task.request.foreignWords().empty());
}

// "What is the shipping to Peru?" shares a word with the Shipping server, and nothing else.
bool namesServerByChance(const Task& task) {
  using enum Sense;
  return task.has(question) && task.has(namesServer) && !task.has(nouns | verbs | howIs | why) &&
         !task.unmatchedName().empty();
}

Step<> read(Task& task) {
  if (namesServerByChance(task)) return consultDocs(task);
  if (asksInGeneral(task) && TRY(searchDocs(task))) return {};
  const bool isUnderstood = task.has(nouns) || task.request.foreignWords().empty();
  if (isUnderstood) applyPageTopic(task);
  const ReadRule* rule = firstFit(readRules(), task.request.senses);
  return rule == nullptr ? guess(task) : readForEachNamed(task, rule->plan);
}

}  // namespace

Step<> carryOut(Task& task) {
  if (task.has(Sense::offTopic) && !task.has(kindWords | toolWords | topics)) return admitConfusion(task);
  if (!task.has(writeVerbs)) return read(task);
  if (task.request.mood == Mood::negated) return task.turn.stop("Understood. I will leave that as it is.");

  addTopicOfPage(task);
  if (const ReadRule* question = firstFit(questionsAboutChanges(), task.request.senses)) {
    return question->plan(task);
  }
  const ChangeRule* change = firstFit(changeRules(), task.request.senses);
  if (change == nullptr && task.request.mood != Mood::command && !task.has(Sense::refresh)) {
    // The verb was only a turn of phrase.
    task.request.senses = task.request.senses.without(writeVerbs);
    return read(task);
  }
  if (change == nullptr) {
    // "Create a ticket" is beyond the planner, but "create a chart" is a read.
    const bool makesUnknown =
        task.has(Sense::create | Sense::add) &&
        !task.request.firmSenses.has(nouns | readVerbs | Sense::table | Sense::question);
    const ReadRule* rule = makesUnknown ? nullptr : firstFit(readRules(), task.request.senses);
    return rule == nullptr ? admitConfusion(task) : readForEachNamed(task, rule->plan);
  }
  if (change->plan == nullptr) return decline(task, *change);
  constexpr Senses objects = kindWords | toolWords | Sense::spec | Sense::safe | Sense::unsafe |
                             Sense::namesTool | Sense::namesServer | Sense::namesGateway;
  const bool isVague = tokenAt(task.request.tokens, task.request.verbAt).is(Sense::loose) &&
                       !task.has(objects) && task.request.foreignWords().empty() && !task.request.continues &&
                       task.focus.tools.empty();
  return task.request.mood == Mood::command && !isVague ? makeChange(task, *change) : discuss(task, *change);
}

}  // namespace mcpstack::planner
