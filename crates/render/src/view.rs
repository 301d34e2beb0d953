//! One spread of a result: the role of each place in it, and the time at which its clock stops.

use spreadlab_core::{Objective, Place, Spread};

use crate::marks::SIZES;
use crate::role::Role;
use crate::subject::{Subject, chance};

/// More candidates than this are not marked.
const MOST_CANDIDATES: usize = 500;
/// A cover's targets that are more than one in so many places show their time, and not their role.
const PLACES_PER_TARGET: usize = 10;
/// The share by which a time may pass a limit through the noise of binary fractions.
const NOISE: f64 = 1e-12;

/// The spread with the plan, or that without.
#[derive(Clone)]
pub(crate) struct View<'a> {
    pub spread: &'a Spread,
    /// The role of each index of the map.
    pub roles: Vec<Role>,
    /// When the clock stops: at a cover's time, the last target or the last arrival, but not before
    /// the last band.
    pub end: f64,
    /// What is reached after this time has the role [`Role::Later`]. It may be infinite.
    pub limit: f64,
}

impl<'a> View<'a> {
    pub fn new(subject: &Subject, spread: &'a Spread) -> Self {
        let arrival = |place: Place| spread.arrival(place);
        let latest = subject.map.places().filter_map(arrival).fold(0.0, f64::max);
        let targets = subject.marked_targets().iter().copied();
        let last_target = targets.filter_map(arrival).reduce(f64::max);
        let last_band = subject.bands.last().copied();
        let limit = time_to_cover(subject).or(last_band).or(last_target);
        let limit = limit.unwrap_or(f64::INFINITY);
        let answer = time_to_cover(subject).or(last_target).unwrap_or(latest);
        let wanted = [last_band, last_target].into_iter().flatten();
        Self {
            spread,
            roles: roles(subject, spread, limit),
            end: wanted.fold(answer, f64::max).min(latest),
            limit,
        }
    }
}

/// Whether `time` is no later than `limit`.
pub(crate) fn is_by(time: f64, limit: f64) -> bool {
    time <= limit * (1.0 + NOISE)
}

/// The time after which a place does not count as covered, if the question has one.
pub(crate) fn time_to_cover(subject: &Subject) -> Option<f64> {
    let outcome = subject.outcome.filter(|_| subject.has_sites())?;
    match &outcome.coverage {
        Some(coverage) => Some(coverage.within),
        None if matches!(outcome.objective, Objective::Sites | Objective::SiteCost) => {
            outcome.limit
        }
        None => None,
    }
}

fn roles(subject: &Subject, spread: &Spread, limit: f64) -> Vec<Role> {
    let map = subject.map;
    let (unreached, origin) = if subject.has_sites() {
        (Role::Unreached, Role::OldSite)
    } else {
        (Role::Safe, Role::Source)
    };
    let mut roles = vec![Role::Blocked; map.layer_len()];
    for place in map.places() {
        roles[place.index()] = match spread.arrival(place) {
            Some(time) if !is_by(time, limit) => Role::Later,
            _ if chance(spread, place) > 0.0 => Role::Reached,
            _ => unreached,
        };
    }
    let mut set = |places: &[Place], role: Role| {
        for place in places {
            // A caller may have paired the result with a smaller map.
            if let Some(own) = roles.get_mut(place.index()) {
                *own = role;
            }
        }
    };
    if let Some(outcome) = subject.outcome
        && outcome.candidates.len() <= MOST_CANDIDATES.min(map.places().count() / 2)
    {
        set(&outcome.candidates, Role::Candidate);
    }
    for (place, role) in places_that_matter(subject, spread) {
        set(&[place], role);
    }
    // What was there before the plan is not new, so it is set last.
    let before = subject.without_plan();
    set(&spread.walls, Role::NewWall);
    set(&before.walls, Role::OldWall);
    set(&spread.sources, Role::NewSite);
    set(&before.sources, origin);
    roles
}

/// The targets and the protected places, each with the role that says how it fares.
fn places_that_matter(subject: &Subject, spread: &Spread) -> Vec<(Place, Role)> {
    let targets = subject.marked_targets();
    let mut roles = Vec::new();
    if subject.has_sites() {
        let most = subject.map.places().count() / PLACES_PER_TARGET;
        let are_few = targets.len() <= most.max(SIZES.most_minor_marks);
        let within = time_to_cover(subject).unwrap_or(f64::INFINITY);
        for &place in targets {
            match spread.arrival(place) {
                Some(time) if is_by(time, within) => {
                    roles.extend(are_few.then_some((place, Role::ServedTarget)));
                }
                _ => roles.push((place, Role::MissedTarget)),
            }
        }
        return roles;
    }
    let protected = subject.outcome.map_or(&[][..], |own| &own.protected);
    for (places, safe, reached) in [
        (targets, Role::SafeTarget, Role::ReachedTarget),
        (protected, Role::Protected, Role::ReachedProtected),
    ] {
        for &place in places {
            let is_reached = chance(spread, place) > 0.0;
            roles.push((place, if is_reached { reached } else { safe }));
        }
    }
    roles
}
