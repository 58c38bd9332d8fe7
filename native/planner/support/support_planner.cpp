#include "native/planner/support/support_planner.h"

#include <algorithm>
#include <ranges>

#include "native/docs/page.h"
#include "native/planner/common/docs_answers.h"
#include "native/planner/support/intent.h"
#include "shared/core/text.h"

namespace mcpstack::planner::support {
namespace {

// This much of a message is enough to tell its intent and to find a passage.
constexpr std::size_t maxBytesRead = 2000;
constexpr std::size_t maxTurnsRecalled = 4;

struct VisitorTurn {
  std::string message;
  // The questions that led here, latest first, back to the last one that stood alone.
  std::vector<std::string> earlier;
  JsonView page;
};

std::vector<std::string> recallQuestions(std::span<const PastTurn> turns) {
  std::vector<std::string> questions;
  for (const PastTurn& turn : turns | std::views::reverse) {
    std::string text = shorten(turn.said, maxBytesRead);
    const Intent intent = readIntent(text);
    if (intent != Intent::question && intent != Intent::followUp && intent != Intent::account) continue;
    questions.push_back(std::move(text));
    if (intent != Intent::followUp || questions.size() == maxTurnsRecalled) break;
  }
  return questions;
}

Text offerContact(JsonView page) {
  const std::string_view url = page["contactUrl"].string();
  return url.empty() ? Text() : fill("You can {}.", {linkTo("contact the team", url)});
}

void admitNoAnswer(Turn& turn, JsonView page) {
  Text text = fill("I could not find an answer to that in the docs. Other words may find one.");
  turn.say(text += offerContact(page));
}

void referToAccount(Turn& turn, JsonView page) {
  const std::string_view url = page["signInUrl"].string();
  const Text signIn = url.empty() ? Text("sign in") : linkTo("sign in", url);
  turn.say(
      "I only read the public docs, so I cannot see or change your account or its data. For that, {} to your "
      "account. If you want the steps, ask me “How do I…?”",
      {signIn});
}

Step<bool> explainPage(Turn& turn, const VisitorTurn& visitor) {
  const std::string route = visitor.page["route"].copyString();
  if (const std::string_view selection = trim(visitor.page["selection"].string()); !selection.empty()) {
    if (TRY(answerFromDocs(turn, {.question = std::string(selection), .page = route}))) return true;
  }
  // Outside the docs, "this" is the product, which their front page describes.
  return TRY(summarizePage(turn, route)) || TRY(summarizePage(turn, docs::frontSlug));
}

Step<bool> answerQuestion(Turn& turn, const VisitorTurn& visitor, Intent intent) {
  if (intent == Intent::aboutThis || (intent == Intent::more && visitor.earlier.empty()))
    return explainPage(turn, visitor);
  DocsQuestion asked{.question = visitor.message, .page = visitor.page["route"].copyString()};
  if (intent == Intent::more) {
    asked.question = visitor.earlier.front();
    asked.context = join(visitor.earlier | std::views::drop(1), "\n");
    asked.atLength = true;
  } else if (intent == Intent::followUp && !visitor.earlier.empty()) {
    asked.context = join(visitor.earlier, "\n");
  } else if (pointsAtPage(visitor.message)) {
    asked.context = visitor.page["selection"].string(visitor.page["heading"].string());
  }
  return answerFromDocs(turn, asked);
}

void respond(Turn& turn, const VisitorTurn& visitor) {
  switch (const Intent intent = readIntent(visitor.message)) {
    case Intent::greeting:
      return turn.say("Hello! Ask me a question, and I will find the answer in the docs.");
    case Intent::thanks:
      return turn.say("You are welcome. Ask again whenever you like.");
    case Intent::aboutAssistant:
      return turn.say(
          "I am an automated assistant. I search the docs, quote the passage that answers your question, and "
          "link to it. I cannot see your account or change anything.");
    case Intent::wantsPerson: {
      Text text =
          fill("I am an automated assistant that answers from the docs, and cannot pass you to a person.");
      return turn.say(text += offerContact(visitor.page));
    }
    case Intent::account:
      return referToAccount(turn, visitor.page);
    default:
      if (answerQuestion(turn, visitor, intent) == false) admitNoAnswer(turn, visitor.page);
  }
}

}  // namespace

models::Reply reply(const models::Prompt& prompt, const models::OnText& onText) {
  const std::vector<PastTurn> turns = latestTurns(prompt.messages);
  if (turns.empty()) return {};
  Turn turn(prompt.tools, turns.back().replies);
  respond(turn, {.message = shorten(turns.back().said, maxBytesRead),
                 .earlier = recallQuestions(std::span(turns).first(turns.size() - 1)),
                 .page = prompt.context});
  return turn.finish(onText);
}

}  // namespace mcpstack::planner::support
