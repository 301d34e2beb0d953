//! No input may make a reader panic, hang or use much memory. `docs/architecture.md` says how to run this.
#![no_main]

use spreadlab_puzzle::{Board, Problem};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    spreadlab_formats::internal::read_every_way(bytes, bytes.len());
    for problem in [Problem::Boj14502, Problem::Boj17142] {
        _ = Board::parse(problem, &String::from_utf8_lossy(bytes));
    }
});
