// The planner keeps no state. Each step reads the last few turns again to learn what is still open.
#include "native/planner/app/app_planner.h"

#include <algorithm>
#include <deque>

#include "native/planner/app/answers.h"
#include "native/planner/app/report.h"

namespace mcpstack::planner::app {
namespace {

// The calls that one step made.
using Outcomes = std::deque<Outcome>;

// A past turn, with its calls read.
struct Round {
  Round(const PastTurn& turn, Toolbox& toolbox) : message(turn.said), lastWords(turn.answer()) {
    const Message* latestStep = nullptr;
    for (const AnsweredCall& answered : answeredCalls(turn.replies)) {
      if (isRenderer(answered.call->name)) {
        hasCards = true;
        cardsFailed = cardsFailed || answered.result->failed;
        continue;
      }
      if (std::exchange(latestStep, answered.step) != answered.step) steps.emplace_back();
      steps.back().emplace_back(toolbox.named(answered.call->name), answered);
    }
  }

  std::string_view message;
  std::string_view lastWords;
  // Apart from the cards.
  std::deque<Outcomes> steps;
  bool hasCards = false;
  bool cardsFailed = false;
};

// The work of weighing is that of words times parameters, so a longer message is weighed against fewer tools.
std::size_t roomForEach(const Clauses& clauses) {
  constexpr std::size_t mostWork = 6000;
  constexpr std::size_t wordsInClauseItself = 12;
  constexpr std::size_t bytesInWord = 32;
  std::size_t words = 0;
  for (const Clause& clause : clauses) {
    words += wordsInClauseItself;
    for (const Word& word : clause.words) {
      words += 1 + word.typed.size() / bytesInWord;
    }
  }
  return std::clamp(mostWork / words, 1UZ, Toolbox::mostRoom);
}

class Conversation {
 public:
  Conversation(const models::Prompt& prompt, Toolbox& toolbox)
      : tools_(prompt.tools), toolbox_(toolbox), memory_(prompt.context) {}

  // Follows a round as far as it has gone.
  void follow(const Round& round) {
    done_.clear();
    std::size_t stepsSeen = 0;
    if (begin(round.message)) {
      while (!errands_.empty() && advance(round, stepsSeen)) {
      }
    }
    for (; stepsSeen < round.steps.size(); ++stepsSeen) {
      remember(round.steps[stepsSeen]);
    }
    // An answer counts only for the very question that the user saw. The page may have changed since.
    isAsking_ = next_.move > Move::lookUp && round.lastWords.ends_with(next_.words.markdown);
  }

  models::Reply finish(const Round& round, const models::OnText& onText) {
    if (!next_.calls.empty()) return {.calls = std::move(next_.calls)};
    std::vector<ToolCall> cards;
    std::string answer;
    const auto say = [&](const Text& text) {
      if (!text.empty()) answer.append(answer.empty() ? "" : "\n\n").append(text.markdown);
    };
    for (const auto& [outcome, clause, leftOver] : done_) {
      const Report report = reportOn(*outcome, clause, leftOver);
      const bool isShown =
          report.card && !round.cardsFailed && std::ranges::contains(tools_, report.card->name, &Tool::name);
      if (isShown) cards.push_back(*report.card);
      say(isShown ? report.caption : report.inWords);
    }
    if (!cards.empty() && !round.hasCards) return {.calls = std::move(cards)};
    say(next_.words);
    onText(answer);
    return {};
  }

 private:
  // A call of this round, and what it was made for.
  struct Done {
    const Outcome* outcome = nullptr;
    Clause clause;
    Words leftOver;
  };

  std::optional<Clauses> readRequests(const Words& words) {
    const Roots hints = memory_.hints();
    std::optional<Clauses> clauses = readClauses(words, toolbox_.nearestTo(words, hints));
    if (!clauses) return clauses;
    for (Clause& clause : *clauses) {
      clause.candidates = toolbox_.nearestTo(clause.words, hints, roomForEach(*clauses));
    }
    return clauses;
  }

  // False if the message leaves nothing to do, and `next_` has the reply.
  bool begin(std::string_view message) {
    const Decision asked = std::exchange(next_, {});
    const Words words = readWords(message);
    const std::optional<Clauses> clauses = readRequests(words);
    if (isAsking_ && takeAnswer(errands_.front(), asked, words, clauses, memory_)) return true;
    errands_.clear();
    for (Clause& clause : clauses.value_or(Clauses())) {
      errands_.push_back({.clause = std::move(clause)});
    }
    if (isRefusal(words)) {
      next_.words = "Okay, I have changed nothing.";
    } else if (!clauses) {
      next_.words = "That is more than I can take in at once. Ask for a few things at a time.";
    } else if (isThanks(words)) {
      next_.words = "You are welcome.";
    } else if (errands_.empty()) {
      next_.words = describeAbilities(toolbox_.outlines());
    }
    return next_.words.empty();
  }

  // Takes the first errand one step on. False when the round goes no further.
  bool advance(const Round& round, std::size_t& stepsSeen) {
    // A question that no tool answers may only lead up to the request.
    const auto isPreamble = [&](const Clause& clause) {
      return clause.mood == Clause::Mood::question && rankTools(clause.candidates, clause, memory_).empty();
    };
    while (errands_.size() > 1 && isPreamble(errands_.front().clause)) {
      errands_.pop_front();
    }
    Errand& errand = errands_.front();
    Decision decision = decide(errand, toolbox_, memory_);
    if (stepsSeen == round.steps.size()) {
      next_ = std::move(decision);
      return false;
    }
    // A step is reported as it was made. Its arguments may have been edited, and the page may have changed.
    const Outcomes& step = round.steps[stepsSeen++];
    remember(step);
    const Ability* ability = decision.fit.ability;
    const bool opens = ability != nullptr && ability->action == Action::open;
    memory_.lastFollowedScreen = opens || decision.fit.usesScreen;
    const bool failed = std::ranges::any_of(step, &Outcome::failed);
    const bool wasLookUp =
        decision.move == Move::lookUp && step.front().toolName == decision.calls.front().name;
    if (wasLookUp && !failed) {
      errand.lookedUp = true;
      errand.chosen = ability;
      return true;
    }
    for (const Outcome& outcome : step) {
      done_.push_back({&outcome, errand.clause, decision.fit.leftOver});
    }
    errands_.pop_front();
    if (failed && !errands_.empty()) next_.words = "I left the rest undone.";
    return !failed;
  }

  void remember(const Outcomes& step) {
    for (const Outcome& outcome : step) {
      memory_.remember(outcome);
    }
  }

  std::span<const Tool> tools_;
  Toolbox& toolbox_;
  Memory memory_;
  std::deque<Errand> errands_;
  std::vector<Done> done_;
  // What to do about the first errand.
  Decision next_;
  bool isAsking_ = false;
};

}  // namespace

models::Reply reply(const models::Prompt& prompt, const models::OnText& onText) {
  Toolbox toolbox(prompt.tools);
  Conversation conversation(prompt, toolbox);
  std::deque<Round> rounds;
  for (const PastTurn& turn : latestTurns(prompt.messages)) {
    conversation.follow(rounds.emplace_back(turn, toolbox));
  }
  if (rounds.empty()) return {};
  return conversation.finish(rounds.back(), onText);
}

}  // namespace mcpstack::planner::app
