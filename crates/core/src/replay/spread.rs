//! The replay: one plain function that every reported plan passes through.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::fault::Fallible;
use crate::map::{Map, Place};
use crate::number::coarse::{blurred, hidden};
use crate::number::layer::Layer;
use crate::number::scale::Scale;
use crate::replay::arrivals::{Arrivals, arrivals};
use crate::replay::risk::Risk;
use crate::replay::travel::Travel;

pub(crate) use crate::replay::arrivals::NEVER;

/// How far a spread gets and when. [`Simulate`](crate::Simulate) has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Spread {
    /// Where it starts, in order.
    pub sources: Vec<Place>,
    /// The walls that stand, in order.
    pub walls: Vec<Place>,
    /// The places that `time` waits for, in order. `None` waits for whatever is reached.
    pub targets: Option<Vec<Place>>,
    /// Whether times are those of the trip to a source.
    pub toward_sites: bool,
    /// The total value of the places that are neither reached nor walled. With scenarios, its mean.
    pub safe: f64,
    /// The number of places reached, the sources among them. With scenarios, its mean, rounded.
    pub reached: usize,
    /// When the last target is reached: 0 without any, and `None` if one never is.
    pub time: Option<f64>,
    /// The target that is reached last, or the first that never is.
    pub last: Option<Place>,
    /// From [`Simulate`](crate::Simulate), where rounding is coarse enough to matter.
    #[cfg_attr(feature = "serde", serde(default))]
    pub warnings: Vec<String>,
    /// With scenarios, what they come to. No place then has an arrival, and there is no `time`.
    #[cfg_attr(feature = "serde", serde(default))]
    pub risk: Option<Risk>,
    /// From [`Simulate`](crate::Simulate), the same spread without the plan, if there is a plan.
    #[cfg_attr(feature = "serde", serde(default))]
    pub without_plan: Option<Box<Self>>,
    /// From [`Simulate`](crate::Simulate) with costs, that of each wall or site of the plan, in order.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) costs: Option<Vec<(Place, f64)>>,
    #[cfg_attr(feature = "serde", serde(default))]
    delay: Option<Arc<Vec<f64>>>,
    pub(crate) ticks: Vec<i64>,
    pub(crate) safe_ticks: i64,
    pub(crate) origins: Vec<u32>,
    scale: Scale,
    pub(crate) values: Values,
    /// If the steps had a ceiling that some trips reach: its time, and the spread without it.
    #[cfg_attr(feature = "serde", serde(default))]
    far: Option<Box<(f64, Self)>>,
}

impl Spread {
    /// When a place is reached, if it ever is.
    pub fn arrival(&self, place: Place) -> Option<f64> {
        let timed = self.timing(place)?;
        Some(timed.scale.number(timed.ticks[place.index()]))
    }

    /// The source that reaches a place first, if any does.
    pub fn origin(&self, place: Place) -> Option<Place> {
        Some(Place(self.timing(place)?.origins[place.index()]))
    }

    /// What a place is worth. That is 1 unless the question had values, and 0 where it had none.
    pub fn value(&self, place: Place) -> f64 {
        match self.values.of(place) {
            0 => number_of(self.values.aside.as_deref(), place).unwrap_or(0.0),
            ticks => self.values.scale.number(ticks),
        }
    }

    /// What a wall or a site of the plan costs, if this is a simulation with costs.
    pub fn cost(&self, place: Place) -> Option<f64> {
        number_of(self.costs.as_deref(), place)
    }

    /// The chance that a place is reached. Without scenarios it is 0 or 1.
    pub(crate) fn chance(&self, place: Place) -> f64 {
        match &self.risk {
            Some(risk) => risk.chance(place),
            None => self.arrival(place).is_some().into(),
        }
    }

    /// Whether the question had values.
    pub fn has_values(&self) -> bool {
        self.values.ticks.is_some()
    }

    /// Whether a place with a wall keeps its value, and so counts in `safe`.
    pub fn keeps_walls(&self) -> bool {
        self.values.keeps_walls
    }

