# shellcheck shell=bash
# Sourced after packages.sh by the scripts that build the Windows program on Debian. It needs micromamba.

# Builds clproof.exe, and prints its path. The arguments, such as --release, go to Cargo.
# conda-forge has no standard library for MinGW, so Cargo builds one.
build_for_windows() (
    set -euo pipefail
    local version=1.93.1 target=x86_64-pc-windows-gnu profile=debug part
    [[ " $* " != *" --release "* ]] || profile=release
    export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}/windows
    local rust=${WINDOWS_RUST:-$CARGO_TARGET_DIR/rust-$version}

    install_linker
    install_packages gcc-mingw-w64-x86-64-win32
    if [[ ! -d $rust/lib/rustlib/src ]]; then
        micromamba create --quiet --yes --override-channels --channel conda-forge --no-deps --prefix "$rust" \
            {rust,rust-src,rust-std-x86_64-unknown-linux-gnu}="$version" >&2
    fi
    export PATH=$rust/bin:$PATH RUSTC_BOOTSTRAP=1

    # Every program is linked with these two, which Cargo does not build.
    local objects=$rust/lib/rustlib/$target/lib
    mkdir -p "$objects"
    for part in rsbegin rsend; do
        [[ -f $objects/$part.o ]] || rustc --target $target --emit obj -o "$objects/$part.o" \
            "$rust/lib/rustlib/src/rust/library/rtstartup/$part.rs" || exit
    done
    cargo build --locked -Z build-std --target $target "$@" >&2 || exit
    echo "$CARGO_TARGET_DIR/$target/$profile/clproof.exe"
)
