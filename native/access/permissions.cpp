#include "native/access/permissions.h"

#include <format>

#include "native/store/tables/agents.h"
#include "native/store/tables/gateways.h"
#include "native/store/tables/servers.h"
#include "shared/core/text.h"

namespace mcpstack::access {
namespace {

// A principal has `relation` to an object of `type` if it was assigned, or if either source holds.
struct Rule {
  ObjectType type;
  Relation relation;
  std::optional<Relation> fromSameObject;
  std::optional<Relation> fromOrganization;
  // Completes "You do not have permission to …".
  std::string_view action;
};

using enum Relation;
using enum ObjectType;

constexpr std::array model{
    Rule{installation, admin, {}, {}, "manage this installation"},

    Rule{organization, owner, {}, {}, "do what only an owner may"},
    Rule{organization, admin, owner, {}, "manage this organization"},
    Rule{organization, developer, admin},
    Rule{organization, viewer, developer},
    Rule{organization, can_build, developer, {}, "create servers, agents or Gateways"},
    Rule{organization, can_view_billing, developer, {}, "see billing"},
    Rule{organization, can_manage_members, admin, {}, "manage members and API keys"},
    Rule{organization, can_publish_tools, admin, {}, "make a tool public"},

    Rule{server, editor, {}, developer, "change this server or call its write tools"},
    Rule{server, admin, {}, developer, "delete this server"},
    Rule{server, viewer, editor, viewer},

    Rule{agent, editor, {}, developer, "change this agent"},
    Rule{agent, admin, {}, developer, "delete this agent"},
    Rule{agent, viewer, editor, viewer},
    Rule{agent, can_read_conversations, editor, {}, "read this agent's conversations"},
    Rule{agent, can_set_app_auth, {}, developer, "change this agent's app auth"},

    Rule{gateway, editor, {}, developer, "change this Gateway"},
    Rule{gateway, admin, {}, developer, "delete this Gateway"},
    Rule{gateway, viewer, editor, viewer},
};

const Rule* findRule(ObjectType type, Relation relation) {
  const auto* rule = std::ranges::find_if(
      model, [&](const Rule& candidate) { return candidate.type == type && candidate.relation == relation; });
  return rule == model.end() ? nullptr : rule;
}

}  // namespace

bool Principal::has(Relation relation, const Object& object) const {
  const Rule* rule = findRule(object.type, relation);
  if (!rule || (object.builtIn && relation != viewer)) return false;

  const bool assigned = std::ranges::any_of(relationships, [&](const store::Relationship& known) {
    return known.objectType == object.type && known.objectId == object.id &&
           known.relation == nameOf(relation);
  });
  if (assigned) return true;
  if (rule->fromSameObject && has(*rule->fromSameObject, object)) return true;
  return rule->fromOrganization && has(*rule->fromOrganization, Object::organization(object.organizationId));
}

Result<> Principal::require(Relation relation, const Object& object) const {
  if (has(relation, object)) return {};
  if (object.type != installation && !has(viewer, object)) {
    return std::unexpected(notFound(object.type, object.id));
  }
  if (object.builtIn) {
    return fail(
        Code::permission_denied,
        std::format("This {} is built in, and nobody has permission to change it.", nameOf(object.type)));
  }
  std::string message =
      std::format("You do not have permission to {}.", findRule(object.type, relation)->action);
  if (const auto role = roleIn(object.organizationId)) {
    message += std::format(" Your role is {}.", nameOf(*role));
  }
  return fail(Code::permission_denied, message);
}

std::optional<store::Role> Principal::roleIn(std::string_view organizationId) const {
  const auto membership = std::ranges::find(relationships, organizationId, &store::Relationship::objectId);
  if (membership == relationships.end() || membership->objectType != organization) return std::nullopt;
  return enumFrom<store::Role>(membership->relation);
}

std::string Principal::defaultOrganization() const {
  const auto first = std::ranges::find(relationships, organization, &store::Relationship::objectType);
  return first == relationships.end() ? "" : first->objectId;
}

Error notFound(ObjectType type, std::string_view id) {
  if (type == organization && id.empty()) {
    return {Code::not_found, "You are not a member of any organization."};
  }
  return {Code::not_found, std::format("No {} has the id {}.", nameOf(type), quote(id))};
}

Result<Object> findObject(const store::Sql& sql, ObjectType type, const std::string& id,
                          const std::string& callersOrganization) {
  const auto from = [&](const auto& resource) -> Result<Object> {
    if (!resource) return std::unexpected(notFound(type, id));
    return objectOf(type, *resource, callersOrganization);
  };
  switch (type) {
    case server:
      return from(store::findServer(sql, id));
    case agent:
      return from(store::findAgent(sql, id));
    case gateway:
      return from(store::findGateway(sql, id));
    case organization:
      return Object::organization(id);
    default:
      return Object::installation();
  }
}

void assign(store::Transaction& transaction, const std::string& subject, Relation relation,
            const Object& object, Instant now) {
  store::Relationship relationship{subject, std::string(nameOf(relation)), object.type, object.id, {}, now};
  if (object.type != installation) relationship.organizationId = object.organizationId;
  store::saveRelationship(transaction, relationship);
}

Relation relationOf(store::Role role) {
  return enumFrom<Relation>(nameOf(role)).value();
}

}  // namespace mcpstack::access
