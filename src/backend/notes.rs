//! Noting what a recorded tick reads of its world.

#![cfg_attr(not(feature = "recording"), allow(dead_code))]

use std::cell::RefCell;

use crate::geometry::Bounds;
use crate::handle::{ColliderHandle, RigidBodyHandle};

/// One thing that has been read.
pub(super) enum Note {
    /// A collider and its body, with its box if the broad phase has found it.
    Shape(ColliderHandle, Option<Bounds>),
    Body(RigidBodyHandle),
    Joints(RigidBodyHandle),
}

/// All that a tick has read, with repeats.
#[derive(Default)]
pub(super) struct Notes {
    pub shapes: Vec<(ColliderHandle, Option<Bounds>)>,
    pub bodies: Vec<RigidBodyHandle>,
    pub jointed: Vec<RigidBodyHandle>,
}

// A crowd's threads share one view of the world, so the notes cannot be in that.
thread_local!(static NOTES: RefCell<Notes> = RefCell::default());

impl Notes {
    /// Lends this thread's notes.
    #[inline]
    pub fn with(work: impl FnOnce(&mut Self)) {
        NOTES.try_with(|notes| notes.try_borrow_mut().map(|mut notes| work(&mut notes)).ok()).ok();
    }
}

impl Note {
    #[inline(never)]
    pub fn take_down(self) {
        Notes::with(|notes| match self {
            Self::Shape(collider, leaf) => match notes.shapes.last_mut() {
                Some((last, known)) if *last == collider => *known = known.or(leaf),
                _ => notes.shapes.push((collider, leaf)),
            },
            Self::Body(body) => notes.bodies.push(body),
            Self::Joints(body) => notes.jointed.push(body),
        });
    }
}
