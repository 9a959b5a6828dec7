//! Awkward but ordinary scenes, in which the default settings must give the right result.

mod embedded;
mod ledges;
mod odd_shapes;
mod pressed;
mod walk;
