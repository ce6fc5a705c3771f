#!/bin/sh
# Installs Chromium unless one of the browsers that the tests look for works.
set -eu

# Ubuntu's chromium-browser can be a stub that only says to install the snap, so each is tried.
for name in chromium chromium-browser google-chrome; do
	"$name" --version >/dev/null 2>&1 && exit 0
done

if ! grep -qsx 'ID=ubuntu' /etc/os-release; then
	exec "$(dirname "$0")/need-packages.sh" chromium
fi
if [ ! -S /run/snapd.socket ]; then
	echo "Ubuntu ships Chromium only as a snap, and snapd is not running: put chromium or google-chrome on the PATH" >&2
	exit 1
fi
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
echo "Installing the chromium snap${sudo:+ with sudo}" >&2
$sudo snap install chromium
