//! How long each step of a map takes, in ticks.

use std::borrow::Cow;
use std::f64::consts::PI;
use std::sync::Arc;

use super::points::{EARTH_RADIUS, SPHERE, line, on_sphere, sides, trip};
use crate::fault::Fallible;
use crate::graph::adjacency::Adjacency;
use crate::map::{Grid, Links, Map, Place};
use crate::number::coarse::{MOST_HIDDEN, ceiling_above, range};
use crate::number::layer::Layer;
use crate::number::scale::Scale;
use crate::refuse;

/// The times, as a message names them.
const TIMES: &str = "the times";
/// Room for ten times the longest trip on Earth leaves a tick of a micrometre, which is well
/// above the error of the trigonometry.
const SPHERE_TOTAL: f64 = 10.0 * PI * EARTH_RADIUS;

/// More than the share by which a sum of times in floating point can fall short.
const SUM_ERROR: f64 = 1e-6;

/// The steps of a map in the direction in which they are walked from the sources.
#[derive(Clone)]
pub(crate) struct Travel<'a> {
    pub map: &'a Map,
    pub scale: Scale,
    /// No quickest trip takes more ticks than this.
    pub longest: i64,
    /// The ticks of every step, if they are all the same.
    pub uniform: Option<i64>,
    /// Whether a trip takes as long as the trip back.
    pub symmetric: bool,
    /// Whether trips end at the sources.
    pub backward: bool,
    pub steps: Steps<'a>,
    /// A longer step counts as this long.
    pub ceiling: f64,
    /// With a ceiling, the same steps without it.
    pub uncapped: Option<Box<Self>>,
    rounds_up: bool,
}

