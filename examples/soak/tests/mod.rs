//! Each judge must be able to fail, and the seed of each fault that is fixed must pass.

mod judges;
mod reports;
mod seeds;
