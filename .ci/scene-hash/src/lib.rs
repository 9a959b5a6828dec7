//! The hash of the determinism test's scene.

#[path = "../../../tests/determinism/scene.rs"]
mod scene;

/// Runs the scene, and returns its hash. A wasm module exports this function.
#[unsafe(no_mangle)]
pub extern "C" fn scene_hash() -> u64 {
    scene::run().expect("the scene gives only valid input").hash
}
