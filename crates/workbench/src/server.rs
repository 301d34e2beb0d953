//! The socket, and the threads behind it.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use spreadlab_core::internal::fault::Fault;
use spreadlab_request::{MapOptions, Refusal};
use tokio::sync::oneshot;

use crate::desk::Desk;
use crate::guard::Guard;
use crate::routes;
use crate::shelf::Shelf;

/// A running workbench. It ends, and so does its search, when this is dropped.
pub struct Server {
    address: String,
    desk: Arc<Desk>,
    /// The thread that answers requests, and what ends it by being dropped.
    answering: Option<(JoinHandle<()>, oneshot::Sender<()>)>,
}

/// Starts a workbench on loopback. The port 0 takes a free one.
///
/// # Errors
/// If the `map` cannot be read from the disk, or the port is taken. What is wrong within the map is
/// told on the page, where the options can be changed.
pub fn start(map: Option<&Path>, options: MapOptions, port: u16) -> Result<Server, Refusal> {
    let desk = Arc::new(Desk::new(Shelf::new(map, options)?));
    let failed = |error| Fault::io("listen on that port (--port)", &error).for_option("port");
    Ok(listen(desk, port).map_err(failed)?)
}

fn listen(desk: Arc<Desk>, port: u16) -> io::Result<Server> {
    let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    socket.set_nonblocking(true)?;
    let guard = Arc::new(Guard::new(socket.local_addr()?.port())?);
    let mut server = Server {
        address: guard.address(),
        desk: Arc::clone(&desk),
        answering: None,
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_io()
        .build()?;
    let socket = {
        let _within = runtime.enter();
        tokio::net::TcpListener::from_std(socket)?
    };
    runtime.spawn(accept(socket, guard, Arc::clone(&desk)));
    thread::Builder::new().spawn(move || desk.work())?;
    let (alive, ended) = oneshot::channel();
    let answering = thread::Builder::new().spawn(move || {
        _ = runtime.block_on(ended);
        runtime.shutdown_background();
    })?;
    server.answering = Some((answering, alive));
    Ok(server)
}

async fn accept(socket: tokio::net::TcpListener, guard: Arc<Guard>, desk: Arc<Desk>) {
    loop {
        // A connection that fails, say for want of file descriptors, must not end the others.
        let Ok((stream, _)) = socket.accept().await else {
            tokio::task::yield_now().await;
            continue;
        };
        // An event must not wait for the next to fill its packet.
        _ = stream.set_nodelay(true);
        let (guard, desk) = (Arc::clone(&guard), Arc::clone(&desk));
        let service = service_fn(move |request| {
            let (guard, desk) = (Arc::clone(&guard), Arc::clone(&desk));
            async move { Ok::<_, Infallible>(routes::answer(request, &guard, desk).await) }
        });
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
    }
}

impl Server {
    /// The address of its page, with the token.
    pub fn address(&self) -> &str {
        &self.address
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.desk.close();
        if let Some((answering, alive)) = self.answering.take() {
            drop(alive);
            // Once that thread has ended, the port is free.
            _ = answering.join();
        }
    }
}
