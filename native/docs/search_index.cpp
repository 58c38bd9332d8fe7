#include "native/docs/search_index.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <ranges>

#include "native/docs/words.h"

namespace mcpstack::docs {
namespace {

// These are the BM25 parameters. One occurrence in the text of a section of average length counts as 1.
constexpr float headingFrequency = 2.5F;
constexpr float aboveFrequency = 1.0F;
constexpr float lengthEffect = 0.5F;
constexpr float saturation = 1.0F;
constexpr float rarityEffect = 0.8F;

// Reranking adds these bonuses, as shares of the weight of the matching terms.
constexpr float passageBonus = 0.45F;
constexpr float headingBonus = 0.2F;
constexpr float phraseBonus = 0.2F;
constexpr float actionBonus = 0.3F;
constexpr float coverageEffect = 0.3F;

// A word that occurs in any heading weighs more, because it names a topic and is not just rare by chance.
constexpr float topicFactor = 1.3F;

// In coverage, a word of the section's heading counts more, and one that is only elsewhere in the docs less.
constexpr float coveredByHeading = 1.6F;
constexpr float missedButKnown = 0.7F;

// In choosing a section's passages, a word of the headings above it counts less, and one in a phrase more.
constexpr float parentHeadingDiscount = 0.7F;
constexpr float phraseFactor = 1.3F;
constexpr float minPassageShare = 0.2F;
constexpr float nearBestPassage = 0.6F;

constexpr float contextWeight = 0.65F;
constexpr float openPageFactor = 1.12F;
constexpr std::size_t rerankedSections = 40;
constexpr std::size_t maxPassages = 6;

// A word that the docs lack is a strong sign that they have no answer, unless it is an ordinary one.
float weightOfKind(WordKind kind, bool isKnown) {
  if (kind == WordKind::vague) return isKnown ? 0.2F : 0.05F;
  if (kind == WordKind::everyday) return isKnown ? 0.6F : 0.2F;
  if (isKnown) return 1;
  return kind == WordKind::noun ? 1.5F : 0.9F;
}

float weightOfPassage(const Passage& passage) {
  if (passage.kind == Passage::Kind::pointer) return 0.3F;
  return passage.kind == Passage::Kind::code ? 0.6F : 1;
}

// A heading about the "base URL" is also about baseUrl.
void addJoinedNames(const Vocabulary& vocabulary, std::vector<WordId>& heading) {
  const std::vector<WordId> written = heading;
  for (const auto [first, second] : written | std::views::pairwise) {
    const std::optional<WordId> name = vocabulary.joined(first, second);
    if (name && !std::ranges::contains(heading, *name)) heading.push_back(*name);
  }
}

}  // namespace

// Scores the sections for one search.
class SearchIndex::Ranking {
 public:
  Ranking(const SearchIndex& index, const Search& search)
      : index_(index), search_(search), scores_(index.entries_.size()), isMatched_(index.postings_.size()) {
    for (const Term& term : index.vocabulary_.termsOf(search.query, search.unfinished)) {
      addTerm(term, false);
      if (term.isAction) action_ = {term.forms, weights_.back()};
      isKnown_.push_back(!term.forms.empty());
      if (term.forms.empty() && term.kind >= WordKind::specific) unknownWords_.push_back(term.word);
    }
    for (const Term& term : index.vocabulary_.termsOf(search.context, false)) {
      if (term.forms.empty() || !isMatched_[term.forms.front().word]) addTerm(term, true);
    }
  }

  [[nodiscard]] SearchResults best() const {
    std::vector<std::uint32_t> found;
    for (std::uint32_t entry = 0; entry < scores_.size(); ++entry) {
      if (scores_[entry] > 0) found.push_back(entry);
    }
    const auto cut = found.begin() + std::min<std::ptrdiff_t>(std::ssize(found), rerankedSections);
    std::ranges::partial_sort(found, cut, {},
                              [&](std::uint32_t entry) { return std::pair(-scores_[entry], entry); });

    std::vector<Hit> hits;
    std::transform(found.begin(), cut, std::back_inserter(hits),
                   [&](std::uint32_t entry) { return rerank(entry); });
    std::ranges::stable_sort(hits, std::greater(), &Hit::score);
    hits.resize(std::min(hits.size(), search_.limit));
    return {std::move(hits), unknownWords_};
  }

 private:
  // The term that says what the user wants to do.
  struct Action {
    std::vector<Form> forms;
    float weight = 0;
  };

  // Records which terms of the search occur in a heading or a passage.
  struct Occurrences {
    // For each term, this is the similarity of its best form that occurs.
    std::vector<float> similarity;
    // For each term, this says whether it directly follows the previous term.
    std::vector<bool> inPhrase;
    std::size_t matchedWords = 0;
  };

