#include "native/planner/operator/names.h"

#include "native/planner/common/spelling.h"
#include "native/planner/operator/language/lexicon.h"

namespace mcpstack::planner {
namespace {

using Positions = std::vector<std::size_t>;

constexpr int wholeScore = 100;
constexpr int misspeltWholeScore = 60;
constexpr int wordScore = 10;
constexpr int nearWordScore = 6;
constexpr int kindScore = 3;

struct Match {
  const Kind* kind = nullptr;
  JsonView item;
  Positions positions;
  int score = 0;
};

bool isNameable(const Token& token) {
  return !token.taken &&
         (token.shape == Shape::word || token.shape == Shape::quoted || token.shape == Shape::number);
}

// Whether the token is a word that the vocabulary does not claim, or that answers "which one?".
bool isFreeWord(const Token& token) {
  if (token.source == Source::answer && !token.is(grammarWords | kindWords)) return isNameable(token);
  return isNameable(token) && token.shape != Shape::number && (token.senses.empty() || token.guessed);
}

// Finds neighbouring tokens that spell the name when they are joined.
Match matchWhole(const Tokens& tokens, std::string_view name) {
  Match best;
  for (std::size_t begin = 0; begin < tokens.size(); ++begin) {
    std::string spelt;
    Positions positions;
    bool anyFree = false;
    for (std::size_t at = begin; at < tokens.size() && isNameable(tokens[at]) && spelt.size() < name.size();
         ++at) {
      spelt += tokens[at].shape == Shape::number ? squash(tokens[at].text) : tokens[at].word;
      positions.push_back(at);
      anyFree = anyFree || isFreeWord(tokens[at]);
      const bool exact = spelt == name;
      const bool misspelt = anyFree && positions.size() == 1 && isTypoOf(spelt, name);
      if (!exact && !misspelt) continue;
      const int score =
          (exact ? wholeScore : misspeltWholeScore - static_cast<int>(editDistance(spelt, name))) +
          static_cast<int>(positions.size());
      const bool isLater =
          !best.positions.empty() && tokens[at].source > tokens[best.positions.front()].source;
      if (score > best.score || isLater) best = {.positions = positions, .score = score};
    }
  }
  return best;
}

bool besideKindWord(const Tokens& tokens, std::size_t at, const Kind& kind) {
  const std::size_t next = at + (tokenAt(tokens, at + 1).word == "mcp" ? 2 : 1);
  const bool isTheOne = tokenAt(tokens, next).word == "one" && tokenAt(tokens, at - 1).word == "the";
  return tokenAt(tokens, next).is(kind.singular) || isTheOne || tokenAt(tokens, at - 1).is(Sense::called);
}

// A word of the vocabulary is part of a name only where it must be, as in "the billing server".
bool mayBeName(const Tokens& tokens, std::size_t at, const Kind& kind) {
  const Token& token = tokens[at];
  // In "a vendor is waiting", "vendor" is not the Vendor Gateway.
  const bool isAnyOne =
      tokenAt(tokens, at - 1).isOneOf({"a", "an"}) && tokenAt(tokens, at + 1).is(Sense::copula);
  if (isFreeWord(token)) return !isAnyOne;
  if (!isNameable(token) || token.is(kindWords | Sense::fresh) ||
      (token.is(grammarWords) && !token.is(Sense::courtesy))) {
    return false;
  }
  if (token.is(verbs) && !tokenAt(tokens, at - 1).is(Sense::definite | Sense::preposition | verbs)) {
    return false;
  }
  const Token& before = tokenAt(tokens, at - 1);
  const Token& after = tokenAt(tokens, at + 1);
  const bool endsPhrase = after.shape == Shape::mark || after.is(Sense::preposition);
  const bool isTarget = before.is(Sense::rename | Sense::attach | Sense::detach | Sense::redeploy) &&
                        !token.is(properties | toolWords);
  const bool isObject =
      endsPhrase &&
      (isTarget || (before.is(Sense::preposition) && before.word != "to" && !token.is(toolWords)));
  // In "why is billing down?", "billing" is a name.
  const bool isSubject = before.is(Sense::copula | Sense::howIs) && after.is(Sense::trouble) &&
                         token.is(topics) && !token.is(Sense::latency | Sense::trouble);
  return besideKindWord(tokens, at, kind) || isSubject || (isObject && !token.is(Sense::period));
}

int scoreWord(const Token& token, const std::string& word) {
  if (token.word == word) return wordScore;
  // A plural may be clipped, as "Ops" is for "Operations".
  const bool clipsPlural = token.word.size() > 2 && token.word.ends_with('s') && word.ends_with('s') &&
                           word.starts_with(std::string_view(token.word).substr(0, token.word.size() - 1));
  if (clipsPlural) return nearWordScore;
  if (!token.senses.empty() && !token.guessed) return 0;
  if (token.everyday) return stem(token.word) == stem(word) ? nearWordScore : 0;
  const bool abbreviates = token.word.size() >= 3 && word.starts_with(token.word);
  return abbreviates || stem(token.word) == stem(word) || isTypoOf(token.word, word) ||
                 dropsVowels(token.word, word)
             ? nearWordScore
             : 0;
}

Match matchParts(const Tokens& tokens, std::string_view name, const Kind& kind) {
  Match match;
  for (const std::string& word : nameWords(name)) {
    if (word == "mcp" ||
        sensesOf(word).has(kindWords | Sense::definite | Sense::preposition | Sense::joiner)) {
      continue;
    }
    Match best;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const Token& next = tokenAt(tokens, at + 1);
      const bool isSplit = isNameable(tokens[at]) && isNameable(next) && tokens[at].word + next.word == word;
      const int score = isSplit ? wordScore : mayBeName(tokens, at, kind) ? scoreWord(tokens[at], word) : 0;
      if (score > best.score) {
        best = {.positions = isSplit ? Positions{at, at + 1} : Positions{at}, .score = score};
      }
    }
    match.score += best.score;
    match.positions.insert(match.positions.end(), best.positions.begin(), best.positions.end());
  }
  return match;
}

Match matchResource(const Tokens& tokens, JsonView resource, const Kind& kind) {
  Match match = matchWhole(tokens, squash(resource["id"].string()));
  if (match.score < wholeScore) match = matchWhole(tokens, squash(resource["name"].string()));
  if (match.positions.size() == 1 && !mayBeName(tokens, match.positions.front(), kind)) match = {};
  if (match.score == 0) match = matchParts(tokens, resource["name"].string(), kind);
  if (match.score == 0) return match;

  std::ranges::sort(match.positions);
  if (hasSense(tokens, kind.singular)) match.score += 1;
  if (besideKindWord(tokens, match.positions.back(), kind)) match.score += kindScore;
  return {&kind, resource, match.positions, match.score};
}

// Whether a word of a request stands for a word of a tool's name.
bool standsFor(std::string_view said, std::string_view word) {
  constexpr std::pair<std::string_view, std::string_view> synonyms[] = {
      {"find", "search"},    {"look", "search"},   {"lookup", "search"},   {"making", "create"},
      {"edit", "update"},    {"modify", "update"}, {"changing", "update"}, {"remove", "delete"},
      {"removal", "delete"}, {"fetch", "get"},     {"getting", "get"}};
  const auto isSynonym = [&](const auto& pair) {
    return pair.second == word && stem(pair.first) == stem(said);
  };
  return stem(said) == stem(word) || std::ranges::any_of(synonyms, isSynonym);
}

// Finds every word of the tool's name, near each other and in any order.
Match matchToolWords(const Tokens& tokens, std::string_view name, std::size_t verbAt) {
  const std::vector<std::string> words = nameWords(name);
  Match match;
  for (const std::string& word : words) {
    std::size_t found = tokens.size();
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (at == verbAt || !isNameable(tokens[at]) || (found < tokens.size() && tokens[found].word == word)) {
        continue;
      }
      if (standsFor(tokens[at].word, word) || (isFreeWord(tokens[at]) && isTypoOf(tokens[at].word, word))) {
        found = at;
      }
    }
    if (found == tokens.size()) return {};
    match.positions.push_back(found);
    match.score += wordScore;
  }
  std::ranges::sort(match.positions);
  const bool areNear = !words.empty() && match.positions.back() - match.positions.front() <= words.size();
  return areNear ? match : Match();
}