#[derive(Clone)]
pub(crate) enum Steps<'a> {
    Grid {
        grid: &'a Grid,
        times: Vec<f64>,
        delay: Option<Arc<Vec<f64>>>,
    },
    Links(Cow<'a, Adjacency<(u32, f64)>>),
    Table(&'a Adjacency<(u32, f64)>),
    Plane(&'a [[f64; 2]]),
    Sphere(Vec<[f64; SPHERE]>),
}

impl<'a> Travel<'a> {
    /// Times the steps between the `open` places. With `backward`, trips end at the `sources`.
    pub fn new(
        map: &'a Map,
        open: &[bool],
        sources: &[Place],
        delay: Option<&Layer>,
        backward: bool,
    ) -> Fallible<Self> {
        let symmetric = map.is_symmetric() && delay.is_none();
        let position = &map.0.position;
        let steps = match (&map.0.links, delay) {
            (Links::Grid(grid), _) => {
                let is_entered = |place: Place| {
                    open[place.index()] && (backward || sources.binary_search(&place).is_err())
                };
                let delay = delay.map(|layer| layer.needed(map, "delay", is_entered));
                Steps::Grid {
                    grid,
                    times: grid.step_times(),
                    delay: delay.transpose()?.map(Arc::new),
                }
            }
            (_, Some(_)) => refuse!(
                option: "delay",
                "only the cells of a grid have a delay; a link takes its weight"
            ),
            (Links::Network { out, .. }, None) if backward && !symmetric => {
                Steps::Links(Cow::Owned(out.reversed()))
            }
            (Links::Network { out, .. }, None) => Steps::Links(Cow::Borrowed(out)),
            // A table lists its trips from the sites' side, whichever way they are travelled.
            (Links::Table(out), None) => Steps::Table(out),
            (Links::Points, None) if position.on_sphere => {
                Steps::Sphere(on_sphere(&position.coordinates))
            }
            (Links::Points, None) => Steps::Plane(&position.coordinates),
        };
        let untimed = Self {
            map,
            scale: Scale::WHOLE,
            longest: 0,
            uniform: None,
            symmetric,
            backward,
            steps,
            ceiling: f64::INFINITY,
            uncapped: None,
            rounds_up: false,
        };
        untimed.timed().map_err(|fault| match delay {
            Some(layer) => layer.blamed_for(fault),
            None => fault,
        })
    }

    /// The same steps, but none longer than `ceiling`. A trip that is shorter takes as long as before.
    pub fn capped(&self, ceiling: f64) -> Fallible<Self> {
        let capped = Self {
            ceiling,
            uncapped: Some(Box::new(self.clone())),
            ..self.clone()
        };
        capped.timed()
    }

    /// The same steps in the finest ticks for trips that end by `time`.
    pub fn fine_up_to(self, time: f64) -> Fallible<Self> {
        match self.scale.resolution() {
            Some(_) if time > 0.0 && time.is_finite() => self.capped(ceiling_above(time)),
            _ => Ok(self),
        }
    }

    /// Whether rounding down to `scale` may hide more than a tiny share of a `time`, in a spread over
    /// this many `places`.
    pub fn may_hide(&self, scale: Scale, time: f64, places: usize) -> bool {
        let Some(unit) = scale.resolution() else {
            return false;
        };
        // A step loses less than a tick, and a trip has no more steps than there are places.
        let most_steps = if self.chains() { places } else { 1 };
        unit * most_steps as f64 > time * MOST_HIDDEN
            && self
                .step_range()
                .is_some_and(|(shortest, _)| unit > shortest * MOST_HIDDEN / 2.0)
    }

    /// The same steps, rounded up instead of down.
    pub fn rounded_up(&self) -> Self {
        Self {
            uniform: None,
            uncapped: self.uncapped.as_ref().map(|it| Box::new(it.rounded_up())),
            rounds_up: true,
            ..self.clone()
        }
    }

    /// Fits the scale to the steps and to the longest trip along them.
    fn timed(mut self) -> Fallible<Self> {
        let ceiling = self.ceiling;
        let longest_trip;
        (self.scale, self.uniform) = match &self.steps {
            Steps::Grid { grid, times, delay } => {
                let longest_step = times.iter().copied().fold(0.0, f64::max);
                let entry = |factor: &f64| (longest_step * factor).min(ceiling);
                longest_trip = match delay {
                    Some(delay) => delay.iter().map(entry).sum(),
                    None => entry(&1.0) * self.map.places().count() as f64,
                };
                match delay {
                    // Every product of a length and a delay would be too many, and few are whole.
                    Some(_) if !grid.lengths_by_row.is_empty() => {
                        (Scale::finest(longest_trip, TIMES)?, None)
                    }
                    _ => fitted(grid_times(times, self.delays()), ceiling, longest_trip)?,
                }
            }
            Steps::Links(links) => {
                // A shortest trip leaves no place twice.
                let longest = |from| times_of(links.row(from)).fold(0.0, f64::max).min(ceiling);
                longest_trip = (0..links.rows() as u32).map(longest).sum();
                fitted(times_of(links.items()), ceiling, longest_trip)?
            }
            Steps::Table(out) => {
                let times = self.table_times(out);
                longest_trip = times.clone().fold(0.0, f64::max).min(ceiling);
                (fitted(times, ceiling, longest_trip)?.0, None)
            }
            Steps::Plane(points) => {
                longest_trip = line(sides(points), [0.0; 2]);
                (Scale::finest(longest_trip, TIMES)?, None)
            }
            Steps::Sphere(points) => {
                longest_trip = trip::<SPHERE>(line(sides(points), [0.0; SPHERE]));
                (Scale::finest(SPHERE_TOTAL, TIMES)?, None)
            }
        };
        self.longest = self.scale.ticks(longest_trip * (1.0 + SUM_ERROR)) + 1;
        Ok(self)
    }

    fn table_times(&self, out: &'a Adjacency<(u32, f64)>) -> impl Iterator<Item = f64> + Clone {
        let own = self.map.0.own_times.iter().copied();
        times_of(out.items()).chain(own.filter(|time| time.is_finite()))
    }

    /// No step above 0 is shorter than the first of these, and none is longer than the second.
    /// `None` between points, where a trip is a single step and its tick always fine.
    pub fn step_range(&self) -> Option<(f64, f64)> {
        Some(match &self.steps {
            Steps::Grid { times, .. } => {
                let (shortest, longest) = range(times.iter().copied());
                let (least, most) = range(self.delays().unwrap_or(&[1.0]).iter().copied());
                (shortest * least, longest * most)
            }
            Steps::Links(links) => range(times_of(links.items())),
            Steps::Table(out) => range(self.table_times(out)),
            Steps::Plane(_) | Steps::Sphere(_) => return None,
        })
    }

    /// How long it takes to enter each cell, if this is a grid with delays.
    pub fn delay(&self) -> Option<&Arc<Vec<f64>>> {
        match &self.steps {
            Steps::Grid { delay, .. } => delay.as_ref(),
            _ => None,
        }
    }

    fn delays(&self) -> Option<&[f64]> {
        self.delay().map(|delay| delay.as_slice())
    }

    pub fn is_table(&self) -> bool {
        matches!(self.steps, Steps::Table(_))
    }

    /// Whether steps chain into longer trips. Between points they would gain nothing.
    pub fn chains(&self) -> bool {
        matches!(self.steps, Steps::Grid { .. } | Steps::Links(_))
    }

    #[inline]
    fn ticks(&self, time: f64) -> i64 {
        match self.uniform {
            Some(ticks) => ticks,
            None if self.rounds_up => self.scale.ticks_up(time.min(self.ceiling)),
            None => self.scale.ticks_down(time.min(self.ceiling)),
        }
    }

    /// When a source reaches its own place, if it does. Only a table can say that it is not at once.
    #[inline]
    pub fn own_ticks(&self, source: u32) -> Option<i64> {
        match self.map.0.own_times.get(source as usize) {
            Some(&time) => time.is_finite().then(|| self.ticks(time)),
            None => Some(0),
        }
    }

    /// Calls `visit` with each index, open or not, one step from `from`, and the ticks of that step.
    /// Where steps do not chain, that from a place to itself is one of them.
    #[inline]
    pub fn steps(&self, from: u32, mut visit: impl FnMut(u32, i64)) {
        match &self.steps {
            Steps::Grid { grid, times, delay } => grid.around(from, |to, kind| {
                // A trip that runs against the walk enters the cell that the walk leaves.
                let factor = delay.as_ref().map_or(1.0, |delay| {
                    delay[if self.backward { from } else { to } as usize]
                });
                visit(
                    to,
                    self.ticks(times[grid.step_index(from, to, kind)] * factor),
                );
            }),
            Steps::Links(links) => self.along(links.row(from), visit),
            Steps::Table(out) => {
                if let Some(ticks) = self.own_ticks(from) {
                    visit(from, ticks);
                }
                self.along(out.row(from), visit);
            }
            Steps::Plane(points) => self.to_every_point(points, from, visit),
            Steps::Sphere(points) => self.to_every_point(points, from, visit),
        }
    }

    #[inline]
    fn along(&self, links: &[(u32, f64)], mut visit: impl FnMut(u32, i64)) {
        for &(to, time) in links {
            visit(to, self.ticks(time));
        }
    }

    fn to_every_point<const N: usize>(
        &self,
        points: &[[f64; N]],
        from: u32,
        mut visit: impl FnMut(u32, i64),
    ) {
        for (to, &point) in (0..).zip(points) {
            visit(
                to,
                self.ticks(trip::<N>(line(points[from as usize], point))),
            );
        }
    }
}

fn times_of(links: &[(u32, f64)]) -> impl Iterator<Item = f64> + Clone {
    links.iter().map(|&(_, time)| time)
}

/// Each of the `times` of a step, into a cell of each `delay`.
fn grid_times(times: &[f64], delay: Option<&[f64]>) -> impl Iterator<Item = f64> + Clone {
    let factors = delay.unwrap_or(&[1.0]).iter();
    factors.flat_map(move |factor| times.iter().map(move |time| time * factor))
}

/// The scale for steps of these `times`, and their ticks if there are any and they are the same.
fn fitted(
    times: impl Iterator<Item = f64> + Clone,
    ceiling: f64,
    longest_trip: f64,
) -> Fallible<(Scale, Option<i64>)> {
    let times = times.map(move |time| time.min(ceiling));
    let scale = Scale::fit(times.clone(), longest_trip, TIMES)?.in_lowest_terms(times.clone());
    let mut ticks = times.map(|time| scale.ticks_down(time));
    let first = ticks.next();
    Ok((
        scale,
        first.filter(|&first| ticks.all(|other| other == first)),
    ))
}
