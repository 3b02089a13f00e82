#!/usr/bin/env bash
# usage: quick-emcc.sh FOLDER
# Starting emcc's Python takes longer than compiling most files. With the cross file FOLDER/quick.ini, which this
# writes, those go straight to its Clang, with its flags.
set -euo pipefail

mkdir -p "$1"
version=$(em-config CLANG_ADD_VERSION)
[[ $version != None ]] || version=
cat >"$1/emcc" <<END
#!/bin/sh
case " \$* " in *" -c "*) exec "$(em-config LLVM_ROOT)/clang${version:+-$version}" $(emcc --cflags) "\$@" ;; esac
exec emcc "\$@"
END
chmod +x "$1/emcc"
printf "[binaries]\nc = '%s'\n" "$1/emcc" >"$1/quick.ini"
