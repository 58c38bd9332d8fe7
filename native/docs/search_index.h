#pragma once

#include <cstdint>
#include <span>
#include <stop_token>

#include "native/docs/page.h"
#include "native/docs/vocabulary.h"

namespace mcpstack::docs {

struct Search {
  // Plain words: none of it is search syntax.
  std::string_view query;
  // What was spoken of before. It orders the sections that match, and finds none.
  std::string_view context;
  // The page that the reader has open, which wins a near tie.
  const Page* page = nullptr;
  std::size_t limit = 5;
  // The last word is still being typed.
  bool unfinished = false;
};

struct Hit {
  const Page* page = nullptr;
  const Section* section = nullptr;
  // Only for comparing the hits of one search.
  float score = 0;
  // How much of the query the section speaks of, from 0 to 1. Rare words count most.
  float coverage = 0;
  // Positions among the section's passages, best first. Empty if only headings match.
  std::vector<std::size_t> passages;
};

struct Findings {
  // Best first.
  std::vector<Hit> hits;
  // Words of the query that name something which the docs never mention.
  std::vector<std::string> unknownWords;
};

// Ranks sections by BM25, then looks closer at the best: at their headings, and at words that stand together.
class SearchIndex {
 public:
  // The pages must outlive the index. Unlisted ones are left out, and all that remain at a `stop`.
  SearchIndex(std::span<const Page> pages, const std::stop_token& stop);

  // Safe to call from many threads.
  [[nodiscard]] Findings search(const Search& search) const;

 private:
  using Words = std::vector<WordId>;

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
    // Uses of the word, weighted by where they are.
    float frequency = 0;
  };

  class Ranking;

  Words read(std::string_view text);
  void addPage(const Page& page);

  Vocabulary vocabulary_;
  std::vector<Entry> entries_;
  // By word.
  std::vector<std::vector<Posting>> postings_;
  std::vector<bool> isInHeading_;
};

}  // namespace mcpstack::docs
