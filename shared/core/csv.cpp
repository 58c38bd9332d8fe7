#include "shared/core/csv.h"

#include <span>

namespace mcpstack {
namespace {

// Spreadsheets in some languages take the full-width signs too.
constexpr std::string_view formulaSigns[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠", "\t", "\r", "\n"};
// A spreadsheet may trim these characters, and so uncover a formula behind them.
constexpr std::string_view blanks[] = {" ", "\v", "\f", "\u00a0", "\u3000", "\ufeff"};

// Returns the length of the first of `prefixes` that the text starts with, or 0.
std::size_t lengthOfPrefix(std::string_view text, std::span<const std::string_view> prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (text.starts_with(prefix)) return prefix.size();
  }
  return 0;
}

bool looksLikeFormula(std::string_view text) {
  while (const std::size_t length = lengthOfPrefix(text, blanks)) {
    text.remove_prefix(length);
  }
  return lengthOfPrefix(text, formulaSigns) > 0;
}

void appendQuoted(std::string& row, std::string_view text) {
  row += '"';
  // The apostrophe keeps a spreadsheet from running the cell.
  if (looksLikeFormula(text)) row += '\'';
  for (const char character : text) {
    if (character == '"') row += '"';
    row += character;
  }
  row += '"';
}

}  // namespace

std::string csvRow(JsonView cells) {
  std::string row;
  for (const JsonView cell : cells.items()) {
    if (!row.empty()) row += ',';
    if (cell.isNumber()) {
      cell.appendTo(row);
    } else {
      appendQuoted(row, cell.string());
    }
  }
  row += "\r\n";
  return row;
}

}  // namespace mcpstack
