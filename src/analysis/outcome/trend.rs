//! The power of time that a population follows. It is measured, never proven.
//!
//! The end of a run is fitted with `population = base + scale × age^power`. The base takes up the
//! cells that a large pattern starts with. A fit counts only if it is close, if the population has
//! gained much, and if it has had no deep fall, since a sawtooth rises as smoothly as anything.
//!
//! A young breeder still gains many of its cells at a steady rate, which hides the square. So a
//! parabola is fitted too.

/// A sample is kept once the run has grown by one part in so many.
const GROWTH_BETWEEN_SAMPLES: u64 = 32;
/// In a shorter run, a chaotic pattern may pass for one that grows steadily.
const MIN_GENERATIONS: u64 = 500;
/// The fit starts where the run was one part in so many of its length.
const FITTED_SPAN: u64 = 8;
/// In hundredths. On a plane, nothing can outgrow the square of time for long.
const POWERS: std::ops::RangeInclusive<u32> = 25..=225;
/// The fitted samples must end at least so many times as high as they start.
const MIN_GAIN: f64 = 1.25;
/// The most that they may stray from the fit, as a share of what they gain: the root mean square.
const MAX_ERROR: f64 = 0.015;
/// A parabola is preferred if its error is at most this share of the best power's,
const PARABOLA_ERROR: f64 = 0.85;
/// and if its square gives at least this share of the gain.
const MIN_SQUARE_SHARE: f64 = 0.5;
/// Falls are looked for from one part in so many of the run. Each tooth of a sawtooth is some
/// times as long as the last, and this covers the known ones.
const WATCHED_SPAN: u64 = 256;
/// A fall is deep if it loses more than this share of what has been gained.
const DEEP_FALL: f64 = 0.5;
/// A fall must show in the median of so many samples, as the beat of an engine does not.
const SMOOTHED_SAMPLES: usize = 5;
/// It must also lose at least this share of the whole population.
const LEAST_FALL: f64 = 0.1;

/// Growth that has been measured but not proven.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trend {
    /// To two decimals: about 1 for a wickstretcher, and 2 for a breeder.
    pub power: f64,
    /// The last generation that was measured.
    pub measured_to: u64,
}

/// The population at some age of a run.
#[derive(Clone, Copy, Debug)]
struct Sample {
    age: u64,
    population: f64,
}

/// The populations of one run, ever more sparsely.
#[derive(Default, Debug)]
pub struct PopulationLog {
    /// The latest is always kept.
    samples: Vec<Sample>,
}

impl PopulationLog {
    pub fn record(&mut self, age: u64, population: u128) {
        if let [.., kept, latest] = self.samples[..]
            && latest.age <= kept.age + kept.age / GROWTH_BETWEEN_SAMPLES
        {
            self.samples.pop();
        }
        self.samples.push(Sample { age, population: population as f64 });
    }

    /// `start` is the generation that the ages count from.
    pub fn trend(&self, start: u64) -> Option<Trend> {
        let last = self.samples.last().filter(|last| last.age >= MIN_GENERATIONS)?;
        let since = |span: u64| {
            &self.samples[self.samples.partition_point(|sample| sample.age < last.age / span)..]
        };
        let fitted = since(FITTED_SPAN);
        let first = fitted[0];
        if last.population < MIN_GAIN * first.population || has_deep_fall(since(WATCHED_SPAN)) {
            return None;
        }
        let power = best_power(fitted, last.population - first.population)?;
        Some(Trend { power, measured_to: start + last.age })
    }
}

/// `None` unless the samples follow it closely. `gain` is what they rise by.
fn best_power(samples: &[Sample], gain: f64) -> Option<f64> {
    let fit_of = |hundredths| (hundredths, Fit::of(samples, &[f64::from(hundredths) / 100.0]));
    let (hundredths, fit) =
        POWERS.map(fit_of).min_by(|(_, a), (_, b)| a.error.total_cmp(&b.error))?;
    // At either end of the range, the best power may lie beyond it.
    let is_in_range = hundredths != *POWERS.start() && hundredths != *POWERS.end();
    if !is_in_range || fit.error > MAX_ERROR * gain {
        return None;
    }
    let parabola = Fit::of(samples, &[1.0, 2.0]);
    if parabola.error <= PARABOLA_ERROR * fit.error && parabola.last_term >= MIN_SQUARE_SHARE * gain
    {
        return Some(2.0);
    }
    Some(f64::from(hundredths) / 100.0)
}

