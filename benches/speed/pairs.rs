//! Tables in which each row compares sealegs with itself, in two cases.

use std::ops::Range;

use testbed::speed::race::{Contestant, Options, WARM_UP, median, race};
use testbed::speed::scenes::Scene;

pub type Pair<'a> = [(&'a Scene, Box<dyn Contestant>); 2];

pub struct Table<'a> {
    /// Only the rows whose names contain this are run.
    filter: &'a str,
    runs: usize,
}

impl<'a> Table<'a> {
    /// Prints the head of the table with this `name`, if the `options` ask for it.
    pub fn begin(name: &str, options: &'a Options) -> Option<Self> {
        let filter = options.rows_of(name)?;
        println!("\n| From, to | First, ns | Second, ns | Second over first | Distances, m |");
        println!("| --- | --: | --: | --: | --: |");
        Some(Self { filter, runs: options.runs.get() })
    }

    /// Prints the second case's cost over the first's.
    pub fn row<'s>(&self, name: &str, ticks: usize, pair: impl Fn() -> Pair<'s>) {
        self.row_over(name, WARM_UP..WARM_UP + ticks, pair);
    }

    /// Does the same for these `ticks`, counted from the scene's first.
    pub fn row_over<'s>(&self, name: &str, ticks: Range<usize>, pair: impl Fn() -> Pair<'s>) {
        if !name.contains(self.filter) {
            return;
        }
        let runs: Vec<_> = (0..self.runs).map(|_| race(&mut pair(), ticks.clone())).collect();
        let [first, second] = [0, 1].map(|case| median(&runs, |run| run[case].nanoseconds));
        let ratio = median(&runs, |run| run[1].nanoseconds / run[0].nanoseconds);
        let [from, to] = [0, 1].map(|case| runs[0][case].metres);
        println!("| {name} | {first:.0} | {second:.0} | {ratio:.2} | {from:.1}, {to:.1} |");
    }
}
