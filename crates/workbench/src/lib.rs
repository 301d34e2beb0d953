//! The workbench: a server on loopback, and the page on which a question is painted.
//!
//! The page holds the question, and sends all of it after each change. The server holds the files,
//! in memory, and the latest search. Once it has started, it neither reads nor writes the disk.
//!
//! | Modules | Job |
//! |---|---|
//! | `complaint`, `feed` | What goes back to the page: an error for a field, and the events of a search |
//! | `shelf`, `job` | The files and the map; and what the page asks |
//! | `command`, `downloads` | The command that repeats a result, and the files to take away |
//! | `listener`, `own`, `puzzle`, `solve` | One job, from its request to its events |
//! | `desk` | One job at a time |
//! | `guard`, `routes`, `server` | Who may ask, what they may ask, and the socket |
//! | `page` | The page. `page/main.js` is the way into its script |
//!
//! This crate is internal, and may change at any time.

mod command;
mod complaint;
mod desk;
mod downloads;
mod feed;
mod guard;
mod job;
mod listener;
mod own;
mod page;
mod puzzle;
mod routes;
mod server;
mod shelf;
mod solve;

pub use server::{Server, start};