  void addTerm(const Term& term, bool isContext) {
    // Similarity caps what a form can score, so that many uses of a synonym do not beat the word itself.
    std::vector<float> frequencies(scores_.size());
    std::vector<float> similarity(scores_.size());
    for (const Form& form : term.forms) {
      matches_[form.word].emplace_back(weights_.size(), form.similarity);
      isMatched_[form.word] = true;
      for (const Posting& posting : index_.postings_[form.word]) {
        frequencies[posting.entry] += posting.frequency * form.similarity;
        similarity[posting.entry] = std::max(similarity[posting.entry], form.similarity);
      }
    }
    float sections = 0;
    for (const float best : similarity) {
      sections += best > Vocabulary::synonymSimilarity ? 1 : best / 2;
    }
    const float rarity = std::log(1 + static_cast<float>(scores_.size()) / (sections + 1));
    const bool isTopic = std::ranges::any_of(term.forms, [&](const Form& form) {
      return form.similarity > Vocabulary::synonymSimilarity && index_.isInHeading_[form.word];
    });
    const float weight = std::pow(rarity, rarityEffect) * (isTopic ? topicFactor : 1) *
                         weightOfKind(term.kind, sections > 0) * (isContext ? contextWeight : 1);
    weights_.push_back(weight);
    for (std::size_t entry = 0; entry < scores_.size(); ++entry) {
      if (frequencies[entry] == 0 || (isContext && scores_[entry] == 0)) continue;
      scores_[entry] += weight * similarity[entry] * frequencies[entry] / (frequencies[entry] + saturation);
    }
  }

  [[nodiscard]] Occurrences occurrencesIn(const Words& words) const {
    Occurrences occurrences{std::vector<float>(weights_.size()), std::vector<bool>(weights_.size())};
    std::span<const std::pair<std::size_t, float>> previous;
    for (const WordId word : words) {
      if (!isMatched_[word]) {
        previous = {};
        continue;
      }
      ++occurrences.matchedWords;
      const auto& matches = matches_.at(word);
      for (const auto& [term, similarity] : matches) {
        occurrences.similarity[term] = std::max(occurrences.similarity[term], similarity);
        if (std::ranges::contains(previous | std::views::keys, term - 1)) occurrences.inPhrase[term] = true;
      }
      previous = matches;
    }
    return occurrences;
  }

  [[nodiscard]] Hit rerank(std::uint32_t number) const {
    const Entry& entry = index_.entries_[number];
    const Occurrences heading = occurrencesIn(entry.heading);
    const Occurrences above = occurrencesIn(entry.above);
    Occurrences whole = heading;
    std::vector<std::pair<float, std::size_t>> passages;
    float bestTogether = 0;
    for (std::size_t position = 0; position < entry.passages.size(); ++position) {
      const Occurrences passage = occurrencesIn(entry.passages[position]);
      float together = 0;
      float own = 0;
      for (std::size_t term = 0; term < weights_.size(); ++term) {
        const float inHeadings = std::max(heading.similarity[term], above.similarity[term]);
        together += weights_[term] * std::max(passage.similarity[term], inHeadings);
        // The whole section is about its headings' words, so those say little about which passage answers.
        const float distinctiveness =
            (1 - heading.similarity[term]) * (1 - parentHeadingDiscount * above.similarity[term]);
        own += weights_[term] * passage.similarity[term] * distinctiveness *
               (passage.inPhrase[term] ? phraseFactor : 1);
        whole.similarity[term] = std::max(whole.similarity[term], passage.similarity[term]);
        if (passage.inPhrase[term]) whole.inPhrase[term] = true;
      }
      own *= weightOfPassage(entry.section->passages[position]);
      bestTogether =
          std::max(bestTogether, together * std::sqrt(weightOfPassage(entry.section->passages[position])));
      if (own > minPassageShare * together) passages.emplace_back(own, position);
    }

    Hit hit{.page = entry.page, .section = entry.section, .passages = bestPassages(std::move(passages))};
    hit.score = scores_[number] + passageBonus * bestTogether;
    const float headingShare =
        static_cast<float>(heading.matchedWords) / std::max(1.0F, static_cast<float>(entry.heading.size()));
    for (std::size_t term = 0; term < weights_.size(); ++term) {
      hit.score += headingBonus * headingShare * weights_[term] * heading.similarity[term];
      if (whole.inPhrase[term]) hit.score += phraseBonus * std::min(weights_[term], weights_[term - 1]);
    }
    hit.score += actionBonus * action_.weight * similarityToAction(entry.heading);
    hit.coverage = coverageOf(whole, heading, above);
    hit.score *= 1 + coverageEffect * hit.coverage;
    if (entry.page == search_.page) hit.score *= openPageFactor;
    return hit;
  }

