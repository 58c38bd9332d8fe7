#include "native/planner/operator/language/phrasing.h"

#include <algorithm>

#include "native/planner/operator/language/values.h"

namespace mcpstack::planner {
namespace {

// "Disable it until it is fixed" asks for the change now. "Until 5pm" asks for a schedule, and so stays.
void dropOpenEndedDuration(Tokens& tokens) {
  const auto begin = std::ranges::find_if(
      tokens, [](const Token& token) { return token.isOneOf({"until", "till", "til", "while"}); });
  const auto end = std::find_if(begin, tokens.end(), [](const Token& token) {
    return token.shape == Shape::mark || token.is(Sense::joiner);
  });
  if (end - begin < 2 || begin->is(Sense::filler)) return;

  const std::span<const Token> before(tokens.begin(), begin);
  const std::span<const Token> clause(begin + 1, end);
  const std::span<const Token> after(end, tokens.end());
  const bool namesEvent =
      clause.front().is(Sense::speaker | Sense::pronoun | Sense::definite | Sense::here) ||
      clause.front().isOneOf({"further", "fixed"});
  const bool namesTime = std::ranges::any_of(clause, [](const Token& token) {
    return token.shape == Shape::number || token.is(Sense::period | Sense::hypothetical);
  });
  // In "… until it is fixed, then refresh it", the second change has to wait.
  const bool qualifiesSwitch = before.empty()
                                   ? hasSense(after, switchingVerbs)
                                   : hasSense(before, switchingVerbs) && !hasSense(after, writeVerbs);
  if (namesEvent && !namesTime && qualifiesSwitch) tokens.erase(begin, end);
}

// Marks a message that is only "stop it", or that ends in "… wait, don't".
void noteRetraction(Tokens& tokens) {
  const auto isAside = [](const Token& token) {
    return token.shape == Shape::mark || token.is(Sense::courtesy);
  };
  const auto isStop = [&](const Token& token) {
    return isAside(token) || token.isOneOf({"stop", "cancel", "abort", "it", "that"});
  };
  const auto stop = std::ranges::find_if(
      tokens, [](const Token& token) { return token.isOneOf({"stop", "cancel", "abort"}); });
  if (stop != tokens.end() && std::ranges::all_of(tokens, isStop)) stop->senses = Sense::retraction;

  const auto last = std::ranges::find_if_not(tokens.rbegin(), tokens.rend(), isAside);
  if (last != tokens.rend() && last->isOneOf({"dont", "not", "no", "wait"}) && hasSense(tokens, writeVerbs)) {
    last->senses = Sense::retraction;
  }
}

// "I don't know why it fails" takes nothing back, and "never mind, show the logs" goes on to something else.
void limitRetraction(Tokens& tokens) {
  const std::size_t begin = findSense(tokens, Sense::retraction);
  const std::size_t end = skipSenses(tokens, Sense::retraction, begin);
  const std::span<const Token> rest = std::span(tokens).subspan(end);
  const bool goesOn =
      hasSense(rest, readVerbs | Sense::question) || (hasSense(rest, nouns) && !hasSense(rest, writeVerbs));
  const bool followsRead = begin < tokens.size() &&
                           hasSense(std::span(tokens).first(begin), nouns | readVerbs) &&
                           !hasSense(tokens, writeVerbs) && tokens[begin].word == "or";
  const auto position = [&](std::size_t at) { return tokens.begin() + static_cast<std::ptrdiff_t>(at); };
  if (followsRead) {
    tokens.erase(position(begin), position(end));
  } else if (goesOn) {
    tokens.erase(tokens.begin(), position(end));
  }
}

// Takes "one more thing:" off the start of a message, and "thanks in advance" off its end.
void dropAsides(Tokens& tokens) {
  const auto isFringe = [](const Token& token) {
    return token.shape == Shape::mark ||
           token.is(Sense::aside | Sense::courtesy | Sense::greeting | Sense::joiner);
  };
  const auto first = std::ranges::find_if_not(tokens, isFringe);
  if (first == tokens.end()) return;
  const auto last = std::find_if_not(tokens.rbegin(), tokens.rend(), isFringe).base();

  Tokens kept;
  const auto isAside = [](const Token& token) { return token.is(Sense::aside); };
  // "Urgent:" is a courtesy as well, but leaves a colon behind.
  const auto keepsLead = [&](const Token& token) {
    return !isAside(token) && !token.isMark(":") && token.word != "urgent";
  };
  std::copy_if(tokens.begin(), first, std::back_inserter(kept), keepsLead);
  kept.insert(kept.end(), first, last);
  std::remove_copy_if(last, tokens.end(), std::back_inserter(kept), isAside);
  tokens = std::move(kept);
}

// In "We launch tomorrow. Attach it.", the time belongs to another sentence than the command.
void ignoreEarlierTimes(Tokens& tokens) {
  const std::size_t verbAt = findSense(tokens, writeVerbs | Sense::go);
  bool isEarlier = false;
  for (std::size_t at = verbAt; at-- > 0;) {
    isEarlier = isEarlier || (tokens[at].isMark(".!") && !tokenAt(tokens, at + 1).is(Sense::joiner));
    if (isEarlier && tokens[at].is(Sense::timing)) tokens[at].senses = Sense::filler;
  }
}

// "Make it answer in French" and "it should never apologize" add to a prompt.
void noteInstruction(Tokens& tokens) {
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    const bool isTold = (tokens[at].isOneOf({"make", "have"}) && tokens[at + 1].word == "it") ||
                        (tokens[at].word == "it" && tokens[at + 1].isOneOf({"should", "must"}));
    const std::size_t verbAt = at + (tokens[at + 2].isOneOf({"always", "never", "only"}) ? 3 : 2);
    const bool isOfSpeech = tokenAt(tokens, verbAt)
                                .isOneOf({"answer", "reply", "respond", "speak", "greet", "apologize",
                                          "apologise", "sound", "ask", "mention", "escalate"});
    if (isTold && isOfSpeech && !hasSense(tokens, Sense::latency))
      tokens[at].senses = tokens[at + 1].senses = Sense::instruct | Sense::add | Sense::prompt;
  }
}

// After a change, "so partners can use it" and "since it is broken" give its reason.
void noteReasons(Tokens& tokens) {
  for (std::size_t at = findSense(tokens, writeVerbs) + 2; at < tokens.size(); ++at) {
    if (!tokens[at].isOneOf({"so", "since"})) continue;
    const bool isClause =
        hasSense(std::span(tokens).subspan(at), Sense::copula | Sense::trouble | Sense::without);
    const bool isPhrase = tokens[at].is(Sense::becomes | Sense::hypothetical | Sense::filler);
    const Token& next = tokenAt(tokens, skipSenses(tokens, Sense::courtesy, at + 1));
    if (isClause && !isPhrase && !next.is(verbs | Sense::question)) {
      tokens[at].senses = Sense::reason;
    }
  }
}

}  // namespace

void readPhrasing(Tokens& tokens, std::string_view message) {
  dropAsides(tokens);
  ignoreEarlierTimes(tokens);
  noteInstruction(tokens);
  noteReasons(tokens);
  extractValues(tokens, message);
  dropOpenEndedDuration(tokens);
  noteRetraction(tokens);
  limitRetraction(tokens);
}

}  // namespace mcpstack::planner
