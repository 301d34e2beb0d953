//! No input may make a reader panic, hang or use much memory.
//! `CONTRIBUTING.md` says how to run this.
#![no_main]

use spreadlab_puzzle::{Board, Problem};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The last byte says how to read the others.
    match bytes.split_last() {
        Some((b'!', board)) => _ = Board::parse(Problem::Boj14502, &String::from_utf8_lossy(board)),
        Some((b'?', board)) => _ = Board::parse(Problem::Boj17142, &String::from_utf8_lossy(board)),
        Some((&choice, bytes)) => _ = spreadlab_formats::internal::read_somehow(bytes, choice),
        None => {}
    }
});
