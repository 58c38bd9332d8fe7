#include "native/gateway/arguments/argument_names.h"

#include <algorithm>
#include <array>

#include "native/base/crypto.h"
#include "native/tools/argument_name.h"
#include "shared/core/text.h"

namespace mcpstack::gateway {
namespace {

// Comparison signs are spelt out, because they often tell two filters apart, as in "date<" and "date>".
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> operatorWords{
    {{"<=", " lte "}, {">=", " gte "}, {"<", " lt "}, {">", " gt "}, {"!", " not "}}};

// Replaces the accented letters from U+00C0 to U+00FF, whose first byte in UTF-8 is 0xC3.
std::string withoutAccents(std::string_view text) {
  constexpr std::string_view letters = "AAAAAAACEEEEIIIIDNOOOOO OUUUUYTsaaaaaaaceeeeiiiidnooooo ouuuuyty";
  std::string plain;
  for (const char byte : replaceAll(text, "ß", "ss")) {
    if (plain.ends_with('\xC3')) {
      plain.back() = letters[static_cast<unsigned char>(byte) % letters.size()];
    } else {
      plain += byte;
    }
  }
  return plain;
}

// The portable spelling of a name, before any digest is added.
struct Stem {
  std::string text;
  // This is false if part of the name could not be spelt, or if the spelling is too long.
  bool isWhole = true;
};

// Each run of characters that a portable name cannot have becomes one underscore.
Stem stemOf(std::string_view name) {
  std::string spelt = withoutAccents(name);
  for (const auto& [symbol, word] : operatorWords) {
    spelt = replaceAll(spelt, symbol, word);
  }

  Stem stem;
  bool skipped = false;
  for (const char character : spelt) {
    if (!isPortableArgumentName({&character, 1})) {
      skipped = true;
      if (static_cast<unsigned char>(character) >= 0x80) stem.isWhole = false;
      continue;
    }
    if (skipped && !stem.text.empty() && !stem.text.ends_with('_')) stem.text += '_';
    stem.text += character;
    skipped = false;
  }
  if (!isPortableArgumentName(stem.text)) stem.isWhole = false;
  return stem;
}

std::string withDigestOf(std::string_view stem, std::string_view identity) {
  constexpr std::size_t digits = 8;
  const std::string_view start = stem.empty() ? "arg" : stem.substr(0, maxArgumentNameLength - digits - 1);
  return std::string(start).append("_").append(digest(identity), 0, digits);
}

}  // namespace

Aliases chooseAliases(const std::set<std::string_view>& names) {
  if (std::ranges::all_of(names, isPortableArgumentName)) return {};

  std::map<std::string, int> claims;
  for (const std::string_view name : names) {
    ++claims[isPortableArgumentName(name) ? std::string(name) : stemOf(name).text];
  }

  Aliases aliases;
  for (const std::string_view name : names) {
    if (isPortableArgumentName(name)) continue;
    const Stem stem = stemOf(name);
    std::string alias = stem.text;
    if (!stem.isWhole || claims[alias] > 1) {
      alias = withDigestOf(stem.text, name);
      while (!claims.try_emplace(alias).second) {
        alias = withDigestOf(stem.text, alias);
      }
    }
    aliases.emplace(name, std::move(alias));
  }
  return aliases;
}

}  // namespace mcpstack::gateway
