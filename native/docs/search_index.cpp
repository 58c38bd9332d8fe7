#include "native/docs/search_index.h"

#include <sqlite3.h>

#include <algorithm>
#include <stdexcept>

#include "shared/core/text.h"

namespace mcpstack::docs {
namespace {

constexpr std::size_t maxQueryWords = 32;

// What a question is made of besides its subject. Matching these would rank sections by their length.
constexpr std::string_view fillerWords =
    " a about am an and any are as at be been but by can could did do does doing for from get had has have "
    "how i if in instead into is it its m may me my of on or our out please s should so some something t "
    "tell "
    "than that the their them then there these they thing things this those to us ve want was we were what "
    "when where which who why will with would you your ";

// These count only when a question has no other subject: "does it work with Ollama" is about Ollama.
constexpr std::string_view vagueWords = " need possible use using way work works ";

class Query {
 public:
  Query(sqlite3* database, const char* sql) : database_(database), statement_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* prepared = nullptr;
    if (sqlite3_prepare_v2(database, sql, -1, &prepared, nullptr) != SQLITE_OK) throwLastError();
    statement_.reset(prepared);
  }

  // The texts must last until the query has run.
  void restart(std::int64_t number, std::initializer_list<std::string_view> texts) {
    sqlite3_reset(statement_.get());
    int position = 1;
    sqlite3_bind_int64(statement_.get(), position, number);
    for (const std::string_view text : texts) {
      sqlite3_bind_text(statement_.get(), ++position, text.data(), static_cast<int>(text.size()),
                        SQLITE_STATIC);
    }
  }

  bool nextRow() {
    const int outcome = sqlite3_step(statement_.get());
    if (outcome != SQLITE_ROW && outcome != SQLITE_DONE) throwLastError();
    return outcome == SQLITE_ROW;
  }

  std::size_t index(int column) {
    return static_cast<std::size_t>(sqlite3_column_int64(statement_.get(), column));
  }

  std::string_view text(int column) {
    const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(statement_.get(), column));
    return bytes != nullptr ? bytes : "";
  }

 private:
  [[noreturn]] void throwLastError() const {
    throw std::runtime_error(std::string("The docs index failed: ") + sqlite3_errmsg(database_));
  }

  sqlite3* database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

// Runs of letters, digits and non-ASCII characters, so none holds a quote or an operator.
std::vector<std::string> wordsOf(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte >= 0x80 || std::isalnum(byte) != 0) {
      words.back() += character;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

// "app Context" for each "appContext", so that a name is found by its words too.
std::string spellOutNames(std::string_view text) {
  std::string spelled;
  for (const std::string& word : wordsOf(text)) {
    std::string parts;
    for (const char character : word) {
      const bool afterSmallLetter = !parts.empty() && parts.back() >= 'a' && parts.back() <= 'z';
      if (afterSmallLetter && character >= 'A' && character <= 'Z') parts += ' ';
      parts += character;
    }
    if (parts != word) spelled += parts + '\n';
  }
  return spelled;
}

bool isListed(const std::string& word, std::string_view list) {
  return list.contains(" " + word + " ");
}

// Any of the query's words matches. Neighbours count again as a phrase, so that they rank higher together.
std::string matchExpression(std::string_view query) {
  std::vector<std::string> terms;
  const auto addTerm = [&](const std::string& phrase) {
    std::string term = '"' + phrase + '"';
    if (!std::ranges::contains(terms, term)) terms.push_back(std::move(term));
  };
  const std::vector<std::string> words = wordsOf(replaceAll(repairUtf8(lowercase(query)), "’", "'"));
  const bool hasSubject = std::ranges::any_of(words, [](const std::string& word) {
    return !isListed(word, fillerWords) && !isListed(word, vagueWords);
  });
  std::string previous;
  std::size_t count = 0;
  for (const std::string& word : words) {
    if (isListed(word, fillerWords) || (hasSubject && isListed(word, vagueWords))) {
      previous.clear();
      continue;
    }
    addTerm(word);
    if (!previous.empty()) addTerm(previous + " " + word);
    previous = word;
    if (++count == maxQueryWords) break;
  }
  return join(terms, " OR ");
}

}  // namespace

SearchIndex::SearchIndex(std::span<const Page> pages) : database_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  sqlite3_open(":memory:", &opened);
  database_.reset(opened);
  Query(opened,
        "CREATE VIRTUAL TABLE sections USING fts5(title, heading, body, names, "
        "tokenize = 'porter unicode61 remove_diacritics 2')")
      .nextRow();

  Query(opened, "BEGIN").nextRow();
  Query insert(opened, "INSERT INTO sections(rowid, title, heading, body, names) VALUES (?, ?, ?, ?, ?)");
  for (const Page& page : pages) {
    for (const Section& section : page.sections) {
      const std::string names = spellOutNames(section.heading + "\n" + section.text);
      insert.restart(std::ssize(rows_), {page.title, section.heading, section.text, names});
      insert.nextRow();
      rows_.push_back({.page = &page, .section = &section});
    }
  }
  Query(opened, "COMMIT").nextRow();
}

std::vector<Hit> SearchIndex::search(std::string_view query, int limit) {
  const std::string expression = matchExpression(query);
  if (expression.empty()) return {};

  const std::scoped_lock lock(mutex_);
  // Ordering by FTS5's own rank makes snippets only for the rows returned. The weights follow the columns.
  Query select(database_.get(),
               "SELECT rowid, snippet(sections, 2, '', '', '…', 64) FROM sections "
               "WHERE sections MATCH ?2 AND rank MATCH 'bm25(2.0, 5.0, 1.0, 0.5)' ORDER BY rank LIMIT ?1");
  select.restart(limit, {expression});
  std::vector<Hit> hits;
  while (select.nextRow()) {
    hits.push_back(rows_[select.index(0)]);
    hits.back().excerpt = trim(select.text(1));
  }
  return hits;
}

}  // namespace mcpstack::docs
