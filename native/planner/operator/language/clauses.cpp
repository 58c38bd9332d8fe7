#include <algorithm>

#include "native/planner/operator/language/lexicon.h"
#include "native/planner/operator/language/phrasing.h"
#include "native/planner/operator/language/request.h"

namespace mcpstack::planner {
namespace {

bool startsClause(const Tokens& tokens, std::size_t at) {
  const Token& previous = tokens[at - 1];
  if (tokens[at].shape == Shape::mark || (previous.is(Sense::joiner) && tokens[at].is(Sense::joiner))) {
    return false;
  }
  if (tokens[at].is(Sense::reason)) return !previous.is(Sense::reason);
  if (previous.shape == Shape::url && tokens[at].is(Sense::polite)) {
    return tokenAt(tokens, at + 1).shape == Shape::word;
  }

  const bool afterMark = previous.isMark(".,;!?-\n");
  const bool joins = (tokens[at].is(Sense::joiner) || tokens[at].word == "so") && !previous.is(Sense::joiner);
  if (!afterMark && !joins) return false;

  const std::size_t headAt = skipSenses(tokens, Sense::joiner | Sense::courtesy, at);
  const Token& head = tokenAt(tokens, headAt);

  if (afterMark && head.shape == Shape::word &&
      (hasSense(std::span(tokens).subspan(at, headAt - at), Sense::polite) ||
       head.isOneOf({"take", "bring"}))) {
    return true;
  }
  if (head.is(Sense::negation)) return tokenAt(tokens, skipSenses(tokens, Sense::negation, headAt)).is(verbs);
  if (head.is(Sense::inflected) || (head.is(Sense::diagnose) && previous.is(Sense::diagnose))) return false;
  if (head.is(verbs) && head.is(nouns)) return afterMark;
  // In "disable list orders and get order", the second verb is part of a tool's name.
  if (head.is(verbs) && !afterMark && hasSense(std::span(tokens).first(at), switchingVerbs)) {
    const Token& object = tokenAt(tokens, headAt + 1);
    return head.is(switchingVerbs) || !object.senses.empty();
  }
  return head.is(verbs | Sense::question | Sense::speaker) || (afterMark && head.isOneOf({"i", "we", "id"}));
}

std::vector<Request> splitClauses(const Tokens& tokens) {
  std::vector<Request> clauses(1);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (at > 0 && startsClause(tokens, at)) clauses.emplace_back();
    clauses.back().tokens.push_back(tokens[at]);
  }
  for (Request& clause : clauses) {
    clause.interpret();
  }
  return clauses;
}

// Whether a clause asks for something, as opposed to giving background such as "it keeps timing out".
bool standsAlone(const Request& clause) {
  const Token& head = tokenAt(clause.tokens, skipSenses(clause.tokens, Sense::joiner | Sense::courtesy, 0));
  if (head.is(Sense::reason | Sense::giveName)) return false;
  if (head.is(Sense::question)) return true;
  // A clause such as "and its URL" asks for more without a verb.
  const bool asksForMore = tokenAt(clause.tokens, 0).word == "and" && head.text == "its" &&
                           clause.has(topics | toolWords) &&
                           !clause.has(Sense::givesValue | Sense::givesUrl | Sense::trouble | Sense::copula);
  if (asksForMore && !clause.hasVerb()) return true;
  const Token& verb = tokenAt(clause.tokens, clause.verbAt);
  if (verb.is(Sense::inflected) || verb.shape == Shape::url) return false;
  return clause.hasVerb() && (clause.mood != Mood::statement || !head.is(Sense::speaker));
}

// "Don't rename it and detach it" forbids both, and a condition anywhere holds back every change.
void spreadMoods(std::vector<Request>& requests, const Tokens& message) {
  // "… Is that right?" asks about what came before it.
  constexpr Pattern seeksOpinion = {{Sense::asking, Sense::pronoun}, verbs | nouns.without(Sense::health)};
  const bool conditional = hasSense(message, Sense::hypothetical) ||
                           (requests.size() > 1 && seeksOpinion.fits(requests.back().senses));
  for (std::size_t at = 0; at < requests.size(); ++at) {
    Request& request = requests[at];
    const std::string& opening = request.tokens.front().word;
    const bool sharesMood = at > 0 && (opening == "and" || opening == "or" || opening == "then");
    const Mood earlier = at > 0 ? requests[at - 1].mood : Mood::command;
    if (sharesMood && earlier != Mood::command && earlier != Mood::statement) request.imposedMood = earlier;
    // "Can you rename it and detach it?" is polite throughout.
    if (sharesMood && earlier == Mood::command && request.mood == Mood::question &&
        !hasSense(request.tokens, Sense::question)) {
      request.imposedMood = Mood::command;
    }
    if (conditional && request.mood != Mood::negated) request.imposedMood = Mood::hypothetical;
    request.interpret();
  }
}

}  // namespace

std::vector<Request> readRequests(std::string_view message) {
  Tokens tokens = tokenize(message);
  if (tokens.size() >= maxPieces) return {Request{.tokens = std::move(tokens)}};
  tagSenses(tokens);
  readPhrasing(tokens, message);

  std::vector<Request> requests;
  Tokens background;
  std::vector<Request> clauses = splitClauses(tokens);
  // In "I want to add a server, open that page", all before the last clause only says which page.
  constexpr Pattern opensThatPage = {{Sense::go, Sense::pronoun}, nouns.without(Sense::page)};
  const bool describesPage = opensThatPage.fits(clauses.back().senses) &&
                             (clauses.back().has(Sense::page) || clauses.back().says({"there", "me"}));
  for (Request& clause : clauses) {
    if (standsAlone(clause) && (!describesPage || &clause == &clauses.back())) {
      clause.tokens.insert(clause.tokens.end(), background.begin(), background.end());
      background.clear();
      requests.push_back(std::move(clause));
      continue;
    }
    Tokens& destination = requests.empty() ? background : requests.back().tokens;
    destination.push_back(tokenAt({}, 0));
    for (Token& token : clause.tokens) {
      token.source = Source::background;
      destination.push_back(std::move(token));
    }
  }

  if (requests.empty() || hasSense(tokens, Sense::retraction)) {
    requests = {Request{.tokens = tokens}};
    requests.front().interpret();
    return requests;
  }
  spreadMoods(requests, tokens);
  return requests;
}

}  // namespace mcpstack::planner