/// The sum of a constant and some powers of the age that is closest to some samples.
struct Fit {
    /// How far the samples stray from it: the root mean square.
    error: f64,
    /// The cells that the last of the powers stands for, at the last sample.
    last_term: f64,
}

impl Fit {
    /// Least squares, by Gram-Schmidt: each term is fitted to what those before it have left.
    fn of(samples: &[Sample], powers: &[f64]) -> Self {
        let last_age = samples[samples.len() - 1].age as f64;
        let mut residuals: Vec<_> = samples.iter().map(|sample| sample.population).collect();
        let mut terms: Vec<Vec<f64>> = Vec::new();
        let mut last_term = 0.0;
        for &power in [0.0].iter().chain(powers) {
            let value = |sample: &Sample| (sample.age as f64 / last_age).powf(power);
            let mut term: Vec<_> = samples.iter().map(value).collect();
            for earlier in &terms {
                remove_multiple(&mut term, earlier);
            }
            last_term = remove_multiple(&mut residuals, &term);
            terms.push(term);
        }
        let error = (dot_product(&residuals, &residuals) / samples.len() as f64).sqrt();
        Self { error, last_term }
    }
}

/// Takes away the multiple of `term` that leaves the least, and returns its factor.
fn remove_multiple(values: &mut [f64], term: &[f64]) -> f64 {
    let factor = dot_product(values, term) / dot_product(term, term);
    for (value, part) in values.iter_mut().zip(term) {
        *value -= factor * part;
    }
    factor
}

fn dot_product(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Whether the population has risen and then lost much of its gain.
fn has_deep_fall(samples: &[Sample]) -> bool {
    let mut least = f64::INFINITY;
    let mut peak = 0.0;
    let mut gain = 0.0;
    for population in samples.windows(SMOOTHED_SAMPLES).map(median_population) {
        least = least.min(population);
        if population > peak {
            peak = population;
            gain = peak - least;
        }
        let fall = peak - population;
        if gain > 0.0 && fall > DEEP_FALL * gain && fall > LEAST_FALL * peak {
            return true;
        }
    }
    false
}

fn median_population(samples: &[Sample]) -> f64 {
    let mut populations: Vec<_> = samples.iter().map(|sample| sample.population).collect();
    populations.sort_by(f64::total_cmp);
    populations[populations.len() / 2]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The power after so many generations, of a population that has an engine's beat on top.
    fn power_of(generations: u64, population: impl Fn(f64) -> f64) -> Option<f64> {
        let mut log = PopulationLog::default();
        for age in 1..=generations {
            log.record(age, population(age as f64) as u128 + u128::from(age * 7 % 30));
        }
        let trend = log.trend(100)?;
        assert_eq!(trend.measured_to, 100 + generations);
        Some(trend.power)
    }

    #[test]
    fn a_power_is_measured_whatever_the_pattern_starts_with() {
        for (power, scale) in [(0.5, 100.0), (1.0, 0.4), (1.5, 0.01), (2.0, 0.001)] {
            for base in [50.0, 9000.0] {
                let found = power_of(50_000, |age| base + scale * age.powf(power)).unwrap();
                assert!((found - power).abs() <= 0.02, "{found}, not {power}");
            }
        }
        let young_breeder = |age: f64| 4000.0 + 4.0 * age + age * age / 3000.0;
        assert_eq!(power_of(20_000, young_breeder), Some(2.0));
    }

    #[test]
    fn a_population_that_is_level_or_falls_or_has_stopped_growing_has_no_trend() {
        assert_eq!(power_of(20_000, |_| 300.0), None);
        assert_eq!(power_of(20_000, |age| 30_000.0 - age), None);
        assert_eq!(power_of(20_000, |age| 300.0 + age.min(12_000.0)), None);
        assert_eq!(power_of(20_000, |age| 300.0 + (age / 2000.0).exp()), None);
    }

    #[test]
    fn a_sawtooth_has_no_trend_anywhere_on_a_tooth() {
        for expansion in [6.0_f64, 21.0, 47.0, 121.0] {
            // Each tooth rises for the first third of its length, and falls for the rest.
            let sawtooth = |age: f64| {
                let start = 1000.0 * expansion.powf((age / 1000.0).log(expansion).floor());
                let end = start * expansion;
                200.0 + (age - start).min((end - age) / 2.0) / 4.0
            };
            for generations in (1..=40).map(|step| step * 2000) {
                assert_eq!(power_of(generations, sawtooth), None, "{expansion}, {generations}");
            }
        }
    }
}
