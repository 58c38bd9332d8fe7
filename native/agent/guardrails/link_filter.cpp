#include "native/agent/guardrails/link_filter.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <format>
#include <utility>

#include "shared/core/text.h"

namespace mcpstack::agent {
namespace {

constexpr std::size_t missing = std::string_view::npos;
constexpr std::array<std::string_view, 3> addressStarts{"http://", "https://", "www."};
constexpr std::string_view addressEnds = " \t<>`[]|\\";
// These characters can begin markup or an address.
constexpr std::string_view specialCharacters = "`[]<~\\:hHwW";

// Returns the repetitions of the first character with which the text starts.
std::string_view leadingRun(std::string_view text) {
  return text.substr(0, text.find_first_not_of(text.substr(0, 1)));
}

std::size_t indentOf(std::string_view line) {
  return std::min(line.find_first_not_of(" \t"), line.size());
}

// Measures the indentation, including a list item's bullet or number, or text that may still become one.
std::size_t marginOf(std::string_view line) {
  constexpr std::size_t longestMarker = 3;
  const std::size_t indent = indentOf(line);
  const std::size_t end = std::min(line.find_first_not_of("-*0123456789.", indent), line.size());
  const std::string_view rest = line.substr(end);
  const bool isMarker = end - indent <= longestMarker && (rest.empty() || rest.starts_with(' '));
  return isMarker ? end + indentOf(rest) : indent;
}

bool startsAddress(std::string_view text) {
  return std::ranges::any_of(addressStarts, [&](std::string_view start) {
    return equalsIgnoringCase(text.substr(0, start.size()), start);
  });
}

bool mayStartAddress(std::string_view text) {
  return std::ranges::any_of(addressStarts, [&](std::string_view start) {
    return equalsIgnoringCase(text, start.substr(0, text.size()));
  });
}

std::string escapeEach(std::string_view marks) {
  std::string escaped;
  for (const char mark : marks) {
    escaped.append({'\\', mark});
  }
  return escaped;
}

}  // namespace

std::string LinkFilter::operator()(std::string_view delta, bool ended) {
  // A client would take a carriage return for the end of a line.
  std::ranges::remove_copy(delta, std::back_inserter(pending_), '\r');
  if (!ended && !delta.contains('\n') && pending_.size() < nextReadSize_) return "";
  std::string output;
  std::size_t at = 0;
  std::size_t newline = pending_.find('\n');
  while (at < pending_.size()) {
    if (at == newline) {
      output += lastOutput_ = '\n';
      newline = pending_.find('\n', ++at);
      atLineStart_ = true;
      continue;
    }
    const auto piece =
        read({std::string_view(pending_).substr(at, newline - at), ended || newline != missing});
    if (!piece) break;
    output += piece->output;
    if (!output.empty()) lastOutput_ = output.back();
    at += piece->length - piece->readAgain.size();
    pending_.replace(at, piece->readAgain.size(), piece->readAgain);
    atLineStart_ = false;
  }
  pending_.erase(0, at);
  // To read a long unfinished line again for each delta would take quadratic time.
  nextReadSize_ = pending_.size() + (pending_.size() / 32);
  return output;
}

std::optional<LinkFilter::Piece> LinkFilter::read(Line line) {
  if (atLineStart_) {
    const std::string_view start = trim(line.text.substr(marginOf(line.text)));
    if (!fence_.empty() || start.starts_with("```") || start.starts_with("~~~")) return readFenced(line);
    const bool mayOpenFence =
        std::string_view("```").starts_with(start) || std::string_view("~~~").starts_with(start);
    if (mayOpenFence && !line.whole) return std::nullopt;
  }
  return readProse(line);
}

// Moves a code fence to the margin. Only there does every parser read it as a fence, whatever came before.
std::optional<LinkFilter::Piece> LinkFilter::readFenced(Line line) {
  if (!line.whole) return std::nullopt;
  const std::size_t indent = fence_.empty() ? marginOf(line.text) : indentOf(line.text);
  const std::string_view text = trim(line.text.substr(indent));
  const std::string_view marks = leadingRun(text);

  if (fence_.empty()) {
    const std::string_view language = text.substr(marks.size());
    // A second run of backticks makes this inline code and not a fence.
    if (marks.starts_with('`') && language.contains('`')) return readProse(line);
    fence_ = marks;
    fenceIndent_ = indent;
    return Piece{line.text.size(), std::format("{}{}", marks, isPlainName(language) ? language : "")};
  }
  if (marks.starts_with(fence_) && text.find_first_not_of("`~") == missing) {
    return Piece{line.text.size(), std::exchange(fence_, "")};
  }
  return Piece{line.text.size(), std::string(line.text.substr(std::min(indent, fenceIndent_)))};
}

std::optional<LinkFilter::Piece> LinkFilter::readProse(Line line) const {
  const std::string_view text = line.text;
  if (text.size() == 1 && !line.whole && (text == "]" || text == "\\")) return std::nullopt;
  switch (text.front()) {
    case '`':
      return readCode(line);
    case '[':
      return readLink(line);
    case '<':
      return readAngle(line);
    case ']':
      // A bracket here could end or define a link that readLink did not allow.
      if (text.starts_with("](") || text.starts_with("]:")) return Piece{2, std::format("]\\{}", text[1])};
      return Piece{1, "]"};
    case ':':
      // Clients make links of other schemes too.
      if (text.starts_with("://")) return Piece{1, "\\:"};
      if (!line.whole && std::string_view("://").starts_with(text)) return std::nullopt;
      return Piece{1, ":"};
    case '~': {
      const std::string_view run = leadingRun(text);
      if (run == text && !line.whole) return std::nullopt;
      return Piece{run.size(), run.size() < 3 ? std::string(run) : escapeEach(run)};
    }
    case '\\': {
      const bool escapes = text.size() > 1 && std::ispunct(static_cast<unsigned char>(text[1])) != 0;
      return escapes ? Piece{2, std::string(text.substr(0, 2))} : Piece{1, "\\"};
    }
    default:
      if (startsAddress(text)) return readAddress(line);
      if (!line.whole && mayStartAddress(text)) return std::nullopt;
      const std::string_view plain = text.substr(0, text.find_first_of(specialCharacters, 1));
      return Piece{plain.size(), std::string(plain)};
  }
}

// A code span stays code only if it is on one line and has no backtick inside.
std::optional<LinkFilter::Piece> LinkFilter::readCode(Line line) const {
  const std::string_view opening = leadingRun(line.text);
  const std::size_t close = std::min(line.text.find('`', opening.size()), line.text.size());
  const std::string_view closing = leadingRun(line.text.substr(close));
  const std::size_t end = close + closing.size();
  if (end == line.text.size() && !line.whole) return std::nullopt;
  if (closing != opening) return Piece{opening.size(), escapeEach(opening)};
  return Piece{end, asCode(line.text.substr(opening.size(), close - opening.size()))};
}

std::optional<LinkFilter::Piece> LinkFilter::readLink(Line line) const {
  const std::string_view text = line.text;
  const std::size_t close = std::min(text.find_first_of("[]", 1), text.size());
  constexpr std::size_t longestTarget = 4096;
  const std::string_view tail = text.substr(close);
  const std::size_t end =
      tail.starts_with("](") ? text.substr(0, close + longestTarget).find(')', close) : missing;
  if (end == missing) {
    const bool mayBeLink =
        tail.size() < longestTarget && std::string_view("](").starts_with(tail.substr(0, 2));
    return mayBeLink && !line.whole ? std::nullopt : std::optional(Piece{1, "["});
  }

  const std::string_view label = text.substr(1, close - 1);
  const std::string_view inside = trim(text.substr(close + 2, end - close - 2));
  const std::string_view target = inside.substr(0, inside.find(" \""));
  if (!keeps(target)) return unwrap(end + 1, refusedLinkText(label, target));

  LinkFilter labelFilter([](std::string_view) { return false; });
  labelFilter.atLineStart_ = false;
  return endLink(line, {end + 1, std::format("[{}]({})", labelFilter(label, true), target)});
}

// An address loses its angle brackets. Any other "<" is escaped, since it could start HTML or another kind of
// link.
std::optional<LinkFilter::Piece> LinkFilter::readAngle(Line line) const {
  const std::string_view rest = line.text.substr(1);
  const std::size_t end = rest.find_first_of(addressEnds);
  if (end == missing && !line.whole) return std::nullopt;
  if (end != missing && rest[end] == '>' && startsAddress(rest)) return unwrap(end + 2, rest.substr(0, end));
  return Piece{1, rest.starts_with(' ') ? "<" : "\\<"};
}

std::optional<LinkFilter::Piece> LinkFilter::readAddress(Line line) const {
  const std::size_t end = line.text.find_first_of(addressEnds);
  if (end == missing && !line.whole) return std::nullopt;
  std::string_view address = line.text.substr(0, end);
  address = address.substr(0, address.find_last_not_of(closingPunctuation) + 1);
  if (keeps(address)) return endLink(line, {address.size(), std::string(address)});
  return Piece{address.size(), asCode(address)};
}

// Clients extend a bare address to the next space, so a space is added if anything but punctuation follows
// the link.
std::optional<LinkFilter::Piece> LinkFilter::endLink(Line line, Piece link) {
  const std::size_t next = line.text.find_first_not_of(closingPunctuation, link.length);
  if (next == missing && !line.whole) return std::nullopt;
  if (next != missing && line.text[next] != ' ') link.output += ' ';
  return link;
}

bool LinkFilter::keeps(std::string_view target) const {
  if (target.find_first_of(addressEnds) != missing) return false;
  // A client that fails to parse the link would turn an address inside its target into a link of its own.
  const bool hidesAddress = target.contains("://") || lowercase(target).contains("www.");
  return (startsAddress(target) || !hidesAddress) && allows_(target);
}

std::string LinkFilter::refusedLinkText(std::string_view label, std::string_view target) const {
  const bool leadsOutside = startsAddress(target) || target.contains(':');
  const bool isShown = refused_ == Refused::shown && leadsOutside && target != label &&
                       target.find_first_of(addressEnds) == missing;
  return isShown ? std::format("{} `{}`", label, target) : std::string(label);
}

std::string LinkFilter::asCode(std::string_view text) const {
  // A backtick or a backslash just before the opening backtick would cancel it.
  std::string code = lastOutput_ == '`' || lastOutput_ == '\\' ? " " : "";
  // A table is cut into cells before its code is read, so a bar stays outside.
  while (true) {
    const std::size_t bar = text.find('|');
    std::string_view part = text.substr(0, bar);
    const bool isEscaped = bar != missing && part.ends_with('\\');
    if (isEscaped) part.remove_suffix(1);
    if (!part.empty()) code += std::format("`{1}{0}{1}`", part, part.ends_with('\\') ? " " : "");
    if (bar == missing) return code;
    code += isEscaped ? "\\|" : "|";
    text.remove_prefix(bar + 1);
  }
}

// Replaces markup with its inner text, adding a space so that the text cannot join what precedes it into a
// link.
LinkFilter::Piece LinkFilter::unwrap(std::size_t length, std::string_view inside) const {
  const bool standsApart = std::string_view("\n (*\"").contains(lastOutput_);
  return {length, standsApart ? "" : " ", std::string(inside)};
}

}  // namespace mcpstack::agent
