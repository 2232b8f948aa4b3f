#!/usr/bin/env bash
# usage: clblast_symbols.sh OURS THEIRS HEADER
# Fails if CLBlast exports an instance of a routine in its C++ header, but for the tuners, that we
# do not.
set -euo pipefail
[[ -e $2 && -e $3 ]] || { echo "install libclblast-dev" && exit 77; }
names=$(grep -oP '^StatusCode (PUBLIC_API )?\K(?!Tune|PUBLIC_API)\w+' "$3" |
  awk '{ print length($0) $0 }' | paste -sd '|')
symbols() { nm -D --defined-only --just-symbols "$1" | grep -E "^_ZN7clblast($names)[IE]" | sort; }
theirs=$(symbols "$2")
missing=$(comm -13 <(symbols "$1") - <<<"$theirs")
c++filt <<<"$missing"
[[ -z $missing ]]
