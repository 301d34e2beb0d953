//! Spares the command some of the dynamic loader's work, since start-up is most of a puzzle's time.

use std::env;
use std::path::Path;
use std::process::Command;

/// The first glibc that reads packed relocations.
const FIRST_GLIBC: (u32, u32) = (2, 36);

fn glibc_of_this_machine() -> Option<(u32, u32)> {
    let said = Command::new("getconf")
        .arg("GNU_LIBC_VERSION")
        .output()
        .ok()?
        .stdout;
    let mut parts = str::from_utf8(&said)
        .ok()?
        .strip_prefix("glibc ")?
        .trim()
        .split('.');
    Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?))
}

/// Whether the C compiler has the unwinder as an archive. It prints a whole path only if so.
fn has_static_unwinder() -> bool {
    let said = Command::new("cc")
        .arg("-print-file-name=libgcc_eh.a")
        .output();
    said.is_ok_and(|said| Path::new(String::from_utf8_lossy(&said.stdout).trim()).is_absolute())
}

fn main() {
    let is_for_this_machine = env::var("TARGET") == env::var("HOST");
    let is_gnu = env::var("TARGET").is_ok_and(|target| target.ends_with("linux-gnu"));
    if is_for_this_machine && is_gnu {
        // Packed relocations take a tenth less work. A linker that lacks the keyword ignores it.
        if glibc_of_this_machine() >= Some(FIRST_GLIBC) {
            println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
        }
        // With the unwinder inside, there is one library less to load and to look each symbol up in.
        let has_own_linker = env::var_os("RUSTC_LINKER").is_some();
        if !has_own_linker && has_static_unwinder() {
            println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
}
