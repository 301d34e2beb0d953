//! All that the script's drawing has in common with the pictures.

use serde::Serialize;
use spreadlab_core::Map;

use super::frame::FOCUS;
use crate::marks::{SIZES, Sizes};
use crate::palette::{self, CssColours, Ink};
use crate::role::{Mark, Role};

#[derive(Serialize)]
pub(super) struct Style {
    colours: CssColours,
    inks: Inks,
    roles: [RoleData; Role::ALL.len()],
    sizes: Sizes,
}

#[derive(Serialize)]
struct Inks {
    paper: Ink,
    text: Ink,
    focus: Ink,
    link: Ink,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RoleData {
    name: &'static str,
    ink: Ink,
    mark: Option<Mark>,
    most_marks: usize,
    so_far: u8,
    is_place: bool,
    is_answer: bool,
    says_reached: bool,
}

impl Style {
    pub fn of(map: &Map) -> Self {
        let role_data = |role: Role| {
            let look = role.look();
            RoleData {
                name: look.name,
                ink: look.ink,
                mark: look.mark,
                most_marks: SIZES.most_marks_of(role, map.shape().is_some()),
                so_far: role.so_far(true) as u8,
                is_place: role != Role::Blocked,
                is_answer: role.is_answer(),
                says_reached: role.says_reached(),
            }
        };
        Self {
            colours: CssColours::new(),
            inks: Inks {
                paper: palette::PAPER,
                text: palette::TEXT,
                focus: FOCUS,
                link: palette::LINK,
            },
            roles: Role::ALL.map(role_data),
            sizes: SIZES,
        }
    }
}
