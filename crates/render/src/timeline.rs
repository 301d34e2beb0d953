//! How much value is reached by when.

/// More than the share by which a sum of values in floating point can fall short.
const SUM_ERROR: f64 = 1e-12;

/// The spread's coming to one target.
pub struct Arrival {
    /// When it is reached.
    pub time: f64,
    /// What it is worth.
    pub value: f64,
}

/// Arrivals in order of time, each with the value of all up to it.
pub struct Timeline(Vec<Arrival>);

impl Timeline {
    /// The `arrivals` may come in any order.
    pub fn new(mut arrivals: Vec<Arrival>) -> Self {
        arrivals.sort_unstable_by(|a, b| a.time.total_cmp(&b.time));
        let mut sum = 0.0;
        for arrival in &mut arrivals {
            sum += arrival.value;
            arrival.value = sum;
        }
        Self(arrivals)
    }

    /// The value that is reached by `time`.
    pub fn value_by(&self, time: f64) -> f64 {
        let in_time = &self.0[..self.0.partition_point(|it| it.time <= time)];
        in_time.last().map_or(0.0, |last| last.value)
    }

    /// When this much value is reached, if it ever is.
    pub fn time_of(&self, value: f64) -> Option<f64> {
        let needed = value * (1.0 - SUM_ERROR);
        let enough = self.0.get(self.0.partition_point(|it| it.value < needed));
        enough.map(|arrival| arrival.time)
    }
}
