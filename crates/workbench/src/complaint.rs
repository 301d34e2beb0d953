//! An error or a warning, with the field of the page that it belongs beside.

use serde::Serialize;
use spreadlab_core::internal::fault::Fault;
use spreadlab_request::{Refusal, Subject, Warning, flag};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Complaint {
    /// The options that it is about, the likeliest first. The page may not show them all.
    fields: Vec<String>,
    text: String,
}

impl Complaint {
    pub fn about(field: &str, text: impl ToString) -> Self {
        Self {
            fields: vec![field.to_owned()],
            text: text.to_string(),
        }
    }
}

fn field_of(subject: Subject) -> &'static str {
    match subject {
        Subject::Map => "map",
        Subject::Plan => "own",
        Subject::Set(option) | Subject::Value(option) => option,
    }
}

impl From<Refusal> for Complaint {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Fault { subject, fault } => {
                // A layer's fault that has no option still has the layer's option as its file.
                let file = fault.file.as_ref().and_then(|file| file.to_str());
                let fields = [fault.option, subject.map(field_of), file];
                Self {
                    fields: fields.into_iter().flatten().map(str::to_owned).collect(),
                    text: fault.to_string(),
                }
            }
            Refusal::Needs(needs) => {
                let other = [flag(needs.other), needs.value.unwrap_or("").to_owned()];
                Self::about(
                    needs.option,
                    format!("it needs {}", other.join(" ").trim_end()),
                )
            }
        }
    }
}

impl From<Fault> for Complaint {
    fn from(fault: Fault) -> Self {
        Refusal::from(fault).into()
    }
}

impl From<Warning<'_>> for Complaint {
    fn from(warning: Warning<'_>) -> Self {
        Self {
            fields: Vec::from_iter(warning.subject.map(|it| field_of(it).to_owned())),
            text: match warning.file {
                Some(file) => format!("{}: {}", file.display(), warning.text),
                None => warning.text.to_owned(),
            },
        }
    }
}