bool followsException(const Tokens& tokens, std::size_t at) {
  while (at-- > 0) {
    if (tokens[at].isMark(".;!?")) break;
    // "We are not using it" makes no exception.
    if (tokens[at].word == "not" && tokenAt(tokens, at - 1).is(Sense::speaker | Sense::copula)) break;
    if (tokens[at].is(Sense::except) || (tokens[at].word == "but" && hasSense(tokens, Sense::all))) {
      return true;
    }
    if (tokens[at].is(writeVerbs)) break;
    if (tokens[at].is(Sense::preposition) && !tokenAt(tokens, at - 1).is(Sense::except)) break;
  }
  return false;
}

// The best matches take their words first. An equally good match on the same words makes that mention
// ambiguous.
Mentions takeBest(Tokens& tokens, std::vector<Match> matches) {
  std::erase_if(matches, [](const Match& match) { return match.score == 0; });
  Mentions mentions;
  while (!matches.empty()) {
    const Match best = *std::ranges::max_element(matches, {}, &Match::score);
    const std::size_t at = best.positions.front();
    Mention mention{
        best.kind, {}, at, tokens[at].source, followsException(tokens, at), best.score < wordScore};
    for (const std::size_t position : best.positions) {
      tokens[position].taken = true;
      mention.source = std::max(mention.source, tokens[position].source);
    }
    std::erase_if(matches, [&](const Match& other) {
      const bool overlaps =
          std::ranges::any_of(other.positions, [&](std::size_t position) { return tokens[position].taken; });
      if (overlaps && other.score == best.score && other.kind == best.kind) {
        mention.candidates.push_back(other.item);
      }
      return overlaps;
    });
    // The "server" of "the Orders server" says no more than the name does.
    const std::size_t next = best.positions.back() + 1;
    if (best.kind != nullptr && tokenAt(tokens, next).is(best.kind->singular)) tokens[next].taken = true;
    mentions.push_back(std::move(mention));
  }
  return mentions;
}

}  // namespace

