//! The fields of the JSON that say who is reached and when, and in the user's words.

use spreadlab_formats::internal::schema::{
    BandRecord, Nullable, Number, ReachRecord, Record, SideRecord, ZoneRecord,
};

use crate::length::Ruler;
use crate::reach::{Reach, Side};
use crate::subject::Subject;
use crate::words::rounded;

pub(super) fn add_report(record: &mut Record, subject: &Subject) {
    let word = |word: &String| Some(word.clone()).filter(|word| !word.is_empty());
    record.title.clone_from(&subject.title);
    record.time_unit = word(&subject.units.time);
    record.value_unit = word(&subject.units.value);
    let walls = Ruler::of(subject.map).and_then(|ruler| ruler.of_plan(subject));
    record.length = walls.map(|(_, length)| sum(length));
    record.reach = Some(reach(subject, &Reach::of(subject)));
    if let Some(zones) = subject.zones {
        let zone = |(zone, own)| ZoneRecord {
            zone,
            reach: reach(subject, &own),
        };
        record.zones = Reach::by_zone(subject, zones)
            .into_iter()
            .map(zone)
            .collect();
    }
}

/// A number that was added up in floating point, without the noise of that.
fn sum(number: f64) -> Number {
    Number(rounded(number))
}

fn reach(subject: &Subject, reach: &Reach) -> ReachRecord {
    ReachRecord {
        targets: reach.targets,
        total: sum(reach.total),
        after: side(subject, &reach.after, reach.total),
        before: side(subject, &reach.before, reach.total),
    }
}

fn side(subject: &Subject, side: &Side, total: f64) -> SideRecord {
    let band = |(&time, &value): (&f64, &f64)| BandRecord {
        time: Number(time),
        value: sum(value),
        share: (total > 0.0).then(|| sum(value / total)),
    };
    let [time_90, time_95] = side.share_times.map(|time| {
        if subject.is_detailed() {
            time.map(Number).into()
        } else {
            Nullable::Absent
        }
    });
    SideRecord {
        reached: sum(side.reached),
        value: sum(side.value),
        first: side.first.map(|(_, time)| Number(time)),
        last: side.last.map(|(_, time)| Number(time)),
        mean: side.mean.map(sum),
        bands: subject.bands.iter().zip(&side.bands).map(band).collect(),
        time_90,
        time_95,
    }
}
