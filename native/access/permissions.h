#pragma once

#include "native/store/tables/accounts.h"
#include "native/store/tables/relationships.h"

namespace mcpstack::access {

using store::ObjectType;

// The first five can be assigned; the rest only follow from them. permissions.cpp has the model.
NAMED_ENUM(Relation, owner, admin, developer, viewer, editor, can_build, can_view_billing, can_manage_members,
           can_publish_tools, can_read_conversations, can_set_app_auth)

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
  // An email, or the key's name. It goes into logs.
  std::string label = "anonymous";
  std::string name;
  std::vector<store::Relationship> relationships;

  [[nodiscard]] bool has(Relation relation, const Object& object) const;
  // An object that the principal cannot even see is not_found.
  [[nodiscard]] Result<> require(Relation relation, const Object& object) const;

  [[nodiscard]] std::optional<store::Role> roleIn(std::string_view organizationId) const;
  // The first that it joined, or "".
  [[nodiscard]] std::string defaultOrganization() const;
};

Error notFound(ObjectType type, std::string_view id);

// Looks up which organization a resource is in.
Result<Object> findObject(const store::Sql& sql, ObjectType type, const std::string& id,
                          const std::string& callersOrganization);

template <class Resource>
Object objectOf(ObjectType type, const Resource& resource, const std::string& callersOrganization) {
  const std::optional<std::string> owner = resource.organizationId;
  return {type, resource.id, owner.value_or(callersOrganization), !owner};
}

void assign(store::Transaction& transaction, const std::string& subject, Relation relation,
            const Object& object, Instant now);
Relation relationOf(store::Role role);

}  // namespace mcpstack::access