Mentions takeResourceNames(Tokens& tokens, const std::vector<ResourceList>& lists) {
  std::vector<Match> matches;
  for (const ResourceList& list : lists) {
    for (const JsonView resource : list.items) {
      matches.push_back(matchResource(tokens, resource, *list.kind));
    }
  }
  return takeBest(tokens, std::move(matches));
}

Mentions takeToolNames(Tokens& tokens, const Items& tools, std::size_t verbAt) {
  std::vector<Match> matches;
  for (const JsonView tool : tools) {
    Match match = matchWhole(tokens, squash(tool["name"].string()));
    if (match.score == 0) match = matchToolWords(tokens, tool["name"].string(), verbAt);
    // Words of the vocabulary alone, such as "get status", name a tool only when one is being switched.
    const auto isFree = [&](std::size_t at) { return isFreeWord(tokens[at]); };
    const bool switches = tokenAt(tokens, verbAt).is(Sense::enable | Sense::disable | Sense::toggle);
    if (std::ranges::count(match.positions, verbAt) > 0 ||
        (!switches && std::ranges::none_of(match.positions, isFree))) {
      continue;
    }
    match.item = tool;
    matches.push_back(std::move(match));
  }
  return takeBest(tokens, std::move(matches));
}

Items toolsWithWords(const Items& tools, const std::vector<std::string>& words) {
  return itemsWhere(tools, [&](JsonView tool) {
    std::vector<std::string> known = nameWords(tool["name"].string());
    known.push_back(squash(tool["method"].string()));
    return std::ranges::all_of(words, [&](const std::string& word) {
      return std::ranges::any_of(
          known, [&](const std::string& part) { return stem(part) == stem(word) || isTypoOf(word, part); });
    });
  });
}

}  // namespace mcpstack::planner
