//! Signs in the links of a table that it is something else than it was read as.

use std::collections::HashMap;

use foldhash::fast::RandomState;
use spreadlab_core::internal::fault::Fallible;
use spreadlab_core::internal::map::{Format, Links, MapBuilder};
use spreadlab_core::internal::text::quoted;
use spreadlab_core::refuse;

use super::layout::Layout;
use super::list::List;
use crate::reading::Reading;
use crate::text::number::{is_number, plain};

/// A sign that needs memory or time for each link is sought in this many.
const SAMPLED_LINKS: usize = 5000;

/// Refuses a list that is as likely a distance table, and warns of one that may be.
pub(super) fn check_not_trips(list: &List, layout: &Layout, reading: &mut Reading) -> Fallible<()> {
    if layout.weight.is_none() {
        return Ok(());
    }
    let sides = Sides::of(list);
    if layout.names_trips || sides.as_ref().is_some_and(Sides::is_plainly_a_table) {
        refuse!(
            option: "format",
            "this could be a distance table or a network's links; \
             say which (--format od or --format edges)"
        );
    }
    let links = list.links().take(SAMPLED_LINKS);
    let stays = links.filter(|&(from, to, time)| from == to && time == 0.0);
    if layout.names_sites || stays.count() > 1 || sides.as_ref().is_some_and(Sides::is_like_a_table)
    {
        reading.warn(
            "this is read as links that work both ways and chain, but it looks like a distance \
             table; say which (--format od or --format edges)",
        );
    }
    Ok(())
}

/// The places that links start and end at.
struct Sides {
    origins: usize,
    destinations: usize,
    links: usize,
    /// Whether no place is on both sides.
    are_apart: bool,
}

impl Sides {
    /// `None` if the links join fewer than half of the pairs, which a network shows at once.
    fn of(list: &List) -> Option<Self> {
        let mut is_origin = vec![false; list.ids.len()];
        let mut is_destination = is_origin.clone();
        let (mut origins, mut destinations) = (0, 0);
        for (from, to, _) in list.links() {
            origins += usize::from(!std::mem::replace(&mut is_origin[from as usize], true));
            destinations += usize::from(!std::mem::replace(&mut is_destination[to as usize], true));
            if origins * destinations > 2 * list.count {
                return None;
            }
        }
        Some(Self {
            origins,
            destinations,
            links: list.count,
            are_apart: origins + destinations == list.ids.len(),
        })
    }

    fn fewest(&self) -> usize {
        self.origins.min(self.destinations)
    }

    /// Whether the links lead from each of some places to each of some others.
    fn is_plainly_a_table(&self) -> bool {
        /// A star or a few forks join all their pairs too.
        const FEWEST_ON_A_SIDE: usize = 3;
        self.are_apart
            && self.fewest() >= FEWEST_ON_A_SIDE
            && self.links == self.origins * self.destinations
    }

    /// Whether no links chain as they are listed, or few pairs lack one.
    fn is_like_a_table(&self) -> bool {
        /// Small networks are often as dense as that.
        const FEWEST_LINKS: [usize; 2] = [6, 12];
        let [fewest_apart, fewest_dense] = FEWEST_LINKS;
        let is_dense = 4 * self.links >= 3 * self.origins * self.destinations;
        self.fewest() > 1
            && (self.are_apart && self.links >= fewest_apart
                || is_dense && self.links >= fewest_dense)
    }
}

/// Links meet at places. Rows that hardly share an id are rather points, or rows of a matrix.
pub(super) fn check_joined(
    list: &List,
    layout: &Layout,
    has_header: bool,
    reading: &mut Reading,
) -> Fallible<()> {
    const WAYS_OUT: &str = "if the rows are sites with a time for each target, or coordinates, \
        say so (--format matrix or --format points), or else name the ends (--columns FROM,TO)";
    let (places, links) = (list.ids.len(), list.count);
    let is_scattered = places > links + 1 && 2 * places >= 3 * links;
    if !is_scattered || reading.options.format == Some(Format::Edges) {
        return Ok(());
    }
    let ids = || list.ids.iter().take(SAMPLED_LINKS);
    let has_decimals = |id: &str| {
        id.contains(['.', ',']) && is_number(id) && plain(id).is_none_or(|n| n.fract() != 0.0)
    };
    let is_numeric = ids().all(|id| is_number(id));
    let is_table = reading.options.format == Some(Format::Od);
    if ids().any(|id| has_decimals(id)) || is_table && is_numeric {
        refuse!(option: "format", "its first two columns seem to be numbers, and no ids; {WAYS_OUT}");
    }
    // Labels beside numbers make half of the ids numbers.
    let numbers = ids().filter(|id| is_number(id)).count();
    let has_many_parts = places > links + 2;
    if has_many_parts && (has_header || layout.weight.is_some()) && 3 * numbers >= ids().count() {
        reading.warn(format!("its links hardly meet; {WAYS_OUT}"));
    }
    Ok(())
}

/// Warns if an undirected list gives the two ways between two places different times.
pub(super) fn warn_of_two_times(list: &List, reading: &mut Reading) {
    let mut shortest = HashMap::<[u32; 2], f64, RandomState>::default();
    for (from, to, time) in list.links().take(SAMPLED_LINKS) {
        let known = shortest.entry([from, to]).or_insert(time);
        *known = time.min(*known);
    }
    let differs = |&(from, to, _): &(u32, u32, f64)| {
        shortest
            .get(&[to, from])
            .is_some_and(|&back| back != shortest[&[from, to]])
    };
    if let Some((from, to, _)) = list.links().take(SAMPLED_LINKS).find(differs) {
        let [from, to] = [from, to].map(|end| quoted(&list.ids[end as usize]));
        reading.warn(format!(
            "the way from {from} to {to} and the way back have different times, and the shorter \
             counts for both; say how links work (--directed or --undirected)"
        ));
    }
}

/// `listed` is the number of rows with a time from one place to another.
pub(super) fn warn_of_repeated_trips(listed: usize, table: &MapBuilder, reading: &mut Reading) {
    let Links::Table(trips) = &table.data().links else {
        return;
    };
    let kept = trips.pairs().filter(|(from, (to, _))| from != to).count();
    let repeated = listed.saturating_sub(kept);
    reading.skipped(repeated, "repeated trip");
    if repeated > 0 {
        reading.warn("some trips are listed more than once, and the shortest time counts");
    }
}
