# shellcheck shell=bash
# Sourced by the other scripts.

# Installs those of the named Debian or Ubuntu packages that are missing.
install_packages() {
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Rust links through the C compiler.
install_linker() {
    command -v cc >/dev/null || install_packages gcc libc6-dev
}
