#pragma once

#include "native/operations/framework/operation.h"

namespace mcpstack::cli {

// One argument of an operation as the command line takes it. An object gives one for each member.
struct Field {
  enum class Kind { positional, value, list, toggle, longText, secret };

  Kind kind = Kind::value;
  std::string argument;
  // Empty unless the argument is an object.
  std::string member;
  // "base-url", or "credential-kind" for a member.
  std::string name;
  std::string help;
  JsonView schema;
  bool required = false;

  // What the user typed: the values, and for long text, the file to read it from.
  std::vector<std::string> values;
  std::optional<std::string> file;
};

std::vector<Field> fieldsOf(const operations::Operation& operation);
// Also reads the files that were named, and asks for the secrets that are needed.
Result<Json> collectArguments(const std::vector<Field>& fields);

// "-" is standard input.
Result<std::string> readTextFile(const std::string& path);

// "baseUrl" gives "base-url", and "errors24h" gives "errors-24h".
std::string kebabCase(std::string_view name);

}  // namespace mcpstack::cli
