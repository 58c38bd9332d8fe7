#pragma once

#include <cstdint>
#include <span>
#include <stop_token>

#include "native/docs/page.h"
#include "native/docs/vocabulary.h"

namespace mcpstack::docs {

struct Search {
  // The query is plain words, with no search syntax.
  std::string_view query;
  // The words of earlier questions change the order of the hits, but add none.
  std::string_view context;
  // The page that the reader has open, which wins a near tie.
  const Page* page = nullptr;
  std::size_t limit = 5;
  // The last word is still being typed, so it also matches as a prefix.
  bool unfinished = false;
};

struct Hit {
  const Page* page = nullptr;
  const Section* section = nullptr;
  // Scores are comparable only among the hits of one search.
  float score = 0;
  // The share of the query that the section contains, from 0 to 1. Rare words count most.
  float coverage = 0;
  // The indexes of the section's matching passages, best first. It is empty if only headings match.
  std::vector<std::size_t> passages;
};

struct SearchResults {
  // The best hit comes first.
  std::vector<Hit> hits;
  // Words of the query that name something which the docs never mention.
  std::vector<std::string> unknownWords;
};

// Ranks sections by BM25, then reranks the best by their headings and by words that occur together.
class SearchIndex {
 public:
  // The pages must outlive the index. Unlisted pages are left out. A `stop` leaves the index incomplete.
  SearchIndex(std::span<const Page> pages, const std::stop_token& stop);

  // It is safe to call from many threads.
  [[nodiscard]] SearchResults search(const Search& search) const;

 private:
  using Words = std::vector<WordId>;

  // One indexed section.
  struct Entry {
    const Page* page = nullptr;
    const Section* section = nullptr;
    Words heading;
    // The page's title and keywords, and the headings that the section is under.
    Words above;
    std::vector<Words> passages;
    std::size_t length = 0;
  };

  struct Posting {
    std::uint32_t entry = 0;
    // The word's occurrences, weighted by whether they are in a heading, prose or code.
    float frequency = 0;
  };

  class Ranking;

  Words read(std::string_view text);
  void addPage(const Page& page);

  Vocabulary vocabulary_;
  std::vector<Entry> entries_;
  // Both vectors are indexed by WordId.
  std::vector<std::vector<Posting>> postings_;
  std::vector<bool> isInHeading_;
};

}  // namespace mcpstack::docs
