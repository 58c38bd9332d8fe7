#include "native/store/tables/relationships.h"

namespace mcpstack::store {

std::vector<Relationship> relationshipsOf(const Sql& sql, std::string_view subject) {
  // The sort is in C++ because this runs on every request, and SQLite's sorter is slow to set up.
  auto relationships = sql.list<Relationship>("relationships WHERE subject = ?", subject);
  std::ranges::stable_sort(relationships, {}, &Relationship::createdAt);
  return relationships;
}

std::vector<Relationship> relationshipsIn(const Sql& sql, std::string_view organizationId) {
  return sql.list<Relationship>("relationships WHERE organizationId = ? ORDER BY createdAt", organizationId);
}

void saveRelationship(Transaction& transaction, const Relationship& relationship) {
  if (transaction.run("UPDATE relationships SET relation = ? WHERE subject = ? AND objectId = ?",
                      relationship.relation, relationship.subject, relationship.objectId) == 0) {
    transaction.insert("relationships", relationship);
  }
}

void deleteRelationship(Transaction& transaction, std::string_view subject, std::string_view objectId) {
  transaction.run("DELETE FROM relationships WHERE subject = ? AND objectId = ?", subject, objectId);
}

void deleteRelationshipsIn(Transaction& transaction, std::string_view subject,
                           std::string_view organizationId) {
  transaction.run("DELETE FROM relationships WHERE subject = ? AND organizationId = ?", subject,
                  organizationId);
}

void deleteRelationshipsTo(Transaction& transaction, std::string_view objectId) {
  transaction.run("DELETE FROM relationships WHERE objectId = ?", objectId);
}

}  // namespace mcpstack::store
