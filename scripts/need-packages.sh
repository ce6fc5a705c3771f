#!/bin/sh
# Installs those of the named Debian or Ubuntu packages that are missing: need-packages.sh PACKAGE...
# PACKAGE:COMMAND is satisfied by that command on the PATH, wherever it came from.
set -eu

if ! command -v apt-get >/dev/null; then
	echo "No apt-get here; assuming that the equivalents of these are installed: $*" >&2
	exit 0
fi

missing=
for need; do
	case $need in
	*:*) command -v "${need#*:}" >/dev/null && continue ;;
	*) dpkg-query -W -f '${db:Status-Status}\n' "$need" 2>/dev/null | grep -qx installed && continue ;;
	esac
	missing="$missing ${need%:*}"
done
[ -n "$missing" ] || exit 0

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
echo "Installing system packages${sudo:+ with sudo}:$missing" >&2
$sudo apt-get update
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
