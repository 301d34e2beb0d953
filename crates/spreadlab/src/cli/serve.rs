//! `serve`.

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use clap::Args;
use spreadlab_request::MapOptions;

use super::exit::{Ended, Exit};
use super::{interrupt, terminal};

/// How often to look for Ctrl-C.
const HEARTBEAT: Duration = Duration::from_millis(50);

#[derive(Args)]
#[command(allow_negative_numbers = true)]
#[command(after_help = "Example:\n  spreadlab serve examples/valley.asc --blocked 98-99")]
pub(super) struct ServeArgs {
    /// A raster or a network to start with
    map: Option<PathBuf>,
    /// The port, or 0 for a free one
    #[arg(long, value_name = "N", default_value_t)]
    port: u16,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    options: MapOptions,
}

impl ServeArgs {
    pub fn run(self) -> Ended {
        if let Some(map) = &self.map {
            terminal::announce_wait_for_map(map);
        }
        let server = spreadlab_workbench::start(self.map.as_deref(), self.options, self.port)?;
        let interrupted = interrupt::catch();
        terminal::print(&format!("{}\n", server.address()))?;
        terminal::tell("The workbench is at that address, on this machine alone. Ctrl-C ends it.");
        if !self.no_open && open::that_detached(server.address()).is_err() {
            terminal::tell("No browser could be opened, so open the address yourself.");
        }
        while !interrupted.load(Ordering::Relaxed) {
            thread::sleep(HEARTBEAT);
        }
        Ok(Exit::Interrupted)
    }
}
