#pragma once

#include <memory>
#include <stdexcept>

#include "shared/core/codec.h"

struct sqlite3_stmt;

namespace mcpstack::store {

// The database could not do what was asked: it is full, locked, damaged or too new.
struct StoreError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Connection;

// One use of a prepared statement. Records and vectors are stored as JSON text, enums by name.
class Statement {
 public:
  Statement(Connection& connection, std::string_view sql);
  ~Statement();
  Statement(const Statement&) = delete;
  Statement& operator=(const Statement&) = delete;

  // Binds the next parameter.
  template <class T>
  void bind(const T& value) {
    if constexpr (isInstanceOf<T, std::optional>) {
      value ? bind(*value) : bindNull();
    } else if constexpr (std::convertible_to<T, std::string_view>) {
      bindText(value);
    } else if constexpr (NamedEnum<T>) {
      bindText(nameOf(value));
    } else if constexpr (std::same_as<T, Instant>) {
      bindInteger(value.time_since_epoch().count());
    } else if constexpr (std::integral<T>) {
      bindInteger(static_cast<std::int64_t>(value));
    } else if constexpr (std::floating_point<T>) {
      bindReal(value);
    } else {
      bindText(toJson(value).dump());
    }
  }

  // Advances to the next row, if there is one.
  bool step();

  // Reads the current row: a record from all columns in order, or a plain value from the first column.
  template <class Row>
  Row row() {
    Row row{};
    if constexpr (Record<Row>) {
      int column = 0;
      forEachField(row, [&](std::string_view, auto& member) { read(column++, member); });
    } else {
      read(0, row);
    }
    return row;
  }

  [[nodiscard]] int changedRows() const;
  [[nodiscard]] std::int64_t insertedId() const;

 private:
  template <class T>
  void read(int column, T& value) {
    if constexpr (isInstanceOf<T, std::optional>) {
      if (!isNull(column)) read(column, value.emplace(typename T::value_type{}));
    } else if constexpr (std::same_as<T, std::string>) {
      value = text(column);
    } else if constexpr (NamedEnum<T>) {
      value = enumFrom<T>(text(column)).value();
    } else if constexpr (std::same_as<T, Instant>) {
      value = Instant(std::chrono::milliseconds(integer(column)));
    } else if constexpr (std::integral<T>) {
      value = static_cast<T>(integer(column));
    } else if constexpr (std::floating_point<T>) {
      value = real(column);
    } else {
      readJson(Json::literal(text(column)), value);
    }
  }

  void bindNull();
  void bindText(std::string_view value);
  void bindInteger(std::int64_t value);
  void bindReal(double value);
  void checkBound(int status) const;
  [[nodiscard]] bool isNull(int column) const;
  [[nodiscard]] std::string_view text(int column) const;
  [[nodiscard]] std::int64_t integer(int column) const;
  [[nodiscard]] double real(int column) const;

  sqlite3_stmt* statement_;
  int bound_ = 0;
};

// Reads from one connection, which it keeps until the last copy is gone. Every failure throws StoreError.
class Sql {
 public:
  explicit Sql(std::shared_ptr<Connection> connection) : connection_(std::move(connection)) {}

  template <class Row, class... Arguments>
  [[nodiscard]] std::vector<Row> query(std::string_view sql, const Arguments&... arguments) const {
    Statement statement(*connection_, sql);
    (statement.bind(arguments), ...);
    std::vector<Row> rows;
    while (statement.step()) {
      rows.push_back(statement.row<Row>());
    }
    return rows;
  }

  template <class Row, class... Arguments>
  [[nodiscard]] std::optional<Row> first(std::string_view sql, const Arguments&... arguments) const {
    Statement statement(*connection_, sql);
    (statement.bind(arguments), ...);
    if (!statement.step()) return std::nullopt;
    return statement.row<Row>();
  }

  template <class... Arguments>
  [[nodiscard]] std::int64_t number(std::string_view sql, const Arguments&... arguments) const {
    return first<std::int64_t>(sql, arguments...).value_or(0);
  }

  // list and find put "SELECT <the record's fields> FROM " before `from`.
  template <Record Row, class... Arguments>
  [[nodiscard]] std::vector<Row> list(std::string_view from, const Arguments&... arguments) const {
    return query<Row>(selectSql(Row::fieldList, from), arguments...);
  }

  template <Record Row, class... Arguments>
  [[nodiscard]] std::optional<Row> find(std::string_view from, const Arguments&... arguments) const {
    return first<Row>(selectSql(Row::fieldList, from), arguments...);
  }

 protected:
  std::shared_ptr<Connection> connection_;

 private:
  static std::string selectSql(std::string_view fields, std::string_view from);
};

// Reads and writes inside Database::write.
class Transaction : public Sql {
 public:
  using Sql::Sql;

  // Runs a statement, and returns the number of rows that it changed.
  template <class... Arguments>
  int run(std::string_view sql, const Arguments&... arguments) {
    Statement statement(*connection_, sql);
    (statement.bind(arguments), ...);
    statement.step();
    return statement.changedRows();
  }

  // Inserts the record as a row, and returns the row's id.
  template <Record Row>
  std::int64_t insert(std::string_view table, const Row& row) {
    static const std::string columns = valuesSql(Row::fieldList);
    return store(table, columns, row);
  }

  // Inserts the row, or overwrites the one with the same key.
  template <Record Row>
  void save(std::string_view table, const Row& row) {
    static const std::string columns = valuesSql(Row::fieldList) + overwriteSql(Row::fieldList);
    store(table, columns, row);
  }

 private:
  template <Record Row>
  std::int64_t store(std::string_view table, std::string_view columns, const Row& row) {
    Statement statement(*connection_, std::string("INSERT INTO ").append(table).append(columns));
    forEachField(row, [&](std::string_view, const auto& member) { statement.bind(member); });
    statement.step();
    return statement.insertedId();
  }

  static std::string valuesSql(std::string_view fields);
  static std::string overwriteSql(std::string_view fields);
};

}  // namespace mcpstack::store
