#include "native/cli/eval/pattern.h"

#include <pthread.h>
#include <rapidjson/stream.h>

#include <format>
#include <functional>
#include <regex>

#include "shared/core/text.h"

namespace mcpstack::cli::eval {
namespace {

constexpr std::size_t maxPatternBytes = 2000;
constexpr std::size_t maxSearchedCharacters = 400'000;
// std::regex recurses for each character that a repetition takes. Only the stack that is used costs memory.
constexpr std::size_t stackBytesPerCharacter = 4096;
constexpr std::size_t charactersForOwnStack = 1000;

std::wstring widen(std::string_view text) {
  const std::string valid = repairUtf8(text);
  std::wstring wide;
  for (rapidjson::StringStream bytes(valid.c_str()); bytes.Tell() < valid.size();) {
    unsigned character = 0;
    rapidjson::UTF8<>::Decode(bytes, &character);
    wide += static_cast<wchar_t>(character);
  }
  return wide;
}

// The length of the "{2}" or "{2,5}" that the text starts with, or 0.
std::size_t countLength(std::string_view text) {
  const std::size_t end = text.find_first_not_of("0123456789,", 1);
  const bool isCount = text.starts_with('{') && end != std::string_view::npos && end > 1 && text[1] != ',';
  return isCount && text[end] == '}' ? end + 1 : 0;
}

// The standard's dialect has no flag s, and takes a brace only as part of a count.
std::string inStandardDialect(std::string_view source) {
  std::string rewritten;
  bool inClass = false;
  while (!source.empty()) {
    const char first = source.front();
    const std::size_t length =
        first == '\\' ? 2 : std::max<std::size_t>(1, inClass ? 0 : countLength(source));
    const std::string_view piece = source.substr(0, length);
    source.remove_prefix(piece.size());
    if (!inClass && (piece == "{" || piece == "}" || piece == "]")) rewritten += '\\';
    rewritten += !inClass && piece == "." ? "[\\s\\S]" : piece;
    if (first == '[' || first == ']') inClass = first == '[';
  }
  return rewritten;
}

bool runWithStack(std::size_t bytes, std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, bytes);
  const auto start = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t thread{};
  const bool started = pthread_create(&thread, &attributes, start, &work) == 0;
  pthread_attr_destroy(&attributes);
  if (started) pthread_join(thread, nullptr);
  return started;
}

}  // namespace

struct Pattern::Compiled {
  std::wregex expression;
};

Result<Pattern> Pattern::compile(std::string source) {
  if (source.size() > maxPatternBytes)
    return invalid(std::format("A pattern may have {} bytes.", maxPatternBytes));
  Pattern pattern;
  try {
    std::wregex expression(widen(inStandardDialect(source)), std::regex::icase);
    pattern.compiled_ = std::make_shared<Compiled>(std::move(expression));
  } catch (const std::regex_error& error) {
    const char* reason =
        source.contains("(?<") ? "Lookbehind and named groups are not supported" : error.what();
    return invalid(std::format("{} is not a usable regular expression. {}", quote(source), reason));
  }
  pattern.source_ = std::move(source);
  return pattern;
}

Result<bool> Pattern::isIn(std::string_view text) const {
  const std::wstring wide = widen(text);
  bool found = false;
  const auto search = [&] { found = std::regex_search(wide, compiled_->expression); };
  if (wide.size() < charactersForOwnStack) {
    search();
  } else if (wide.size() > maxSearchedCharacters ||
             !runWithStack(wide.size() * stackBytesPerCharacter, search)) {
    return fail(Code::too_large, std::format("{} characters are too many to search.", wide.size()));
  }
  return found;
}

}  // namespace mcpstack::cli::eval
