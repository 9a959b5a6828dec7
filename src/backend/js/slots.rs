//! A table that is filled through a shared borrow, as a tick comes to need each entry.

use std::sync::OnceLock;

type Page<T> = Box<[OnceLock<Box<T>>]>;

/// The entries lie in pages of doubling size, so that none ever moves.
pub(super) struct Slots<T>([OnceLock<Page<T>>; 32]);

/// Returns the page that has a place, and its index there.
#[inline]
fn locate(place: u32) -> Option<(usize, usize)> {
    let number = place.checked_add(1)?;
    Some((number.ilog2() as usize, (number - (1 << number.ilog2())) as usize))
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<T> Slots<T> {
    /// Returns the entry at `place`, which is `read` if it is not known. An empty place takes no memory.
    #[inline]
    pub fn get(&self, place: u32, read: impl FnOnce() -> Option<T>) -> Option<&T> {
        let (page, index) = locate(place)?;
        match self.0[page].get().and_then(|slots| slots[index].get()) {
            Some(known) => Some(known),
            None => self.fill(page, index, read),
        }
    }

    #[cold]
    fn fill(&self, page: usize, index: usize, read: impl FnOnce() -> Option<T>) -> Option<&T> {
        let entry = Box::new(read()?);
        let slots =
            self.0[page].get_or_init(|| (0..1u32 << page).map(|_| OnceLock::new()).collect());
        Some(slots[index].get_or_init(|| entry))
    }

    pub fn get_mut(&mut self, place: u32) -> Option<&mut T> {
        Some(self.slot(place)?.get_mut()?)
    }

    pub fn forget(&mut self, place: u32) {
        self.slot(place).map(OnceLock::take);
    }

    fn slot(&mut self, place: u32) -> Option<&mut OnceLock<Box<T>>> {
        let (page, index) = locate(place)?;
        Some(&mut self.0[page].get_mut()?[index])
    }
}
