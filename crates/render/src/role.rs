//! What a place is in a result, and how that looks.

use serde::Serialize;

use crate::palette::{self, Ink};

/// Where several roles share a spot of a picture, the last of them shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// No place at all.
    Blocked,
    /// Reached after the last target, the last band, or the time that a cover allows.
    Later,
    Reached,
    Safe,
    /// Not reached, in a cover.
    Unreached,
    /// One of a few candidates, and not chosen.
    Candidate,
    /// A target that the harm does not reach, and one that it does.
    SafeTarget,
    ReachedTarget,
    /// A target that a site reaches in time, and one that none does.
    ServedTarget,
    MissedTarget,
    Protected,
    /// Protected, but reached: without the plan, or if there is none.
    ReachedProtected,
    OldWall,
    Source,
    OldSite,
    NewSite,
    NewWall,
}

/// A shape on top of a place's ink.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mark {
    Square,
    Disc,
    Ring,
    Diamond,
}

pub(crate) struct Look {
    pub name: &'static str,
    /// What stands for it in a terminal.
    pub letter: char,
    pub ink: Ink,
    pub mark: Option<Mark>,
}

impl Role {
    /// In order, so that `ALL[role as usize] == role`.
    pub const ALL: [Self; 17] = [
        Self::Blocked,
        Self::Later,
        Self::Reached,
        Self::Safe,
        Self::Unreached,
        Self::Candidate,
        Self::SafeTarget,
        Self::ReachedTarget,
        Self::ServedTarget,
        Self::MissedTarget,
        Self::Protected,
        Self::ReachedProtected,
        Self::OldWall,
        Self::Source,
        Self::OldSite,
        Self::NewSite,
        Self::NewWall,
    ];

    pub fn look(self) -> Look {
        let look = |name, letter, ink, mark| Look {
            name,
            letter,
            ink,
            mark,
        };
        let well = |name, letter| look(name, letter, palette::PROTECTED, Some(Mark::Diamond));
        let badly = |name, letter| look(name, letter, palette::ALARM, Some(Mark::Diamond));
        match self {
            Self::Blocked => look("blocked", '#', palette::BLOCKED, None),
            Self::Later => look("reached later", '-', palette::LATER, None),
            Self::Reached => look("reached", '~', palette::reached(0, 0.5), None),
            Self::Safe => look("safe", '.', palette::SAFE, None),
            Self::Unreached => look("not reached", '.', palette::WAITING, None),
            Self::Candidate => look("unused candidate", 'o', palette::TEXT, Some(Mark::Ring)),
            Self::Protected => well("protected", 'P'),
            Self::ReachedProtected => badly("protected, but reached", '!'),
            Self::SafeTarget => well("target, safe", 'T'),
            Self::ReachedTarget => badly("target, reached", '!'),
            Self::ServedTarget => well("target, reached", 'T'),
            Self::MissedTarget => badly("target, not reached", '!'),
            Self::OldWall => look("standing wall", 'X', palette::OLD_WALL, Some(Mark::Square)),
            Self::Source => look("source", 'S', palette::SOURCE, Some(Mark::Disc)),
            Self::OldSite => look("existing site", 'E', palette::TEXT, Some(Mark::Square)),
            Self::NewSite => look("new site", 'S', palette::TEXT, Some(Mark::Disc)),
            Self::NewWall => look("new wall", 'W', palette::NEW_WALL, Some(Mark::Square)),
        }
    }

    /// Whether it is what a reader looks for: a new wall, or any site.
    pub fn is_answer(self) -> bool {
        matches!(self, Self::NewWall | Self::NewSite | Self::OldSite)
    }

    /// The role to show, if the spread is still on its way there.
    pub fn so_far(self, is_waiting: bool) -> Self {
        match self {
            Self::ReachedTarget if is_waiting => Self::SafeTarget,
            Self::ReachedProtected if is_waiting => Self::Protected,
            Self::ServedTarget if is_waiting => Self::MissedTarget,
            _ => self,
        }
    }

    /// Whether its name says that the spread gets there.
    pub fn says_reached(self) -> bool {
        matches!(
            self,
            Self::Reached
                | Self::Later
                | Self::ReachedTarget
                | Self::ServedTarget
                | Self::ReachedProtected
        )
    }

    /// Whether it is a target or a protected place.
    pub fn matters(self) -> bool {
        self.look().mark == Some(Mark::Diamond)
    }

    pub fn is_wall(self) -> bool {
        matches!(self, Self::NewWall | Self::OldWall)
    }

    /// Whether the spread starts there.
    pub fn is_origin(self) -> bool {
        matches!(self, Self::Source | Self::NewSite | Self::OldSite)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_role_is_its_own_position_in_the_list() {
        for (position, role) in Role::ALL.into_iter().enumerate() {
            assert_eq!(role as usize, position, "{role:?}");
        }
    }
}
