//! The motor's working memory for one tick, and the result of a slide, which points into it.

use std::cell::Cell;
use std::ops::Range;

use super::contact_plane::ContactPlane;
use super::crush::Crush;
use super::gather::GatherBuffers;
use super::one_way::EnteredPieces;
use super::surroundings::Surroundings;
use super::viewpoint::Viewpoint;
use crate::backend::CanonicalOrder;
use crate::math::Vec3A;
use crate::support::LastMove;

/// How many pieces and contact planes the buffers start with room for. It suits a
/// cluttered level, so that the first busy corner does not allocate in the middle of a game.
const INITIAL_PIECES: usize = 512;
/// How many colliders the buffers start with room for, for the same reason.
const INITIAL_COLLIDERS: usize = 64;

/// A thread's working memory. The buffers that a motor fills carry nothing from one motor to the next.
pub(crate) struct Scratch {
    /// The move of the body that the last rider has followed.
    pub last_move: LastMove,
    gather: GatherBuffers,
    planes: Vec<ContactPlane>,
}

impl Scratch {
    /// Lends this thread's buffers. Sharing them keeps a character small, and a crowd in the cache.
    #[inline(always)]
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static SPARE: Cell<Option<Box<Scratch>>> = const { Cell::new(None) });

        let mut scratch = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_else(Self::allocate);
        let result = work(&mut scratch);
        // A piece may share a shape, and Rapier has to copy a shared shape in order to change it.
        scratch.gather.pieces.clear();
        (scratch.gather.unsupported, scratch.gather.place_in_row) = (None, None);
        scratch.planes.clear();
        SPARE.try_with(|spare| spare.set(Some(scratch))).ok();
        result
    }

    #[cold]
    fn allocate() -> Box<Self> {
        let gather = GatherBuffers {
            found: CanonicalOrder::with_capacity(INITIAL_PIECES),
            colliders: Vec::with_capacity(INITIAL_COLLIDERS),
            earlier: Vec::with_capacity(INITIAL_COLLIDERS),
            pieces: Vec::with_capacity(INITIAL_PIECES),
            unsupported: None,
            place_in_row: None,
            entered: EnteredPieces::new(),
        };
        let (last_move, planes) = (LastMove::default(), Vec::with_capacity(INITIAL_PIECES));
        Box::new(Self { last_move, gather, planes })
    }
}

/// The surroundings and the contact log of one tick. A function that needs no contact planes takes
/// only the surroundings.
pub(crate) struct Motor<'a> {
    pub near: Surroundings<'a>,
    pub contacts: ContactLog<'a>,
}

impl<'a> Motor<'a> {
    #[inline]
    pub fn new(viewpoint: Viewpoint<'a>, scratch: &'a mut Scratch) -> Self {
        let Scratch { gather, planes, .. } = scratch;
        Self {
            near: Surroundings::new(viewpoint, gather),
            contacts: ContactLog { planes, has_overflowed: false },
        }
    }
}

/// What the slides of one tick have met.
pub(crate) struct ContactLog<'a> {
    planes: &'a mut Vec<ContactPlane>,
    /// Whether a slide met more pieces than it has planes for, and stopped short.
    pub has_overflowed: bool,
}

impl ContactLog<'_> {
    /// Starts a slide that has met nothing so far on its way to `position`.
    #[inline]
    pub fn begin_slide(&self, position: Vec3A) -> SlideResult {
        let first = self.planes.len();
        SlideResult {
            position,
            planes: first..first,
            met: 0,
            skin_given_up: 0.0,
            is_squeezed: false,
            crush: None,
        }
    }

    /// Returns the contact planes of `slide`. Once it has ended, they are what the capsule touches.
    #[inline]
    pub fn planes(&self, slide: &SlideResult) -> &[ContactPlane] {
        &self.planes[slide.planes.clone()]
    }

    /// Returns the planes of all that `slide` has met, including what it ended clear of.
    #[inline]
    pub fn planes_met(&self, slide: &SlideResult) -> &[ContactPlane] {
        &self.planes[slide.planes.start..][..slide.met]
    }

    /// Adds a plane to `slide`, which must be the one that was begun last.
    pub(super) fn add(&mut self, slide: &mut SlideResult, plane: ContactPlane) {
        self.planes.push(plane);
        slide.planes.end += 1;
        slide.met += 1;
    }

    /// Keeps only those planes of `slide` that the skin comes within `slop` of at `base`.
    pub(super) fn retain_touching(&mut self, slide: &mut SlideResult, base: Vec3A, slop: f32) {
        let mut kept = slide.planes.start;
        for index in slide.planes.clone() {
            if self.planes[index].clearance(base) < slop && !self.planes[index].is_precaution {
                self.planes.swap(kept, index);
                kept += 1;
            }
        }
        slide.planes.end = kept;
    }
}

/// Where a slide ended, and what it cost to fit there.
pub(crate) struct SlideResult {
    pub position: Vec3A,
    /// Where the slide's contact planes are in the log.
    planes: Range<usize>,
    /// How many planes the slide has had in all. Those that it ended clear of follow the others.
    met: usize,
    /// The depth of skin that was given up to fit.
    pub(super) skin_given_up: f32,
    /// Whether anything had to give way for the capsule to fit.
    pub is_squeezed: bool,
    /// What crushes the capsule, if even its bare shape has no room.
    pub crush: Option<Crush>,
}
