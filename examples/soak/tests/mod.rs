//! Each judge must be able to fail, and each seed that has found a fault must pass.

mod judges;
mod seeds;
