//! Prints the hashes of the determinism test's scene.

use scene_hash::scene_hash;

fn main() {
    println!("{:016x} {:016x}", scene_hash(0), scene_hash(1));
}
