#pragma once

#include <optional>

#include "native/planner/app/ability.h"
#include "native/planner/app/word.h"

namespace mcpstack::planner::app {

// One thing that is asked for.
struct Clause {
  enum class Mood : std::uint8_t { command, question, statement, negated };

  Mood mood = Mood::statement;
  // A command's start with its verb.
  Words words;
  // What followed "saying" or a colon. It is never read as an instruction.
  std::optional<std::string> dictated;
  // Another part of the message makes this one conditional, or takes it back.
  bool inDoubt = false;
  // "…, but don't save it"
  bool draftOnly = false;
  // The tools that it is weighed against.
  Abilities candidates;

  [[nodiscard]] bool has(std::string_view any) const;
};

using Clauses = std::vector<Clause>;

// Of one message's requests together, not counting dictated text.
inline constexpr std::size_t mostRequestWords = 100;

// Nothing if the message asks for too much. A negated clause is given only when the message has no other.
// `abilities` tell which words are verbs.
std::optional<Clauses> readClauses(Words words, const Abilities& abilities);

}  // namespace mcpstack::planner::app
