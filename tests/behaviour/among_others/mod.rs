//! Characters among characters, and on ground that is hard to load.

mod doors;
mod energy;
mod heads;
mod impacts;
pub mod light_ground;
mod own_body;
mod pile;
mod pressure;
mod promises;
mod soft_bodies;
pub mod throng;

use crate::rig::{ORDERS, RATES, Rig};

/// Runs `test` on an empty world with a character at `feet`, at every rate in both step orders.
pub fn each_rig(feet: [f32; 3], mut test: impl FnMut(Rig)) {
    for (order, hertz) in ORDERS.into_iter().flat_map(|order| RATES.map(|hertz| (order, hertz))) {
        println!("{order:?}, {hertz} Hz");
        test(Rig::new(feet).order(order).rate(hertz));
    }
}
