#include "native/openapi/call/charset.h"

#include <iconv.h>

#include <format>

#include "native/openapi/syntax.h"

namespace mcpstack::openapi {
namespace {

// Returns the value after `key` in lower case, such as "utf-16" from `charset="UTF-16"`, or "".
std::string labelAfter(std::string_view text, std::string_view key) {
  const std::string lower = lowercase(text);
  const std::size_t found = lower.find(key);
  if (found == std::string::npos) return "";
  const std::size_t start = std::min(lower.find_first_not_of("\"' ", found + key.size()), lower.size());
  return lower.substr(start, lower.find_first_of("\"'; ,?/", start) - start);
}

std::string declaredCharset(const net::Response& response) {
  const std::string_view contentType = headerValue(response.headers, "Content-Type");
  const std::string type = mediaType(contentType);
  if (!isTextMedia(type) && !isJsonMedia(type)) return "";
  std::string charset = labelAfter(contentType, "charset=");
  if (!charset.empty() || !response.body.starts_with("<?xml ")) return charset;
  return labelAfter(std::string_view(response.body).substr(0, response.body.find('>')), "encoding=");
}

// As in the WHATWG Encoding Standard, these labels mean the larger sets that servers really use.
std::string encodingLabelled(const std::string& label) {
  if (isOneOf(label, {"iso-8859-1", "latin1"})) return "windows-1252";
  if (isOneOf(label, {"shift_jis", "windows-31j"})) return "cp932";
  if (isOneOf(label, {"gb2312", "gbk"})) return "gb18030";
  if (isOneOf(label, {"euc-kr", "ks_c_5601-1987"})) return "cp949";
  return label;
}

// Returns nothing if the encoding is unknown, or the bytes are not valid in it.
std::optional<std::string> toUtf8(std::string& bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text(4 * bytes.size(), '\0');
  char* input = bytes.data();
  char* output = text.data();
  std::size_t inputLeft = bytes.size();
  std::size_t outputLeft = text.size();
  iconv(converter, &input, &inputLeft, &output, &outputLeft);
  // Some encodings hold back a letter, in case an accent follows.
  iconv(converter, nullptr, nullptr, &output, &outputLeft);
  iconv_close(converter);
  if (inputLeft > 0) return std::nullopt;
  text.resize(text.size() - outputLeft);
  return text;
}

}  // namespace

Attempt<> decodeBody(net::Response& response) {
  const std::string charset = declaredCharset(response);
  if (response.body.empty() || isOneOf(charset, {"", "utf-8", "utf8", "us-ascii", "ascii"})) return {};
  std::optional<std::string> text = toUtf8(response.body, encodingLabelled(charset));
  if (!text) {
    return upstreamFailure(Stage::upstream,
                           std::format("The API answered {} with text that cannot be read as {}.",
                                       response.status, quote(charset)),
                           response.status);
  }
  response.body = *std::move(text);
  return {};
}

}  // namespace mcpstack::openapi
