#include "native/store/tables/gateways.h"

namespace mcpstack::store {

std::optional<Gateway> findGateway(const Sql& sql, std::string_view id) {
  return sql.find<Gateway>("gateways WHERE id = ?", id);
}

std::vector<Gateway> listGateways(const Sql& sql, std::string_view organizationId) {
  return sql.list<Gateway>("gateways WHERE organizationId = ? ORDER BY createdAt, id", organizationId);
}

void saveGateway(Transaction& transaction, const Gateway& gateway) {
  transaction.save("gateways", gateway);
}

void deleteGateway(Transaction& transaction, std::string_view id) {
  transaction.run("UPDATE servers SET gatewayId = NULL, version = version + 1 WHERE gatewayId = ?", id);
  transaction.run("DELETE FROM tokens WHERE subject IN (SELECT id FROM grants WHERE gatewayId = ?)", id);
  transaction.run("DELETE FROM gateways WHERE id = ?", id);
}

}  // namespace mcpstack::store
