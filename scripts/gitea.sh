#!/usr/bin/env bash
# Prints the path of the Gitea that the tests import as a real application, and first installs it if need be.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/toolchain.sh

version=1.25.5
prefix=$CACHE/gitea-$version
if [[ $EUID -eq 0 ]]; then
  # Gitea refuses to run as root, so root's tests start it as nobody, who cannot read root's cache.
  prefix=/var/cache/mcpstack/gitea-$version
  umask 022
fi

if [[ ! -f $prefix/.complete ]]; then
  installer=$(find_installer)
  step "Installing Gitea $version into $prefix (once, about 400 MB)"
  rm -rf "$prefix"
  "$installer" create --yes --prefix "$prefix" --override-channels --channel conda-forge "gitea=$version" >&2 ||
    fail "$installer could not install Gitea"
  touch "$prefix/.complete"
fi
echo "$prefix/bin/gitea"
