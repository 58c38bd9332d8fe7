#pragma once

#include "native/store/tables/accounts.h"
#include "native/store/tables/relationships.h"

namespace mcpstack::access {

using store::ObjectType;

// The relations up to `editor` can be assigned. The `can_` ones are derived from them by the model in
// permissions.cpp.
NAMED_ENUM(Relation, owner, admin, developer, viewer, editor, can_build, can_view_billing, can_manage_members,
           can_publish_tools, can_read_conversations, can_set_app_auth)

// Something that a principal can have a relation to.
struct Object {
  ObjectType type = ObjectType::organization;
  std::string id;
  // A built-in server or agent counts as being in the caller's organization.
  std::string organizationId;
  bool builtIn = false;

  static Object installation() { return {ObjectType::installation, "main"}; }
  static Object organization(const std::string& id) { return {ObjectType::organization, id, id}; }
};

// A user or an API key, with its relationships as they were when it was loaded. The default is nobody.
struct Principal {
  std::string id;
  // Logs name the principal by this: a user's email, or an API key's name.
  std::string label = "anonymous";
  std::string name;
  std::vector<store::Relationship> relationships;

  [[nodiscard]] bool has(Relation relation, const Object& object) const;
  // Fails unless the principal has the relation. The error is not_found if it may not even see the object.
  [[nodiscard]] Result<> require(Relation relation, const Object& object) const;

  [[nodiscard]] std::optional<store::Role> roleIn(std::string_view organizationId) const;
  // Returns the id of the organization that the principal joined first, or "" if it is in none.
  [[nodiscard]] std::string defaultOrganization() const;
};

Error notFound(ObjectType type, std::string_view id);

// Loads a resource to learn which organization it is in. Fails if the resource does not exist.
Result<Object> findObject(const store::Sql& sql, ObjectType type, const std::string& id,
                          const std::string& callersOrganization);

// Returns the object that stands for a stored server, agent or Gateway.
template <class Resource>
Object objectOf(ObjectType type, const Resource& resource, const std::string& callersOrganization) {
  const std::optional<std::string> owner = resource.organizationId;
  return {type, resource.id, owner.value_or(callersOrganization), !owner};
}

// Gives the subject this relation to the object, in place of any that it had.
void assign(store::Transaction& transaction, const std::string& subject, Relation relation,
            const Object& object, Instant now);
Relation relationOf(store::Role role);

}  // namespace mcpstack::access
