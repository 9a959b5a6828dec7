//! Leaving out the pieces of one-way decks that the capsule is passing through.

use arrayvec::ArrayVec;

use super::nearby_collider::{NearbyCollider, Solidity};
use super::viewpoint::Viewpoint;
use crate::geometry::Piece;

/// The one-way pieces that a gather has found the foot in. Four tiles can meet at one place.
pub(super) type EnteredPieces = ArrayVec<Piece, 4>;

/// Removes those pieces of a one-way `deck`, from index `first` on, that the capsule is passing
/// through. Only the pieces that it starts clear of can catch it.
pub(super) fn remove_passed_pieces(
    viewpoint: &Viewpoint,
    deck: &NearbyCollider,
    (pieces, first): (&mut Vec<Piece>, usize),
    entered: &mut EnteredPieces,
) {
    let capsule = &viewpoint.capsule;
    let shape = capsule.cast_shape(capsule.padded_radius - capsule.slop);
    let overlaps =
        |piece: &mut Piece| piece.separation_within(deck.start, shape.core, shape.radius).is_some();
    let mut is_inside = false;
    for piece in pieces.extract_if(first.., overlaps) {
        is_inside = true;
        if piece.separation_from(deck.start).distance < shape.radius {
            entered.try_push(piece).ok();
        }
    }
    // A capsule that is part way through a thick mesh must not land on the mesh's bottom triangles.
    if is_inside && viewpoint.ground != Some(deck.handle) {
        pieces.truncate(first);
    }
}

/// Removes the one-way pieces that are nearest to the foot where they adjoin one that it has `entered`.
/// A deck that is made of tiles would otherwise catch the foot on the rim of the next tile.
#[cold]
pub(super) fn remove_adjoining_pieces(
    Viewpoint { capsule, ground, .. }: &Viewpoint,
    colliders: &[NearbyCollider],
    pieces: &mut Vec<Piece>,
    entered: &mut EnteredPieces,
) {
    let bears = |piece: &Piece| *ground == Some(colliders[piece.owner].handle);
    if !pieces.iter().any(bears) {
        pieces.retain(|piece| {
            let deck = &colliders[piece.owner];
            let adjoins = |passed: &Piece| {
                passed.separation_from(piece.separation_from(deck.start).point).distance
                    < capsule.slop
            };
            !(matches!(deck.solidity, Solidity::OneWay(_)) && entered.iter().any(adjoins))
        });
    }
    entered.clear();
}
