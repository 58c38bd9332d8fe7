#pragma once

#include <gtest/gtest.h>

#include "native/models/catalog.h"
#include "native/operations/framework/registry.h"
#include "tests/support/temporary_folder.h"

namespace mcpstack::operations {

// The registry and the gateway on an empty database. The constructor does not call the clock, so the clock
// may read a member of a derived fixture.
class RegistryFixture : public testing::Test {
 protected:
  explicit RegistryFixture(Clock time) : clock(std::move(time)) {
    gateway.addBuiltIn(store::operationsServerId, registry);
    gateway.addBuiltIn(store::docsServerId, registry);
  }

  Clock clock;
  TemporaryFolder folder;
  store::Database database{folder.file("test.db")};
  gateway::Upstreams upstreams{net::AddressPolicy(),
                               SecretBox(SecretBox::newKey()),
                               "installation",
                               {"http://localhost", database, SecretBox(SecretBox::newKey()), clock}};
  gateway::RequestLogger logger{database};
  gateway::Gateway gateway{database, upstreams, logger, clock};
  models::Catalog catalog{database, SecretBox(SecretBox::newKey()), {}};
  Registry registry{{database, gateway, upstreams, logger, catalog, clock}};
};

}  // namespace mcpstack::operations