    /// The spread of many scenarios. Each has its own times, so this has none.
    pub(crate) fn of_risk(
        risk: Risk,
        sources: Vec<Place>,
        walls: Vec<Place>,
        values: &Values,
        (safe, reached): (f64, usize),
    ) -> Self {
        Self {
            sources,
            walls,
            targets: None,
            toward_sites: false,
            safe,
            reached,
            time: None,
            last: None,
            warnings: Vec::new(),
            risk: Some(risk),
            without_plan: None,
            costs: None,
            delay: None,
            ticks: Vec::new(),
            safe_ticks: 0,
            origins: Vec::new(),
            scale: Scale::WHOLE,
            values: values.clone(),
            far: None,
        }
    }

    /// The spread that knows the trip to `place`, if there is such a trip.
    fn timing(&self, place: Place) -> Option<&Self> {
        let ticks = *self.ticks.get(place.index())?;
        (ticks != NEVER).then(|| match self.far.as_deref() {
            Some((ceiling, far)) if self.scale.number(ticks) >= *ceiling => far,
            _ => self,
        })
    }

    /// The warning if rounding down hides more than a tiny share of the time. The spread is one
    /// along `travel`.
    pub(crate) fn hidden_time(&self, travel: &Travel) -> Option<String> {
        let (last, time) = self.last.zip(self.time)?;
        let scale = self.timing(last)?.scale;
        if !travel.may_hide(scale, time, self.reached) {
            return None;
        }
        let real = self.again(&travel.rounded_up()).time?;
        hidden("time", time, real, scale)
    }

    /// The same spread along other steps.
    pub(crate) fn again(&self, travel: &Travel) -> Self {
        let (sources, walls) = (self.sources.clone(), self.walls.clone());
        replay(travel, &self.values, sources, walls, self.targets.clone())
    }
}

/// The number of `place` in a list that is in order.
fn number_of(list: Option<&[(Place, f64)]>, place: Place) -> Option<f64> {
    let list = list?;
    let at = list.binary_search_by_key(&place, |&(own, _)| own).ok()?;
    Some(list[at].1)
}

/// The chance that `spread` reaches a place. Without scenarios it is 0 or 1.
pub fn chance(spread: &Spread, place: Place) -> f64 {
    spread.chance(place)
}

/// How long it takes to enter each cell in `spread`, if it had delays. It is 0 where none was needed.
pub fn delay(spread: &Spread) -> Option<&[f64]> {
    spread.delay.as_ref().map(|delay| delay.as_slice())
}

/// The steps that `like` took. They do not depend on its walls, so they serve any plan.
pub(crate) fn travel_of<'a>(map: &'a Map, like: &Spread) -> Fallible<Travel<'a>> {
    let delay = delay(like).map(|delay| Layer::new(delay.to_vec()));
    Travel::new(map, &map.0.open, &[], delay.as_ref(), like.toward_sites)
}

/// A spread with the delays, values and targets of `like`, from other `sources` round other `walls`.
/// `like` has no scenarios, and its walls and sources stay where they had no delay.
/// `travel` is what [`travel_of`] gave for it.
pub(crate) fn again_along(
    travel: &Travel,
    like: &Spread,
    sources: &[Place],
    walls: &[Place],
) -> Fallible<Spread> {
    let map = travel.map;
    let sources = map.checked("sources", sources)?;
    let walls = map.checked("walls", walls)?;
    map.passable(&walls, &sources)?;
    let targets = like.targets.clone();
    Ok(replay(travel, &like.values, sources, walls, targets))
}

/// What each place is worth, in ticks.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Values {
    ticks: Option<Arc<[i64]>>,
    /// The sources and walls that have a value. It is never safe, so it has no ticks, but a report
    /// counts the people who live at a clinic.
    #[cfg_attr(feature = "serde", serde(default))]
    aside: Option<Arc<[(Place, f64)]>>,
    pub scale: Scale,
    /// Says that the tick is coarse, if it is.
    pub warning: Option<String>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub keeps_walls: bool,
}

