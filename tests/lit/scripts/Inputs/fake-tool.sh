#!/usr/bin/env bash
# Plays the system tool that it is linked as, on a machine that lacks the packages in $MISSING.
case $(basename "$0") in
dpkg-query)
  for package in "${@:4}"; do
    [[ " $MISSING " == *" $package "* ]] || echo "installed $package"
  done
  ;;
id) echo "$USER_ID" ;;
sudo) echo "ran sudo" && "$@" ;;
apt-get) echo "ran apt-get $*" && exit "${APT_STATUS:-0}" ;;
esac
