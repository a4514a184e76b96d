# shellcheck shell=bash
# Sourced after setup.sh: finds or installs the Lean of proofs/lean-toolchain.

toolchain=$(<proofs/lean-toolchain)
version=${toolchain##*:v}

# Sets `lean_bin`, if this is the version that generated the committed C.
use_lean() {
    [[ $(cd proofs && "$1" --version 2>/dev/null) == *"version $version,"* ]] &&
        lean_bin=$(cd proofs && "$1" --print-prefix)/bin
}

need_lean() {
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/limen/lean-$version
    if use_lean lean || use_lean "$prefix/bin/lean"; then return; fi
    if command -v micromamba >/dev/null; then
        echo "Installing Lean $version into $prefix (about 4 GB)." >&2
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "lean4=$version" &&
            use_lean "$prefix/bin/lean" && return
    else
        need elan=elan
        echo "Installing Lean $version with elan." >&2
        elan toolchain install "$toolchain" && use_lean "$(cd proofs && elan which lean)" && return
    fi
    echo "Lean $version could not be installed: put its \`lean\` on PATH." >&2
    exit 3
}

# Lean may come with a C compiler of its own, which only its own tools should see.
with_lean() {
    (cd proofs && PATH=$lean_bin:$PATH "$@")
}
