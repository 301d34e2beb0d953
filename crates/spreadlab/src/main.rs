//! The `spreadlab` command.

fn main() -> std::process::ExitCode {
    spreadlab::cli::run(std::env::args_os().collect()).into()
}