impl Values {
    pub const ONE_EACH: Self = Self {
        ticks: None,
        aside: None,
        scale: Scale::WHOLE,
        warning: None,
        keeps_walls: false,
    };

    /// As [`new`](Self::new), but if walls keep their value, those that stand have one too.
    pub fn of_walls(
        map: &Map,
        layer: Option<&Layer>,
        open: &[bool],
        sources: &[Place],
        keeps_walls: bool,
    ) -> Fallible<Self> {
        let valued = if keeps_walls { &map.0.open } else { open };
        let mut values = Self::new(map, layer, valued, sources)?;
        values.keeps_walls = keeps_walls;
        if let Some(layer) = layer {
            let unticked = map.places().filter(|&place| values.of(place) == 0);
            let aside = unticked.filter_map(|place| Some((place, layer.usable(place)?)));
            values.aside = Some(aside.filter(|&(_, value)| value > 0.0).collect());
        }
        Ok(values)
    }

    /// Checks the values of the `open` places that are no `sources`.
    pub fn new(
        map: &Map,
        layer: Option<&Layer>,
        open: &[bool],
        sources: &[Place],
    ) -> Fallible<Self> {
        let Some(layer) = layer else {
            return Ok(Self::ONE_EACH);
        };
        let numbers = layer.needed(map, "value", |place| {
            open[place.index()] && sources.binary_search(&place).is_err()
        })?;
        let scale = Scale::fit(numbers.iter().copied(), numbers.iter().sum(), "the values")
            .map_err(|fault| layer.blamed_for(fault))?;
        // However little a place is worth, it must not pass for one that nobody needs to reach.
        let ticks = |&number: &f64| scale.ticks(number).max((number > 0.0).into());
        Ok(Self {
            ticks: Some(numbers.iter().map(ticks).collect()),
            aside: None,
            scale,
            warning: blurred(&numbers, scale),
            keeps_walls: false,
        })
    }

    pub fn of(&self, place: Place) -> i64 {
        self.ticks
            .as_ref()
            .map_or(1, |ticks| ticks.get(place.index()).copied().unwrap_or(0))
    }
}

/// Spreads from `sources` round `walls`. The sets are sorted, and no source is a wall.
pub(crate) fn replay(
    travel: &Travel,
    values: &Values,
    sources: Vec<Place>,
    walls: Vec<Place>,
    targets: Option<Vec<Place>>,
) -> Spread {
    let map = travel.map;
    let mut open = map.0.open.clone();
    for wall in &walls {
        open[wall.index()] = false;
    }
    let Arrivals { ticks, origins } = arrivals(travel, &open, &sources);
    let is_reached = |place: &Place| ticks[place.index()] != NEVER;
    let safe_ticks = map
        .places()
        .filter(|place| (values.keeps_walls || open[place.index()]) && !is_reached(place))
        .map(|place| values.of(place))
        .sum();
    let earliest_last = |place: &Place| Reverse(ticks[place.index()]);
    let last = match &targets {
        Some(targets) => targets.iter().copied().min_by_key(earliest_last),
        None => map.places().filter(is_reached).min_by_key(earliest_last),
    };
    let mut spread = Spread {
        sources,
        walls,
        targets,
        toward_sites: travel.backward,
        safe: values.scale.number(safe_ticks),
        reached: map.places().filter(is_reached).count(),
        time: Some(0.0),
        last,
        ticks,
        safe_ticks,
        origins,
        scale: travel.scale,
        values: values.clone(),
        warnings: Vec::new(),
        risk: None,
        without_plan: None,
        costs: None,
        delay: travel.delay().cloned(),
        far: None,
    };
    let is_far = |place| spread.arrival(place) >= Some(travel.ceiling);
    if let Some(uncapped) = &travel.uncapped
        && map.places().any(is_far)
    {
        let far = spread.again(uncapped);
        if last.is_some_and(is_far) {
            spread.last = far.last;
        }
        spread.far = Some(Box::new((travel.ceiling, far)));
    }
    if let Some(last) = spread.last {
        spread.time = spread.arrival(last);
    }
    spread
}
