//! Whether a plan on a grid with 4 neighbours rests on walls that touch only at a corner.

use super::spread::Spread;
use crate::map::{Links, Map, Place};

/// The steps down and across to the cells that touch a cell at a corner.
const CORNERS: [(isize, isize); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// The warning, if the spread would get further by passing the corners of the `plan`'s walls.
pub(crate) fn leak(map: &Map, spread: &Spread, plan: &[Place]) -> Option<String> {
    if !matches!(&map.0.links, Links::Grid(grid) if grid.diagonal.is_none()) {
        return None;
    }
    let gaps = Vec::from_iter(plan.iter().flat_map(|&wall| gaps_beside(map, spread, wall)));
    let leaks = |gap: &&Gap| spread.chance(gap.from) > spread.chance(gap.to);
    let first = gaps.iter().find(leaks)?;
    let loss = match spread.risk {
        Some(_) => String::new(),
        None => match behind(map, spread, &gaps) {
            1 => " and reach 1 more cell".to_owned(),
            cells => format!(" and reach {cells} more cells"),
        },
    };
    Some(format!(
        "the plan has walls that close a way only at a corner, such as {}; \
         a spread that can pass corners would leak there{loss}. To allow for that, use --neighbours 8",
        map.name(first.wall)
    ))
}

/// A diagonal step between a wall and another closed cell.
struct Gap {
    wall: Place,
    from: Place,
    to: Place,
}

/// The gaps at the corners of `wall`, each in both directions.
fn gaps_beside(map: &Map, spread: &Spread, wall: Place) -> Vec<Gap> {
    let open_at = |down: isize, across: isize| {
        let (rows, columns) = map.shape()?;
        let (row, column) = map.row_column(wall)?;
        let row = row.checked_add_signed(down).filter(|&row| row < rows)?;
        let column = column
            .checked_add_signed(across)
            .filter(|&it| it < columns)?;
        let place = map.place(row * columns + column)?;
        spread.walls.binary_search(&place).is_err().then_some(place)
    };
    let mut gaps = Vec::new();
    for (down, across) in CORNERS {
        if let (Some(one), None, Some(other)) =
            (open_at(down, 0), open_at(down, across), open_at(0, across))
        {
            gaps.extend([(one, other), (other, one)].map(|(from, to)| Gap { wall, from, to }));
        }
    }
    gaps
}

/// How many more cells the spread reaches if it also passes the `gaps`.
fn behind(map: &Map, spread: &Spread, gaps: &[Gap]) -> usize {
    let mut steps = Vec::from_iter(gaps.iter().map(|gap| (gap.from, gap.to)));
    steps.sort_unstable();
    let mut is_taken = map.mask(&spread.walls);
    let is_reached = |place: Place| spread.arrival(place).is_some();
    let entries = steps.iter().filter(|&&(from, _)| is_reached(from));
    let mut waiting = Vec::from_iter(entries.map(|&(_, to)| to));
    let mut cells = 0;
    while let Some(place) = waiting.pop() {
        if is_reached(place) || std::mem::replace(&mut is_taken[place.index()], true) {
            continue;
        }
        cells += 1;
        map.neighbours(place.0, |next| waiting.extend(map.place(next as usize)));
        let onward = &steps[steps.partition_point(|&(from, _)| from < place)..];
        let onward = onward.iter().take_while(|&&(from, _)| from == place);
        waiting.extend(onward.map(|&(_, to)| to));
    }
    cells
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64;

    use crate::{Map, Simulate};

    #[test]
    fn a_plan_leaks_just_where_eight_neighbours_would_reach_more() {
        const SIDE: usize = 5;
        let four = Map::grid(SIDE, SIDE, vec![true; SIDE * SIDE]).unwrap();
        let eight = four.clone().with_diagonals(1.0).unwrap();
        let mut random = Pcg64::seed_from_u64(0);
        let mut leaks = 0;
        for _ in 0..500 {
            let walls = Vec::from_iter(four.places().skip(1).filter(|_| random.random_bool(0.35)));
            let run = |map| {
                let question = Simulate::new(map).sources(four.places().take(1));
                question.walls(walls.clone()).run().unwrap()
            };
            let (narrow, wide) = (run(&four), run(&eight));
            assert_eq!(wide.warnings, [""; 0]);
            match wide.reached - narrow.reached {
                0 => assert_eq!(narrow.warnings, [""; 0]),
                more => {
                    assert!(narrow.warnings[0].contains(&format!("reach {more} more cell")));
                    leaks += 1;
                }
            }
        }
        assert!(leaks > 50, "{leaks}");
    }
}
