#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mcpstack::planner {

// A `document` is a pasted OpenAPI spec, and a `value` is free text that is meant for a field.
enum class Shape : std::uint8_t { word, number, mark, quoted, url, path, document, value };

// A word, a number, a mark or the like.
struct Piece {
  Shape shape = Shape::word;
  // The piece exactly as typed, without any quotation marks.
  std::string text;
  // The piece in lower case, without punctuation or a possessive ending.
  std::string word;
  // The piece's byte offsets in the message.
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] bool isMark(std::string_view marks) const {
    return shape == Shape::mark && marks.contains(text);
  }
};

inline constexpr std::size_t maxPieces = 2000;

// Splits a message into at most maxPieces pieces. Of the marks, it keeps punctuation and a ">" that starts a
// line.
std::vector<Piece> scan(std::string_view message);

}  // namespace mcpstack::planner
