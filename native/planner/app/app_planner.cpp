// The planner keeps no state. Each step reads the last few turns again to learn what is still open.
#include "native/planner/app/app_planner.h"

#include <algorithm>
#include <deque>

#include "native/planner/app/decision.h"
#include "native/planner/app/report.h"

namespace mcpstack::planner::app {
namespace {

constexpr std::size_t turnsRemembered = 8;
constexpr std::size_t mostErrands = 5;
constexpr std::size_t mostClauseWords = 80;

// A message of the user's, and all that followed it.
struct Round {
  std::string_view message;
  // The calls of each step, apart from the cards.
  std::deque<std::deque<Outcome>> steps;
  std::deque<Outcome> cards;
  std::string_view lastWords;
};

std::deque<Round> readRounds(std::span<const Message* const> messages, std::span<const Ability> abilities) {
  std::size_t first = messages.size();
  for (std::size_t turns = 0; first > 0 && turns < turnsRemembered;) {
    if (messages[--first]->role == Speaker::user) ++turns;
  }
  std::deque<Round> rounds;
  std::span<const ToolCall> unanswered;
  for (const Message* message : messages.subspan(first)) {
    if (message->role == Speaker::user) rounds.push_back({.message = message->content});
    if (rounds.empty() || message->role == Speaker::user) continue;
    Round& round = rounds.back();
    if (message->role == Speaker::assistant) {
      unanswered = message->calls;
      round.lastWords = message->content;
      const auto isTask = [](const ToolCall& call) { return !isRenderer(call.name); };
      if (std::ranges::any_of(unanswered, isTask)) round.steps.emplace_back();
    } else if (!unanswered.empty()) {
      const ToolCall& call = unanswered.front();
      unanswered = unanswered.subspan(1);
      const auto ability =
          std::ranges::find(abilities, call.name, [](const Ability& each) { return each.tool->name; });
      (isRenderer(call.name) ? round.cards : round.steps.back())
          .push_back({ability == abilities.end() ? nullptr : &*ability, call.name,
                      Json::literal(call.arguments),
                      Json::parse(message->content).value_or(Json(message->content)), message->failed});
    }
  }
  return rounds;
}

class Conversation {
 public:
  Conversation(const models::Prompt& prompt, std::span<const Ability> abilities)
      : tools_(prompt.tools),
        abilities_(abilities),
        memory_{prompt.context["appContext"],
                parseInstant(prompt.context["now"].string()).value_or(Instant())} {}

  // Follows a round as far as it has gone.
  void follow(const Round& round) {
    reports_.clear();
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
    const bool cardsFailed = std::ranges::any_of(round.cards, &Outcome::failed);
    for (const Report& report : reports_) {
      const bool isShown =
          report.card && !cardsFailed && std::ranges::contains(tools_, report.card->name, &Tool::name);
      if (isShown) cards.push_back(*report.card);
      say(isShown ? report.caption : report.inWords);
    }
    if (!cards.empty() && round.cards.empty()) return {.calls = std::move(cards)};
    say(next_.words);
    onText(answer);
    return {};
  }

 private:
  // False if the message leaves nothing to do, and `next_` has the reply.
  bool begin(std::string_view message) {
    const Decision asked = std::exchange(next_, {});
    if (isAsking_ && takeAnswer(errands_.front(), asked, message, abilities_, memory_)) return true;
    errands_.clear();
    for (Clause& clause : readClauses(message, abilities_)) {
      errands_.push_back({.clause = std::move(clause)});
    }
    const auto isLong = [](const Errand& errand) { return errand.clause.words.size() > mostClauseWords; };
    if (isRefusal(message)) {
      next_.words = "Okay, I have changed nothing.";
    } else if (errands_.size() > mostErrands || std::ranges::any_of(errands_, isLong)) {
      next_.words = "That is more than I can take in at once. Ask for a few things at a time.";
    } else if (isThanks(message)) {
      next_.words = "You are welcome.";
    } else if (errands_.empty()) {
      next_.words = describeAbilities(abilities_);
    }
    return next_.words.empty();
  }

  // Takes the first errand one step on. False when the round goes no further.
  bool advance(const Round& round, std::size_t& stepsSeen) {
    // A question that no tool answers may only lead up to the request.
    const auto isPreamble = [&](const Clause& clause) {
      return clause.mood == Clause::Mood::question && rankTools(abilities_, clause, memory_).empty();
    };
    while (errands_.size() > 1 && isPreamble(errands_.front().clause)) {
      errands_.pop_front();
    }
    Errand& errand = errands_.front();
    Decision decision = decide(errand, abilities_, memory_);
    if (stepsSeen == round.steps.size()) {
      next_ = std::move(decision);
      return false;
    }
    // A step is reported as it was made. Its arguments may have been edited, and the page may have changed.
    const std::deque<Outcome>& step = round.steps[stepsSeen++];
    remember(step);
    const Ability* ability = decision.fit.ability;
    const bool opens = ability != nullptr && ability->action == Action::open;
    memory_.lastFollowedScreen = opens || decision.fit.usesScreen;
    const bool failed = std::ranges::any_of(step, &Outcome::failed);
    const bool wasLookUp = decision.move == Move::lookUp && !step.empty() &&
                           step.front().toolName == decision.calls.front().name;
    if (wasLookUp && !failed) {
      errand.lookedUp = true;
      errand.chosen = ability;
      return true;
    }
    for (const Outcome& outcome : step) {
      reports_.push_back(reportOn(outcome, errand.clause, decision.fit.leftOver));
    }
    errands_.pop_front();
    if (failed && !errands_.empty()) next_.words = "I left the rest undone.";
    return !failed;
  }

  void remember(const std::deque<Outcome>& step) {
    for (const Outcome& outcome : step) {
      memory_.past.push_back(&outcome);
    }
  }

  std::span<const Tool> tools_;
  std::span<const Ability> abilities_;
  Memory memory_;
  std::deque<Errand> errands_;
  std::vector<Report> reports_;
  // What to do about the first errand.
  Decision next_;
  bool isAsking_ = false;
};

}  // namespace

models::Reply reply(const models::Prompt& prompt, const models::OnText& onText) {
  const std::vector<Ability> abilities = readAbilities(prompt.tools);
  std::deque<Round> rounds = readRounds(prompt.messages, abilities);
  if (rounds.empty()) rounds.emplace_back();
  Conversation conversation(prompt, abilities);
  for (const Round& round : rounds) {
    conversation.follow(round);
  }
  return conversation.finish(rounds.back(), onText);
}

}  // namespace mcpstack::planner::app
