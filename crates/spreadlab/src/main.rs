//! The `spreadlab` command.

use spreadlab_core::internal::HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

fn main() -> std::process::ExitCode {
    spreadlab::cli::run(std::env::args_os().collect()).into()
}
