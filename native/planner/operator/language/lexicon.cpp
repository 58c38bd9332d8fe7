#include "native/planner/operator/language/lexicon.h"

#include <map>
#include <set>

#include "native/planner/common/spelling.h"
#include "native/planner/operator/language/vocabulary.h"
#include "shared/core/text.h"

namespace mcpstack::planner {
namespace {

constexpr std::size_t longestPhrase = 7;
// Each correction searches the whole vocabulary, and a pasted text is full of unknown words.
constexpr std::size_t maxCorrections = 40;

using Lexicon = std::map<std::string, Senses, std::less<>>;

const Lexicon& lexicon() {
  static const Lexicon phrases = [] {
    Lexicon all;
    for (const auto vocabulary : {grammarVocabulary(), actionVocabulary(), productVocabulary()}) {
      for (const VocabularyEntry& entry : vocabulary) {
        for (const std::string_view phrase : split(entry.phrases, ',')) {
          all[std::string(trim(phrase))] |= entry.senses;
        }
      }
    }
    return all;
  }();
  return phrases;
}

bool isEveryday(std::string_view word) {
  static const std::set<std::string_view> words = [] {
    const std::vector<std::string_view> listed = split(everydayWords(), ' ');
    return std::set(listed.begin(), listed.end());
  }();
  const std::string root(stem(word));
  const bool isInflected = word.ends_with('s') || word.ends_with("ed") || word.ends_with("ing");
  return words.contains(word) || (isInflected && (words.contains(root) || words.contains(root + "e")));
}

// "showme" is the phrase "show me", and "listservers" has the senses of both its words.
Senses sensesRunTogether(const std::string& word) {
  constexpr std::size_t shortestPart = 2;
  for (std::size_t at = shortestPart; at + shortestPart <= word.size() && word.size() <= longestWord; ++at) {
    const std::string left = word.substr(0, at);
    const std::string right = word.substr(at);
    if (const Senses phrase = sensesOf(left + " " + right); !phrase.empty()) return phrase;
    if (sensesOf(left).has(readVerbs | Sense::definite) && sensesOf(right).has(nouns)) {
      return sensesOf(left) | sensesOf(right);
    }
  }
  return {};
}

// Returns the senses of the parts of a word such as "generate-from-OpenAPI", if all are known. A compound
// never asks for a change.
Senses sensesOfCompound(std::string_view text) {
  Senses senses;
  for (const std::string_view part : split(text, '-')) {
    const Senses own = sensesOf(squash(part));
    if (own.empty()) return {};
    senses |= own;
  }
  return senses.without(writeVerbs | grammarWords);
}

// Returns the known word that is nearest to `typed`, or "".
std::string_view correctionOf(const std::string& typed) {
  std::string_view best;
  std::size_t bestCost = SIZE_MAX;
  for (const auto& [word, senses] : lexicon()) {
    if (word.contains(' ')) continue;
    if (senses.has(verbs | nouns) && dropsVowels(typed, word)) return word;
    if (!isTypoOf(typed, word)) continue;
    // Swapped letters are the likeliest typo, and a word about the product is the likeliest target.
    const std::size_t cost = 4 * editDistance(typed, word) +
                             (std::ranges::is_permutation(typed, word) ? 0 : 2) +
                             (senses.has(verbs | nouns) ? 0 : 1);
    if (cost >= bestCost) continue;
    best = word;
    bestCost = cost;
  }
  return best;
}

// Returns the known word that `word` is a form of, such as "rename" for "renaming", or "".
std::string baseFormOf(const std::string& word) {
  const std::string root(stem(word));
  if (root == word || word.ends_with('e') || word.ends_with('y') || word.contains("ion")) return "";
  const bool doubled = root.back() == root[root.size() - 2];
  for (const std::string& base :
       {root, root + "e", root + "y", doubled ? root.substr(0, root.size() - 1) : root}) {
    if (sensesOf(base).has(verbs | nouns)) return base;
  }
  return "";
}

// Returns the word to look up for a token, or "" if there is none.
std::string spellingOf(const Token& token) {
  if (token.shape != Shape::word) return "";
  if (lexicon().contains(token.word)) return token.word;
  return isIdentifier(token.text) || token.text.contains('@') ? "" : token.word;
}

// Tags the longest phrase that starts at `at`, and gives its length in words.
std::size_t tagPhrase(Tokens& tokens, const std::vector<std::string>& spellings, std::size_t at) {
  std::string phrase;
  Senses senses;
  std::size_t length = 0;
  for (std::size_t end = at; end < std::min(tokens.size(), at + longestPhrase) && !spellings[end].empty();
       ++end) {
    phrase.append(end > at ? " " : "").append(spellings[end]);
    if (const Senses found = sensesOf(phrase); !found.empty()) {
      senses = found;
      length = end - at + 1;
    }
  }
  for (std::size_t offset = 0; offset < length; ++offset) {
    tokens[at + offset].senses = senses;
  }
  return length;
}

void tagPhrases(Tokens& tokens, const std::vector<std::string>& spellings) {
  for (std::size_t at = 0; at < tokens.size();) {
    at += std::max<std::size_t>(tagPhrase(tokens, spellings, at), 1);
  }
}

}  // namespace

Senses sensesOf(const std::string& phrase) {
  const auto found = lexicon().find(phrase);
  return found == lexicon().end() ? Senses() : found->second;
}

void tagSenses(Tokens& tokens) {
  std::vector<std::string> spellings;
  std::ranges::transform(tokens, std::back_inserter(spellings), spellingOf);
  tagPhrases(tokens, spellings);

  std::size_t corrections = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    Token& token = tokens[at];
    if (spellings[at].empty() || !token.senses.empty()) continue;
    token.senses = sensesOf(baseFormOf(token.word));
    // "Renaming" and "disables" speak of a change without asking for it, except after "mind", "try" or
    // "needs".
    if (token.is(verbs) && !tokenAt(tokens, at - 1).isOneOf({"mind", "try", "need", "needs"}))
      token.senses |= Sense::inflected;
    token.everyday = token.senses.empty() && isEveryday(token.word);
    const bool corrects = token.isForeign() && ++corrections <= maxCorrections;
    spellings[at] = corrects ? correctionOf(token.word) : "";
    if (corrects && spellings[at].empty()) token.senses = sensesRunTogether(token.word);
    token.guessed = !token.senses.empty() || !spellings[at].empty();
  }
  // A corrected word may complete a phrase, so the phrases are found again.
  tagPhrases(tokens, spellings);

  for (Token& token : tokens) {
    if (token.shape == Shape::word && token.text.contains('@')) token.senses = Sense::member;
    if (token.isForeign() && token.shape == Shape::word) {
      token.senses = sensesOfCompound(token.text);
      token.guessed = !token.senses.empty();
    }
    // A server may well be called Movies.
    if (token.is(Sense::offTopic) && sensesOf(token.word).has(Sense::offTopic)) token.guessed = true;
    if (token.isMark("&")) token.senses = Sense::joiner;
  }
}

}  // namespace mcpstack::planner
