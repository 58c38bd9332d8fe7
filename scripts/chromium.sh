# shellcheck shell=bash
# Makes sure that the browser tests have a Chromium, and exports its path as CHROMIUM.

chromium_on_path() { type -P chromium || type -P chromium-browser || type -P google-chrome; }

install_debian_chromium() {
  local sudo=()
  [[ $EUID -eq 0 ]] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq &&
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
      chromium fonts-liberation
}

use_chromium() {
  CHROMIUM=${CHROMIUM:-$(chromium_on_path || true)}
  if [[ -z $CHROMIUM ]]; then
    step "Installing Chromium"
    # Ubuntu's package is a snap, so only Debian's is used.
    if grep -qs '^ID=debian' /etc/os-release && install_debian_chromium; then
      CHROMIUM=$(chromium_on_path)
    else
      npx playwright-core install chromium || fail "install Chromium, or set CHROMIUM to its path"
      CHROMIUM=$(node --print "require('playwright-core').chromium.executablePath()")
    fi
  fi
  export CHROMIUM
}