  // "Export a report" says how to export, where "Delete an export" only mentions one.
  [[nodiscard]] float similarityToAction(const Words& heading) const {
    if (heading.empty()) return 0;
    const auto form = std::ranges::find(action_.forms, heading.front(), &Form::word);
    return form == action_.forms.end() ? 0 : form->similarity;
  }

  [[nodiscard]] float coverageOf(const Occurrences& whole, const Occurrences& heading,
                                 const Occurrences& above) const {
    float covered = 0;
    float missed = 0;
    for (std::size_t term = 0; term < isKnown_.size(); ++term) {
      const float share = std::sqrt(std::max(whole.similarity[term], above.similarity[term]));
      covered += weights_[term] * share * (heading.similarity[term] > 0 ? coveredByHeading : 1);
      missed += weights_[term] * (1 - share) * (isKnown_[term] ? missedButKnown : 1);
    }
    return covered / (covered + missed);
  }

  // Returns the indexes of the passages whose score is near the best, best first.
  static std::vector<std::size_t> bestPassages(std::vector<std::pair<float, std::size_t>> scored) {
    std::ranges::stable_sort(scored, std::greater(), [](const auto& passage) { return passage.first; });
    std::vector<std::size_t> positions;
    for (const auto& [score, position] : scored | std::views::take(maxPassages)) {
      if (score >= nearBestPassage * scored.front().first) positions.push_back(position);
    }
    return positions;
  }

  const SearchIndex& index_;
  const Search& search_;
  // There is one score for each entry of the index.
  std::vector<float> scores_;
  // There is one weight for each term: first the query's, then the context's.
  std::vector<float> weights_;
  // For each term of the query, this says whether the docs have it.
  std::vector<bool> isKnown_;
  std::vector<std::string> unknownWords_;
  Action action_;
  // For each WordId, this says whether `matches_` has it, which saves most hash lookups.
  std::vector<bool> isMatched_;
  // Maps a word to the terms that it matches, each with its similarity.
  std::unordered_map<WordId, std::vector<std::pair<std::size_t, float>>> matches_;
};

SearchIndex::SearchIndex(std::span<const Page> pages, const std::stop_token& stop) {
  for (const Page& page : pages) {
    if (!page.unlisted && !stop.stop_requested()) addPage(page);
  }
  isInHeading_.resize(postings_.size());
  float averageLength = 1;
  for (Entry& entry : entries_) {
    addJoinedNames(vocabulary_, entry.heading);
    averageLength += static_cast<float>(entry.length) / static_cast<float>(entries_.size());
  }

  for (std::uint32_t number = 0; number < entries_.size() && !stop.stop_requested(); ++number) {
    const auto count = [&](const Words& words, float frequency) {
      for (const WordId word : words) {
        std::vector<Posting>& postings = postings_[word];
        if (postings.empty() || postings.back().entry != number) postings.push_back({number});
        postings.back().frequency += frequency;
      }
    };
    const Entry& entry = entries_[number];
    for (const WordId word : entry.heading) {
      isInHeading_[word] = true;
    }
    count(entry.heading, headingFrequency);
    count(entry.above, aboveFrequency);
    const float length = 1 - lengthEffect + lengthEffect * static_cast<float>(entry.length) / averageLength;
    for (const auto& [words, passage] : std::views::zip(entry.passages, entry.section->passages)) {
      count(words, weightOfPassage(passage) / length);
    }
  }
}

SearchIndex::Words SearchIndex::read(std::string_view text) {
  Words words;
  for (const std::string& spelling : wordsOf(text, Names::withParts)) {
    const WordId word = vocabulary_.add(spelling);
    if (word == postings_.size()) postings_.emplace_back();
    if (!vocabulary_.isFiller(word)) words.push_back(word);
  }
  return words;
}

void SearchIndex::addPage(const Page& page) {
  std::vector<const Section*> parents;
  for (const Section& section : page.sections) {
    const bool isOpening = &section == &page.sections.front();
    while (!parents.empty() && parents.back()->level >= section.level) {
      parents.pop_back();
    }
    std::string above = page.title + ", " + (isOpening ? page.keywords + page.description : "");
    for (const Section* parent : parents) {
      above += ", " + parent->heading;
    }
    if (!isOpening) parents.push_back(&section);
    const auto isPointer = [](const Passage& passage) { return passage.kind == Passage::Kind::pointer; };
    if (!isOpening && !section.passages.empty() && std::ranges::all_of(section.passages, isPointer)) continue;

    Entry& entry = entries_.emplace_back(&page, &section, read(section.heading), read(above));
    for (const Passage& passage : section.passages) {
      entry.length += entry.passages.emplace_back(read(passage.text)).size();
    }
  }
}

SearchResults SearchIndex::search(const Search& search) const {
  return Ranking(*this, search).best();
}

}  // namespace mcpstack::docs
