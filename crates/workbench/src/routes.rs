//! What the page may ask of the server.
//!
//! | Request | Answer |
//! |---|---|
//! | `GET /` | The page |
//! | `PUT /file?name=`, `DELETE /file?name=` | Nothing. The file is added to those in memory, or removed |
//! | `PUT /map?name=` | The same for a map. The answer names the companions that went with an earlier one |
//! | `POST /map` | A map for the viewer, and how it was read |
//! | `POST /solve` | The events of a job |
//! | `POST /stop` | Nothing. The search ends with its best plan |
//! | `GET /download?job=&name=` | A file of the latest result of a tab |
//!
//! A page names its tab in the parameter `tab`.

use std::convert::Infallible;
use std::path::Path;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use http_body_util::combinators::BoxBody;
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Frame, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};
use serde::Serialize;
use serde_json::value::RawValue;
use spreadlab_core::internal::map::data;
use spreadlab_render::Inspection;
use spreadlab_render::internal::page::MapData;
use spreadlab_render::internal::text::json_line;
use spreadlab_request::Runs;
use tokio::sync::mpsc::Receiver;

use crate::complaint::Complaint;
use crate::desk::Desk;
use crate::guard::{Guard, parameter};
use crate::job::{MapChoice, parsed};
use crate::page;
use crate::puzzle::count_in;

/// The most bytes of a question. What is painted takes a few for each row of each stroke.
const MOST_QUESTION_BYTES: usize = 32 << 20;
const JSON: &str = "application/json";

/// On every answer. The page loads nothing from elsewhere, and is in no frame.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; \
         connect-src 'self'; frame-ancestors 'none'; form-action 'none'; base-uri 'none'",
    ),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

type Answer = Response<BoxBody<Bytes, Infallible>>;
type Refused = (StatusCode, Complaint);

pub(crate) async fn answer(request: Request<Incoming>, guard: &Guard, desk: Arc<Desk>) -> Answer {
    let (status, mut answer) = match guard.objection(&request) {
        Some(why) => (StatusCode::FORBIDDEN, whole("text/plain", why)),
        None => match route(request, desk).await {
            Ok(answer) => (StatusCode::OK, answer),
            Err((status, complaint)) => (status, whole(JSON, json_line(&complaint))),
        },
    };
    *answer.status_mut() = status;
    for (name, value) in HEADERS {
        answer
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    answer
}

async fn route(request: Request<Incoming>, desk: Arc<Desk>) -> Result<Answer, Refused> {
    let name = parameter(&request, "name").unwrap_or_default();
    let tab = parameter(&request, "tab").unwrap_or_default();
    let job = parameter(&request, "job").and_then(|job| job.parse().ok());
    let (head, body) = request.into_parts();
    match (head.method, head.uri.path()) {
        (Method::GET, "/") => {
            return Ok(whole("text/html; charset=utf-8", page::html(&desk.shelf)));
        }
        (Method::PUT, "/file") => {
            let bytes = upload(body, &name, &desk).await?;
            desk.shelf.add(&name, bytes).map_err(refused)?;
        }
        (Method::DELETE, "/file") => desk.shelf.remove(&name),
        (Method::PUT, "/map") => {
            let bytes = upload(body, &name, &desk).await?;
            let removed = desk.shelf.add_map(&name, bytes).map_err(refused)?;
            return Ok(whole(JSON, json_line(&removed)));
        }
        (Method::POST, "/map") => {
            let choice = parsed(&question(body).await?).map_err(refused)?;
            return Ok(whole(JSON, aside(move || opened(&desk, choice)).await?));
        }
        (Method::POST, "/solve") => {
            let events = desk.submit(tab, question(body).await?).map_err(refused)?;
            return Ok(typed("application/x-ndjson", Events(events).boxed()));
        }
        (Method::POST, "/stop") => desk.stop(&tab),
        (Method::GET, "/download") => {
            let why = "the workbench no longer has this result; reload the page";
            let finished = job.and_then(|job| desk.finished(job));
            let finished = finished.ok_or_else(|| refused(Complaint::about("downloads", why)))?;
            let file = aside(move || Ok(finished.file(&name)?)).await?;
            // Under this type, a browser runs nothing of it.
            return Ok(whole("application/octet-stream", file));
        }
        _ => {
            return Err((
                StatusCode::NOT_FOUND,
                Complaint::about("", "there is no such request"),
            ));
        }
    }
    Ok(whole(JSON, "null"))
}

fn refused(complaint: impl Into<Complaint>) -> Refused {
    (StatusCode::BAD_REQUEST, complaint.into())
}

async fn upload(body: Incoming, name: &str, desk: &Desk) -> Result<Arc<[u8]>, Refused> {
    let most = desk.shelf.most_bytes;
    let too_large = format!("{name}: it has over {most} bytes (--max-bytes)");
    Ok(Arc::from(&collected(body, most, &too_large).await?[..]))
}

async fn question(body: Incoming) -> Result<Bytes, Refused> {
    collected(body, MOST_QUESTION_BYTES, "the question is too large").await
}

/// A body of at most `most` bytes. One that says that it has more is not read at all.
async fn collected(body: Incoming, most: usize, why_not: &str) -> Result<Bytes, Refused> {
    let too_large = || {
        (
            StatusCode::PAYLOAD_TOO_LARGE,
            Complaint::about("files", why_not),
        )
    };
    if body.size_hint().lower() > most as u64 {
        return Err(too_large());
    }
    let body = Limited::new(body, most).collect().await;
    Ok(body.map_err(|_| too_large())?.to_bytes())
}

/// Does long `work` on another thread, so that other requests need not wait.
async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Complaint> + Send + 'static,
) -> Result<T, Refused> {
    let bug = |error| {
        (
            StatusCode::INTERNAL_SERVER_ERROR,
            Complaint::about("", error),
        )
    };
    tokio::task::spawn_blocking(work)
        .await
        .map_err(bug)?
        .map_err(refused)
}

