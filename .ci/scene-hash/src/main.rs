//! Prints the hash of the determinism test's scene.

fn main() {
    println!("{:016x}", scene_hash::scene_hash());
}
