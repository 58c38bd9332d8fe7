# shellcheck shell=bash
# Installs the benchmark's peers under build/, where neither the project's own install nor its linters see them.

# Newer than the toolchain's, because the peers stream several times faster on it.
PEERS_NODE_VERSION=26.10
PEERS_NODE=$CACHE/node-$PEERS_NODE_VERSION/bin/node

install_peers() {
  local installer
  if [[ ! -x $PEERS_NODE ]]; then
    step "Installing Node $PEERS_NODE_VERSION for the peers"
    installer=$(find_installer) || exit 1
    "$installer" create --yes --prefix "${PEERS_NODE%/bin/node}" --override-channels --channel conda-forge \
      "nodejs=$PEERS_NODE_VERSION"
  fi
  mkdir -p build/peers
  cp tests/bench/peers/* build/peers
  if outdated build/peers/node_modules/.package-lock.json tests/bench/peers/package.json; then
    step "Installing the peers"
    npm install --prefix build/peers --ignore-scripts --no-audit --no-fund
  fi
}
