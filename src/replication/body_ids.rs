//! The game's own names for bodies.

use std::collections::{BTreeMap, HashMap};

use crate::error::{Error, invalid};
use crate::handle::RigidBodyHandle;

/// Pairs the game's own ids, which are the same on every machine, with this machine's handles.
///
/// Give an id to each body that players ride, push, sit on or have as a reference. Fixed ground needs
/// none. An id under 128 takes one byte on the wire, and the largest takes ten.
#[derive(Clone, Debug, Default)]
pub struct BodyIds {
    handles: BTreeMap<u64, RigidBodyHandle>,
    ids: HashMap<RigidBodyHandle, u64>,
}

impl BodyIds {
    /// Names `body` by `id`, in place of any pair that either of them was in.
    pub fn insert(&mut self, id: u64, body: RigidBodyHandle) {
        self.remove(id);
        if let Some(old) = self.ids.insert(body, id) {
            self.handles.remove(&old);
        }
        self.handles.insert(id, body);
    }

    /// Forgets `id`, and returns the body that it named.
    pub fn remove(&mut self, id: u64) -> Option<RigidBodyHandle> {
        self.handles.remove(&id).inspect(|body| _ = self.ids.remove(body))
    }

    /// The body that `id` names.
    pub fn body(&self, id: u64) -> Option<RigidBodyHandle> {
        self.handles.get(&id).copied()
    }

    /// The id of `body`.
    pub fn id(&self, body: RigidBodyHandle) -> Option<u64> {
        self.ids.get(&body).copied()
    }

    pub(super) fn handles(&self) -> impl Iterator<Item = RigidBodyHandle> {
        self.handles.values().copied()
    }

    /// Lists the pairs in the order of their ids.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (u64, RigidBodyHandle)> {
        self.handles.iter().map(|(&id, &body)| (id, body))
    }

    pub(crate) fn require(&self, id: u64) -> Result<RigidBodyHandle, Error> {
        self.body(id).ok_or_else(|| invalid(&id, &"an id that is in `BodyIds`"))
    }
}

impl FromIterator<(u64, RigidBodyHandle)> for BodyIds {
    fn from_iter<I: IntoIterator<Item = (u64, RigidBodyHandle)>>(pairs: I) -> Self {
        let mut ids = Self::default();
        pairs.into_iter().for_each(|(id, body)| ids.insert(id, body));
        ids
    }
}
