#pragma once

#include "native/planner/common/turn.h"

namespace mcpstack::planner {

// A question for the docs, in the user's own words.
struct DocsQuestion {
  std::string question;
  // What a follow-up refers to, such as the question before it.
  std::string context;
  // The route of the docs page that is open, if one is.
  std::string page;
  // The user has had the short answer, and wants the whole section.
  bool atLength = false;
};

// Searches the docs, fetches the article, and says the passage that answers, with a link to its section.
// Gives false, and says nothing, if the docs have no answer.
Step<bool> answerFromDocs(Turn& turn, const DocsQuestion& asked);

// Says how a page opens and what it covers. Gives false if there is no page at `route`.
Step<bool> summarizePage(Turn& turn, std::string_view route);

// Quotes and links one section, without its subsections. `link` is "slug#anchor", or the slug alone for the
// opening of a page.
Step<> quoteSection(Turn& turn, std::string_view link);

}  // namespace mcpstack::planner
