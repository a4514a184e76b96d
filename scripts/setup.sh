# shellcheck shell=bash
# Sourced by the other scripts: finds what is missing, says so, and installs it from Debian.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 3
export PATH="$PATH:$HOME/.cargo/bin:/usr/sbin:/sbin"

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

can_be_root() {
    [ "$(id -u)" = 0 ] || { command -v sudo >/dev/null && { sudo -n true 2>/dev/null || { [ -t 0 ] && sudo -v; }; }; }
}

update_package_lists() {
    [ -n "${has_package_lists:-}" ] || as_root apt-get update -qq
    has_package_lists=1
}

install_packages() {
    local options=(-y -qq --no-install-recommends)
    [ $# -gt 0 ] || return 0
    if [ -n "${is_gathering:-}" ]; then
        gathered+=("$@")
        return
    fi
    if ! command -v apt-get >/dev/null || ! can_be_root; then
        echo "These Debian packages, or their equivalents, are needed and cannot be installed from here: $*" >&2
        exit 3
    fi
    echo "Installing: $*" >&2
    update_package_lists
    # A machine for CI need not outlast a power cut, so dpkg need not wait for the disk after each file.
    [ -z "${CI:-}" ] || options+=(-o Dpkg::Options::=--force-unsafe-io)
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install "${options[@]}" "$@" >/dev/null
}

# Runs a function, and then installs all that it asked for with one run of apt.
install_together() {
    local gathered=() is_gathering=1
    "$@"
    is_gathering=
    install_packages "${gathered[@]}"
}

is_installed() {
    [ "$(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

# Each argument is COMMAND=PACKAGE.
need() {
    local pair missing=()
    for pair in "$@"; do
        type -P "${pair%%=*}" >/dev/null || missing+=("${pair#*=}")
    done
    install_packages "${missing[@]}"
}

has_rust() {
    local least found
    least=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    found=$(rustc --version 2>/dev/null | cut -d' ' -f2)
    [ -n "$found" ] && command -v cargo >/dev/null && printf '%s\n' "$least" "$found" | sort -C -V
}

# Debian 12 has a current Rust, and Linux 6.12, only among its security updates, which debootstrap leaves out.
# shellcheck disable=SC2016 # apt fills these in
need_security_updates() {
    local mirror codename list=/etc/apt/sources.list.d/debian-security.list
    if apt-get indextargets --format '$(LABEL)' | grep Debian-Security >/dev/null; then return; fi
    read -r mirror codename < <(apt-get indextargets --format '$(REPO_URI) $(CODENAME)' 'Origin: Debian') || return 0
    echo "Adding Debian's security updates, in $list" >&2
    echo "deb ${mirror%/}-security $codename-security main" | as_root tee $list >/dev/null
    as_root apt-get update -qq
}

# Debian 12's own Rust is too old, and it has a current one under other names.
need_rust() {
    need cc=build-essential "${CLANG:-clang}=clang"
    has_rust && return
    install_packages ca-certificates
    need_security_updates
    install_packages rustc-web cargo-web
    has_rust || export PATH="/usr/bin:$PATH"
}

need_linters() {
    need shellcheck=shellcheck ccache=ccache
    cargo fmt --version >/dev/null 2>&1 || install_packages rustfmt-web
    cargo clippy --version >/dev/null 2>&1 || install_packages rust-web-clippy
}

need_network_tools() {
    need ip=iproute2 nft=nftables dnsmasq=dnsmasq-base
}

# What scripts/guest-kernel and the guests use. The guests run the host's own programs.
need_guests() {
    need qemu-system-x86_64=qemu-system-x86 make=make depmod=kmod xz=xz-utils zstd=zstd gcc-12=gcc-12 sg_raw=sg3-utils
    ldconfig -p | grep -q libelf.so.1 || install_packages libelf1
    [ -n "$(apt-cache pkgnames linux-headers-6 2>/dev/null)" ] || update_package_lists
    [ -n "$(apt-cache pkgnames linux-headers-6.12 2>/dev/null)" ] || need_security_updates
}

# The oracle and the peer of the tests and benchmarks. The product does not use it.
need_libseccomp() {
    echo '#include <seccomp.h>' | cc -E - >/dev/null 2>&1 || install_packages libseccomp-dev
}

# A compiler and an emulator for whichever of x86-64 and AArch64 this machine is not.
need_both_processors() {
    local other=aarch64 debian=arm64
    [ "$(uname -m)" != aarch64 ] || other=x86_64 debian=amd64
    need "qemu-$other=qemu-user" "$other-linux-gnu-gcc=gcc-${other/_/-}-linux-gnu"
    [ -e "/usr/$other-linux-gnu/lib/libc.a" ] || install_packages "libc6-dev-$debian-cross"
}

# Rust's library for another processor must be of the compiler's own version.
need_rust_for() {
    local version=1.94.0 processor=$1 target=$1-unknown-linux-gnu
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/limen/rust-$version-$processor
    [ ! -d "$(rustc --print target-libdir --target "$target")" ] || return 0
    if [ ! -x "$prefix/bin/cargo" ]; then
        command -v micromamba >/dev/null || { echo "Install micromamba, or run: rustup target add $target" >&2 && exit 3; }
        echo "Installing Rust $version for $processor into $prefix." >&2
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge --no-deps \
            "rust=$version" "rust-std-$target=$version" "rust-std-$(uname -m)-unknown-linux-gnu=$version" >&2
    fi
    PATH=$prefix/bin:$PATH
}

need_packaging() {
    need dpkg-buildpackage=dpkg-dev dh=debhelper dh_dkms=dh-dkms cc=build-essential
}

# The JIT's oracles and peers.
need_libpcap() {
    need tcpdump=tcpdump
    echo '#include <pcap.h>' | cc -E - >/dev/null 2>&1 || install_packages libpcap0.8-dev
}

# need_unpacked VARIABLE PACKAGE PATH: sets the variable to a daemon's program. Installing its package would
# start it, so unless the machine has it already, the package is only unpacked.
need_unpacked() {
    local library missing=() directory=$PWD/target/$2
    export "$1=${!1:-$(type -P "${3##*/}" || echo "$directory$3")}"
    if [ -x "${!1}" ] || ! command -v apt-get >/dev/null; then return; fi
    echo "Unpacking $2 into target/$2" >&2
    update_package_lists
    for library in $(LC_ALL=C apt-cache depends "$2" | sed -n 's/^ *Depends: \(lib.*\)/\1/p' | grep -vE '^lib(pam|js)-'); do
        is_installed "$library" || missing+=("$library")
    done
    install_packages "${missing[@]}"
    mkdir -p "$directory"
    (cd "$directory" && apt-get download -qq "$2" 2>/dev/null && dpkg -x "$2"_*.deb .)
}

# minijail's own compiler, the oracle for its policies. Debian has it only in its testing suite, which an apt with a state
# of its own reads. It is plain Python, and is only unpacked.
# shellcheck disable=SC2016 # apt fills this in
need_minijail() {
    local mirror directory=$PWD/target/minijail
    export LIMEN_MINIJAIL=${LIMEN_MINIJAIL:-$directory/usr/lib/python3/dist-packages}
    if [ -d "$LIMEN_MINIJAIL/minijail" ] || ! command -v apt-get >/dev/null; then return; fi
    echo "Unpacking python3-minijail into target/minijail" >&2
    update_package_lists
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u | head -1)
    mkdir -p "$directory"/apt/lists/partial
    echo "deb $mirror forky main" >"$directory/apt/sources.list"
    local apt=(-qq -o "Dir::State::Lists=$directory/apt/lists" -o "Dir::Cache=$directory/apt" -o Acquire::Languages=none
        -o "Dir::Etc::SourceList=$directory/apt/sources.list" -o Dir::Etc::SourceParts=- -o "APT::Sandbox::User=$(id -un)")
    (cd "$directory" && apt-get "${apt[@]}" update && apt-get "${apt[@]}" download python3-minijail && dpkg -x ./*.deb . && rm -r apt)
}

# The servers that are learned and confined, and the runtimes that they then run under.
need_servers() {
    need runc=runc go=golang-go
    need_unpacked LIMEN_NGINX nginx /usr/sbin/nginx
    # The server is this program under another name.
    need_unpacked LIMEN_REDIS redis-tools /usr/bin/redis-check-rdb
}

need_sshd() {
    need ssh=openssh-client
    need_unpacked LIMEN_SSHD openssh-server /usr/sbin/sshd
}

# Cargo builds as the user, and runs what it built as root.
run_built_programs_as_root() {
    local host
    [ "$(id -u)" != 0 ] || return 0
    host=$(rustc -vV | sed -n 's/^host: //p' | tr 'a-z-' 'A-Z_')
    echo "Using sudo, to make network namespaces and load BPF programs." >&2
    export "CARGO_TARGET_${host}_RUNNER=sudo --preserve-env=CI,LIMEN_FULL,LIMEN_CORPUS,LIMEN_UPDATE,LIMEN_SSHD,LIMEN_VSFTPD,LIMEN_USBGUARD,LIMEN_KERNEL,LIMEN_LLDPD,LIMEN_PROMTOOL,LIMEN_HOSTAPD,LIMEN_SUPPLICANT,LIMEN_MINIJAIL,LIMEN_NGINX,LIMEN_REDIS"
}
