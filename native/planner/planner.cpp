#include "native/planner/planner.h"

#include "native/planner/app/app_planner.h"
#include "native/planner/rules.h"
#include "native/planner/support/support.h"

namespace mcpstack::planner {
namespace {

constexpr std::size_t mostRequests = 6;
// Not counting the words of a new name, description or prompt.
constexpr std::size_t mostWords = 200;

// A change that was spoken of, but not asked for.
Step<> discuss(Task& task, const Change& change) {
  if (task.has(Sense::mayI) && !task.has(Sense::onGuidePage)) TRY(describePermissions(task));
  task.turn.say(fill(change.explanation));
  return task.ask(Slot::consent, "? Nothing happens until you approve it.");
}

// Words left over may limit a change in a way that cannot be kept, as "at 5pm" does, so the user is asked.
Step<> makeChange(Task& task, const Change& change) {
  task.beStrict();
  TRY(change.plan(task));
  const bool describesTools = change.plan == switchTools && !task.has(Sense::namesTool);
  const bool describesNew = task.has(makesResource);
  const std::string leftOver = describesNew || describesTools ? "" : task.strayName();
  if (leftOver.empty() || !task.turn.hasActions()) return {};
  task.turn.say("I did not follow “{}”. I can only make that change now, and for everyone.", {leftOver});
  return task.ask(Slot::consent, "?");
}

Step<> readForEachServer(Task& task, Plan plan) {
  Step<> outcome;
  for (const JsonView server : TRY(task.each(serverKind))) {
    task.narrowTo(server);
    if (!plan(task)) outcome = std::unexpected(Pause{});
  }
  return outcome;
}

Step<> carryOut(Task& task) {
  const bool changesSomething = task.has(writeVerbs);
  if (changesSomething && task.request.mood == Mood::negated) {
    task.turn.say("Understood. I will leave that as it is.");
    return {};
  }

  if (changesSomething) {
    const Reading* question = firstFit(questionsAboutChanges(), task.request.senses);
    if (question != nullptr) return question->plan(task);
    if (const Change* change = firstFit(changes(), task.request.senses)) {
      if (change->plan == nullptr) return task.turn.stop(fill(change->explanation));
      if (task.request.mood != Mood::command) return discuss(task, *change);
      return makeChange(task, *change);
    }
  }
  const Reading* reading = firstFit(readings(), task.request.senses);
  if (reading == nullptr) return admitConfusion(task);
  const bool takesOneServer = reading->plan != rankTraffic && reading->plan != openPage;
  return task.has(Sense::namesServers) && takesOneServer ? readForEachServer(task, reading->plan)
                                                         : reading->plan(task);
}

void answer(Turn& turn, Dialogue dialogue, JsonView page) {
  if (!turn.offers(serverKind.listTool)) {
    return turn.say(
        "I am the built-in planner, which can only operate the MCP Stack dashboard. This "
        "agent needs a language model.");
  }
  if (dialogue.requests.front().has(Sense::retraction)) return turn.say("Okay, I have changed nothing.");
  const auto isTooLong = [](const Request& request) { return request.tokens.size() > mostWords; };
  if (dialogue.requests.size() > mostRequests || std::ranges::any_of(dialogue.requests, isTooLong)) {
    return turn.say(
        "That is more than I can take in at once. Ask for a few things at a time, in a sentence or two.");
  }

  for (Request& request : dialogue.requests) {
    const bool isLast = &request == &dialogue.requests.back();
    if (&request != &dialogue.requests.front()) request.continues = true;
    Task task(turn, std::move(request), page, dialogue.focus);
    if (!task.resolveNames()) return;
    // Later requests go on while this one waits for its reads, so that they share steps.
    if (!carryOut(task) && turn.hasAsked()) return;

    const bool creates = task.has(makesResource | Sense::givesUrl) && turn.hasActions();
    if (creates && !isLast) {
      return turn.say("I will do this first. Ask me for the rest once it is done.");
    }
    if (Focus after = task.focusAfter(); after.kind != nullptr) dialogue.focus = std::move(after);
  }
}

class Planner final : public models::Model {
 public:
  [[nodiscard]] std::string name() const override { return "planner"; }

  Result<models::Reply> reply(const models::Prompt& prompt, const models::OnText& onText) override {
    if (prompt.kind == models::AgentKind::customer) return app::reply(prompt, onText);
    if (prompt.kind == models::AgentKind::support) return support::reply(prompt, onText);
    Dialogue dialogue = readDialogue(prompt.messages);
    Turn turn(prompt.tools, dialogue.sinceRequest);
    if (!reportOutcomes(turn)) answer(turn, std::move(dialogue), prompt.context);
    return turn.finish(onText);
  }
};

}  // namespace

std::unique_ptr<models::Model> makePlanner() {
  return std::make_unique<Planner>();
}

}  // namespace mcpstack::planner
