//! Seeded random values for the property tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::math::Vec3A;

pub(super) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub(super) fn vector(size: f32) -> impl Strategy<Value = Vec3A> {
    prop::array::uniform3(-size..size).prop_map(Vec3A::from)
}

/// Generates unit vectors. Half of them lie along an axis or a diagonal, which is where ties and
/// parallel edges occur.
pub(super) fn direction() -> impl Strategy<Value = Vec3A> {
    prop_oneof![vector(1.0), vector(1.5).prop_map(Vec3A::round)]
        .prop_filter_map("zero", Vec3A::try_normalize)
}
