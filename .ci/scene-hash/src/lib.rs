//! The hashes of the determinism test's scene.

/// Runs the scene, and returns its first or its second hash. A wasm module exports this function.
#[unsafe(no_mangle)]
pub extern "C" fn scene_hash(index: usize) -> u64 {
    testbed::determinism::run().expect("the scene gives only valid input").hashes[index]
}
