//! Each judge must be able to fail, and each seed that has ever failed must pass.

mod judges;
mod seeds;
