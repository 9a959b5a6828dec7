//! Reading the numbers in a glTF file's buffers, whatever type they are stored as.

use std::borrow::Cow;
use std::cell::OnceCell;

use anyhow::{Context, Result, bail, ensure};

use super::extensions::missing_data;
use super::schema::{Document, View, Whole};

/// Reads a file beside the level's own, by its relative path.
pub type Sibling<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>>;

/// A document's buffers. Each is fetched when geometry first needs it, so the loss of one that
/// holds only images or animations does no harm.
pub struct Buffers<'a> {
    pub document: &'a Document,
    /// A GLB's binary chunk, which is buffer 0.
    chunk: Option<&'a [u8]>,
    sibling: Sibling<'a>,
    fetched: Vec<OnceCell<Cow<'a, [u8]>>>,
}

/// An accessor whose elements have `N` numbers each. It decodes an element when asked for it.
pub struct Reader<'a, const N: usize> {
    pub count: usize,
    /// An accessor with no view starts as zeros.
    dense: Option<Elements<'a, N>>,
    /// The rising indices of the elements that are replaced, and the replacements.
    sparse: Option<(Vec<usize>, Elements<'a, N>)>,
}

/// Evenly spaced elements, all of which lie within `bytes`.
struct Elements<'a, const N: usize> {
    bytes: &'a [u8],
    stride: usize,
    component: Component,
}

/// How one number is stored.
#[derive(Clone, Copy)]
struct Component {
    size: usize,
    decode: fn(&[u8]) -> f64,
    /// The stored value that stands for 1, in a normalised accessor.
    one: Option<f64>,
}

impl<'a> Buffers<'a> {
    pub fn new(document: &'a Document, chunk: Option<&'a [u8]>, sibling: Sibling<'a>) -> Self {
        let fetched = document.buffers.iter().map(|_| OnceCell::new()).collect();
        Self { document, chunk, sibling, fetched }
    }

    /// Opens the accessor with this `index`, and checks that all of it can be read.
    pub fn reader<const N: usize>(&self, index: Whole) -> Result<Reader<'_, N>> {
        let accessor = index.of(&self.document.accessors, "accessor")?;
        let open = || {
            let shape = match N {
                1 => "SCALAR",
                3 => "VEC3",
                4 => "VEC4",
                _ => "MAT4",
            };
            ensure!(accessor.shape == shape, "its type is `{}`, not {shape}", accessor.shape);
            let component = Component::new(accessor.component_type, accessor.normalized)?;
            let dense = accessor
                .buffer_view
                .map(|view| self.elements(view, accessor.byte_offset, accessor.count, component));
            let sparse = accessor.sparse.as_ref().map(|sparse| {
                let (indices, values, count) = (&sparse.indices, &sparse.values, sparse.count);
                let index = Component::new(indices.component_type, false)?;
                let indices =
                    self.elements::<1>(indices.buffer_view, indices.byte_offset, count, index)?;
                anyhow::Ok((
                    (0..count.0).map(|at| indices.get(at)[0] as usize).collect(),
                    self.elements(values.buffer_view, values.byte_offset, count, component)?,
                ))
            });
            let count = accessor.count.0;
            Ok(Reader { count, dense: dense.transpose()?, sparse: sparse.transpose()? })
        };
        open().with_context(|| format!("accessor {}", index.0))
    }

    fn elements<const N: usize>(
        &self,
        view: Whole,
        offset: Whole,
        count: Whole,
        component: Component,
    ) -> Result<Elements<'_, N>> {
        let view = view.of(&self.document.buffer_views, "buffer view")?;
        let size = N * component.size;
        let stride = if view.byte_stride.0 == 0 { size } else { view.byte_stride.0 };
        let needed = (count.0.checked_sub(1))
            .map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes = (self.buffer_of(view)?.get(view.byte_offset.0..))
            .and_then(|rest| rest.get(..view.byte_length.0)?.get(offset.0..)?.get(..needed))
            .context("it runs past the end of its buffer")?;
        Ok(Elements { bytes, stride, component })
    }

    fn buffer_of(&self, view: &View) -> Result<&[u8]> {
        let buffer = view.buffer.of(&self.document.buffers, "buffer")?;
        let slot = &self.fetched[view.buffer.0];
        if let Some(bytes) = slot.get() {
            return Ok(bytes);
        }
        let bytes = match (&buffer.uri, self.chunk) {
            (Some(uri), _) => self.fetch(uri)?.into(),
            (None, Some(chunk)) if view.buffer.0 == 0 => chunk.into(),
            (None, _) => return Err(missing_data(view.extensions.keys())),
        };
        Ok(slot.get_or_init(|| bytes))
    }

    fn fetch(&self, uri: &str) -> Result<Vec<u8>> {
        if let Ok(embedded) = data_url::DataUrl::process(uri) {
            return Ok(embedded.decode_to_vec().context("its buffer is not Base64")?.0);
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        (self.sibling)(&name).with_context(|| format!("cannot read its buffer {name}"))
    }
}

impl<const N: usize> Reader<'_, N> {
    pub fn get(&self, index: usize) -> Result<[f64; N]> {
        ensure!(index < self.count, "there is no element {index} among {}", self.count);
        if let Some((indices, values)) = &self.sparse
            && let Ok(place) = indices.binary_search(&index)
        {
            return Ok(values.get(place));
        }
        Ok(self.dense.as_ref().map_or([0.0; N], |dense| dense.get(index)))
    }

    /// Says whether the accessor has no values of its own, which leaves them to an extension.
    pub fn is_blank(&self) -> bool {
        self.dense.is_none() && self.sparse.is_none()
    }
}

impl<const N: usize> Elements<'_, N> {
    fn get(&self, index: usize) -> [f64; N] {
        let Component { size, decode, one } = self.component;
        std::array::from_fn(|part| {
            let stored = decode(&self.bytes[index * self.stride + part * size..]);
            one.map_or(stored, |one| (stored / one).max(-1.0))
        })
    }
}

impl Component {
    fn new(code: Whole, is_normalised: bool) -> Result<Self> {
        let (size, decode, one): (_, fn(&[u8]) -> f64, _) = match code.0 {
            5120 => (1, |b| f64::from(b[0].cast_signed()), Some(127.0)),
            5121 => (1, |b| f64::from(b[0]), Some(255.0)),
            5122 => (2, |b| f64::from(i16::from_le_bytes([b[0], b[1]])), Some(32767.0)),
            5123 => (2, |b| f64::from(u16::from_le_bytes([b[0], b[1]])), Some(65535.0)),
            5125 => (4, |b| f64::from(u32::from_le_bytes([b[0], b[1], b[2], b[3]])), None),
            5126 => (4, |b| f64::from(f32::from_le_bytes([b[0], b[1], b[2], b[3]])), None),
            other => bail!("its component type {other} is not one of glTF 2.0"),
        };
        Ok(Self { size, decode, one: one.filter(|_| is_normalised) })
    }
}
