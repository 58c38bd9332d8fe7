#include "native/docs/vocabulary.h"

#include <algorithm>
#include <set>

#include "native/docs/words.h"

namespace mcpstack::docs {
namespace {

constexpr std::size_t maxTerms = 24;
constexpr std::size_t maxCompletions = 24;

// "Operators" is more like "operator" than "operation" is, although all three have one stem.
float similarityOfForms(std::string_view left, std::string_view right) {
  if (left.size() > right.size()) std::swap(left, right);
  if (left == right) return 1;
  return right.starts_with(left.substr(0, left.size() - 1)) ? 0.95F : 0.75F;
}

}  // namespace

WordId Vocabulary::add(const std::string& word) {
  const auto [entry, isNew] = ids_.try_emplace(word, static_cast<WordId>(ids_.size()));
  if (isNew) {
    spellings_.emplace_back(entry->first);
    uses_.push_back(0);
    isFiller_.push_back(kindOf(word) == WordKind::filler);
    if (!isFiller_.back()) byStem_[stemOf(word)].push_back(entry->second);
  }
  ++uses_[entry->second];
  return entry->second;
}

std::optional<WordId> Vocabulary::joined(WordId first, WordId second) const {
  const auto found = ids_.find(std::string(spellings_[first]).append(spellings_[second]));
  return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

std::span<const WordId> Vocabulary::withStem(const std::string& stem) const {
  const auto found = byStem_.find(stem);
  return found == byStem_.end() ? std::span<const WordId>() : found->second;
}

Term Vocabulary::termFor(const std::string& word) const {
  Term term{.word = word, .kind = kindOf(word)};
  const std::string stem = stemOf(word);
  for (const WordId form : withStem(stem)) {
    term.forms.push_back({form, similarityOfForms(word, spellings_[form])});
  }
  for (const std::string& synonym : synonymsOf(stem)) {
    for (const WordId form : withStem(synonym)) {
      term.forms.push_back({form, synonymSimilarity});
    }
  }
  return term;
}

// Returns what an unknown word was probably meant as: one corrected word, two that ran together, or nothing.
std::vector<std::string> Vocabulary::correctSpelling(const std::string& word) const {
  const auto usesOf = [&](const std::string& spelling) {
    const auto found = ids_.find(spelling);
    return found == ids_.end() ? 0 : uses_[found->second];
  };
  const std::vector<std::string> spellings = respellingsOf(word);
  const auto likeliest = std::ranges::max_element(spellings, {}, usesOf);
  // Short words are near many others, so only a common one is taken for what was meant.
  const std::uint32_t minUses = word.size() <= 4 ? 8 : 1;
  if (likeliest != spellings.end() && usesOf(*likeliest) >= minUses) return {*likeliest};

  constexpr std::size_t maxPairLength = 24;
  for (std::size_t cut = 3; cut + 2 <= word.size() && word.size() <= maxPairLength; ++cut) {
    std::vector<std::string> halves{word.substr(0, cut), word.substr(cut)};
    const auto isSubject = [&](const std::string& half) {
      return usesOf(half) > 0 && kindOf(half) != WordKind::filler;
    };
    // One half must be short, as in "apikey", because two longer words often make a real one, as in
    // "homework".
    const bool hasShortHalf = cut == 3 || word.size() - cut <= 3;
    if (hasShortHalf && std::ranges::all_of(halves, isSubject)) return halves;
  }
  return {};
}

void Vocabulary::addCompletions(Term& term, std::string_view start) const {
  for (WordId word = 0; word < spellings_.size() && term.forms.size() < maxCompletions; ++word) {
    if (spellings_[word].size() > start.size() && spellings_[word].starts_with(start) && !isFiller_[word]) {
      term.forms.push_back({word, 0.8F});
    }
  }
}

std::vector<Term> Vocabulary::termsOf(std::string_view question, bool unfinished) const {
  const std::vector<std::string> words = wordsOf(question, Names::withParts);
  std::vector<Term> terms;
  std::set<std::string> stems;
  const auto isNew = [&](const std::string& word) {
    return kindOf(word) != WordKind::filler && stems.insert(stemOf(word)).second;
  };
  // "Web hook" also finds "webhook".
  const auto addJoined = [&](Term& term, const std::string& first, const std::string& second) {
    if (kindOf(first) == WordKind::filler || kindOf(second) == WordKind::filler) return;
    for (const WordId joined : withStem(stemOf(first + second))) {
      term.forms.push_back({joined});
    }
  };

  for (std::size_t at = 0; at < words.size() && terms.size() < maxTerms; ++at) {
    if (!isNew(words[at])) continue;
    Term term = termFor(words[at]);
    const bool followsLightVerb =
        terms.size() == 1 && terms.front().isAction && isLightVerb(terms.front().word);
    term.isAction = followsLightVerb || (terms.empty() && at > 0 && introducesVerb(words[at - 1]));
    const bool isLast = at + 1 == words.size();
    if (at > 0) addJoined(term, words[at - 1], words[at]);
    if (!isLast) addJoined(term, words[at], words[at + 1]);
    if (isLast && unfinished) addCompletions(term, words[at]);

    const bool isUnknown = term.forms.empty() && term.kind == WordKind::specific;
    const std::vector<std::string> meant =
        isUnknown ? correctSpelling(words[at]) : std::vector<std::string>();
    if (isUnknown && (at == 0 || introducesNoun(words[at - 1]))) term.kind = WordKind::noun;
    if (meant.empty()) terms.push_back(std::move(term));
    for (const std::string& word : meant) {
      if (isNew(word)) terms.push_back(termFor(word));
    }
  }
  return terms;
}

}  // namespace mcpstack::docs