/// What `page/server.js` calls `Opened`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Opened<'a> {
    map: MapData<'a>,
    /// That of its files.
    version: u64,
    /// What `inspect` prints, as text and as JSON.
    inspection: String,
    facts: Option<Box<RawValue>>,
    /// The 2-cells of a board.
    sources: Runs,
    /// Its M, if it is one of 17141 or 17142.
    count: Option<usize>,
    /// Whether walls stop anything on it.
    takes_walls: bool,
}

fn opened(desk: &Desk, choice: MapChoice) -> Result<String, Complaint> {
    let shelf = &desk.shelf;
    let held = shelf.held();
    let map = shelf
        .map(&held, &choice.name, &shelf.limited(choice.options))?
        .map;
    let inspection = Inspection::new(&map);
    Ok(json_line(&Opened {
        map: MapData::new(&map)?,
        version: held.version_of(Path::new(&choice.name)),
        inspection: inspection.to_string(),
        facts: RawValue::from_string(inspection.json()).ok(),
        sources: Runs::of(&data(&map).defaults.sources),
        count: held
            .files
            .get(Path::new(&choice.name))
            .and_then(|file| count_in(file)),
        takes_walls: data(&map).links.chain(),
    }))
}

fn whole(kind: &'static str, content: impl Into<Bytes>) -> Answer {
    typed(kind, Full::new(content.into()).boxed())
}

fn typed(kind: &'static str, body: BoxBody<Bytes, Infallible>) -> Answer {
    let mut answer = Response::new(body);
    answer
        .headers_mut()
        .insert(header::CONTENT_TYPE, HeaderValue::from_static(kind));
    answer
}

/// A body that is dropped when its page goes away, which the sender then sees.
struct Events(Receiver<Bytes>);

impl Body for Events {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.0
            .poll_recv(context)
            .map(|event| event.map(|bytes| Ok(Frame::data(bytes))))
    }
}
