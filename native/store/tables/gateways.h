#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::store {

struct Gateway {
  std::string id;
  std::string organizationId;
  std::string name;
  std::string description;
  Instant createdAt;
  JSON_FIELDS(id, organizationId, name, description, createdAt)
};

std::optional<Gateway> findGateway(const Sql& sql, std::string_view id);
std::vector<Gateway> listGateways(const Sql& sql, std::string_view organizationId);
void saveGateway(Transaction& transaction, const Gateway& gateway);
// Also detaches the Gateway's servers and deletes its grants.
void deleteGateway(Transaction& transaction, std::string_view id);

}  // namespace mcpstack::store
