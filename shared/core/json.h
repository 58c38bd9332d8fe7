#pragma once

#include <rapidjson/document.h>

#include <compare>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <ranges>
#include <string>
#include <string_view>

#include "shared/core/result.h"

namespace mcpstack {

// Values own their memory, so they can move between documents.
using RapidValue = rapidjson::GenericValue<rapidjson::UTF8<>, rapidjson::CrtAllocator>;

// Chooses how to write a number that JavaScript would round: as it is, or as a string.
enum class LongNumbers : std::uint8_t { plain, quoted };

// Reads a JSON value that someone else owns. Nothing here asserts: a missing or mistyped value reads
// as absent, so `view["a"]["b"].string()` is always safe. A parsed number is written with the digits that it
// came with.
//
// Some functions here have an overload that spares the caller from building a string_view. In WebAssembly
// that takes code at every call, and every page downloads it.
class JsonView {
 public:
  JsonView() = default;
  explicit JsonView(const RapidValue* value) : value_(value) {}

  [[nodiscard]] bool exists() const { return value_ != nullptr; }
  [[nodiscard]] bool isNull() const { return exists() && value_->IsNull(); }
  [[nodiscard]] bool isBool() const { return exists() && value_->IsBool(); }
  [[nodiscard]] bool isNumber() const { return exists() && (value_->IsNumber() || isLiteral()); }
  // As in JSON Schema, 2.0 is an integer too.
  [[nodiscard]] bool isInteger() const;
  [[nodiscard]] bool isString() const { return exists() && value_->IsString() && !isLiteral(); }
  [[nodiscard]] bool isArray() const { return exists() && value_->IsArray(); }
  [[nodiscard]] bool isObject() const { return exists() && value_->IsObject(); }

  [[nodiscard]] bool boolean(bool fallback = false) const { return isBool() ? value_->GetBool() : fallback; }
  [[nodiscard]] double number(double fallback = 0) const;
  [[nodiscard]] std::int64_t integer(std::int64_t fallback = 0) const;
  [[nodiscard]] std::string_view string(std::string_view fallback) const;
  [[nodiscard]] std::string_view string() const { return string(""); }
  [[nodiscard]] std::string copyString() const { return std::string(string()); }

  // Orders two numbers by their exact values.
  [[nodiscard]] std::partial_ordering compareNumber(JsonView other) const;
  // Returns true if a double, and so JavaScript, would lose some of this number's digits.
  [[nodiscard]] bool isLongNumber() const;

  // Counts the elements of an array or the members of an object. Any other value has size 0.
  [[nodiscard]] std::size_t size() const;
  JsonView operator[](std::string_view key) const;
  JsonView operator[](const char* key) const { return (*this)[std::string_view(key)]; }
  [[nodiscard]] JsonView at(std::size_t index) const;
  // Follows an RFC 6901 pointer such as "/components/schemas/Pet".
  [[nodiscard]] JsonView pointer(std::string_view path) const;

  [[nodiscard]] auto items() const {
    const RapidValue* first = isArray() ? value_->Begin() : nullptr;
    return std::ranges::subrange(first, isArray() ? value_->End() : nullptr) |
           std::views::transform([](const RapidValue& item) { return JsonView(&item); });
  }

  // Returns an object's members as pairs of key and value, in document order.
  [[nodiscard]] auto members() const {
    const RapidValue::Member* first = isObject() && size() > 0 ? &*value_->MemberBegin() : nullptr;
    return std::ranges::subrange(first, first ? first + size() : nullptr) |
           std::views::transform([](const RapidValue::Member& member) {
             return std::pair(JsonView(&member.name).string(), JsonView(&member.value));
           });
  }

  // Writes the value as compact JSON. An absent value is written as "null".
  [[nodiscard]] std::string dump() const;
  // Returns a string without its quotes, and any other value as JSON.
  [[nodiscard]] std::string asText() const { return isString() ? copyString() : dump(); }
  void appendTo(std::string& text, LongNumbers longNumbers = LongNumbers::plain) const;

  // The order of an object's members does not count.
  friend bool operator==(const JsonView& left, const JsonView& right);

 private:
  friend class Json;

  // A parsed number that is no 64-bit integer is stored as a string: this byte, which UTF-8 never has, then
  // the nearest double, and then the number as it was written.
  static constexpr char literalMark = '\xFF';
  static constexpr std::size_t literalPrefixBytes = 1 + sizeof(double);
  [[nodiscard]] bool isLiteral() const { return value_->IsString() && *value_->GetString() == literalMark; }
  struct Reader;
  struct Writer;

  const RapidValue* value_ = nullptr;
};

struct JsonMember;

// Owns a JSON value, which is null by default. Views into it last until it changes or moves.
class Json : public JsonView {
 public:
  static constexpr int defaultMaxDepth = 128;
  enum class Edit : std::uint8_t { add, remove, replace };

  Json() : JsonView(&storage_) {}
  Json(const Json& other) : Json(static_cast<const JsonView&>(other)) {}
  Json(Json&& other) noexcept : JsonView(&storage_), storage_(std::move(other.storage_)) {}
  Json& operator=(Json other) noexcept;
  ~Json();

  // Copies the value; an absent one becomes null.
  Json(const JsonView& view);
  // Bytes that are not UTF-8 become U+FFFD, so that the output is always valid JSON.
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  // NaN and the infinities become null.
  Json(double number);
  template <std::integral T>
  Json(T number) : JsonView(&storage_) {
    if constexpr (std::same_as<T, bool>) {
      storage_.SetBool(number);
    } else {
      storage_.SetInt64(static_cast<std::int64_t>(number));
    }
  }

  static Json object(std::initializer_list<JsonMember> members = {});
  static Json array(std::initializer_list<Json> items = {});
  // Refuses malformed text, invalid UTF-8 and deep nesting, naming the line and column.
  static Result<Json> parse(std::string_view text, int maxDepth = defaultMaxDepth);
  // Parses text that this program wrote itself. Malformed text becomes null.
  static Json literal(std::string_view text);

  // Adds or replaces a member, first making this an object if it is not one.
  Json& set(std::string_view key, Json value);
  Json& set(const char* key, Json value) { return set(std::string_view(key), std::move(value)); }
  // Adds a member without looking for an earlier one of that key.
  Json& add(std::string_view key, Json value);
  Json& add(const char* key, Json value) { return add(std::string_view(key), std::move(value)); }
  // Appends an element, first making this an array if it is not one.
  Json& push(Json value);
  // Removes a member and returns its value, or null if there was none.
  Json take(std::string_view key);
  // Changes the place that a pointer names, as RFC 6902 does. Returns false if there is no such place.
  bool edit(std::string_view path, Edit kind, Json value = {});

 private:
  RapidValue storage_;
};

struct JsonMember {
  std::string_view key;
  // The value is mutable so that it can be moved out of an initializer list.
  mutable Json value;
};

}  // namespace mcpstack
