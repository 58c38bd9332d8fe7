// dialogue.h reads a message with language/, task.h finds what it names, and rules/ choose one of plans/.
#include "native/planner/operator/operator_planner.h"

#include "native/planner/operator/plans/plans.h"
#include "native/planner/operator/rules/choice.h"

namespace mcpstack::planner {
namespace {

constexpr std::size_t maxRequests = 6;

void answer(Turn& turn, Dialogue dialogue, JsonView page) {
  if (!turn.offers(serverKind.listTool)) {
    return turn.say(
        "I am the built-in planner, which can only operate the MCP Stack dashboard. This "
        "agent needs a language model.");
  }
  if (dialogue.requests.front().has(Sense::retraction)) return turn.say("Okay, I have changed nothing.");
  if (dialogue.requests.size() > maxRequests || std::ranges::any_of(dialogue.requests, &Request::isTooLong)) {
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

}  // namespace

models::Reply replyAsOperator(const models::Prompt& prompt, const models::OnText& onText) {
  Dialogue dialogue = readDialogue(prompt.messages);
  Turn turn(prompt.tools, dialogue.sinceRequest);
  if (!reportOutcomes(turn)) answer(turn, std::move(dialogue), prompt.context);
  return turn.finish(onText);
}

}  // namespace mcpstack::planner
