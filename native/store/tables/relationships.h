#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::store {

NAMED_ENUM(ObjectType, installation, organization, server, agent, gateway)

// "This user or API key has this relation to this object." A subject has at most one to each object.
struct Relationship {
  std::string subject;
  std::string relation;
  ObjectType objectType = ObjectType::organization;
  std::string objectId;
  // The organization that the object is, or is in.
  std::optional<std::string> organizationId;
  Instant createdAt;
  JSON_FIELDS(subject, relation, objectType, objectId, organizationId, createdAt)
};

// Oldest first.
std::vector<Relationship> relationshipsOf(const Sql& sql, std::string_view subject);
std::vector<Relationship> relationshipsIn(const Sql& sql, std::string_view organizationId);
void saveRelationship(Transaction& transaction, const Relationship& relationship);
void deleteRelationship(Transaction& transaction, std::string_view subject, std::string_view objectId);
void deleteRelationshipsIn(Transaction& transaction, std::string_view subject,
                           std::string_view organizationId);
void deleteRelationshipsTo(Transaction& transaction, std::string_view objectId);

}  // namespace mcpstack::store
