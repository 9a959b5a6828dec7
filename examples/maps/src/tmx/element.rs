//! An element is a node of a Tiled file's tree, which is read from XML and written as XML.

use std::{fmt, str::FromStr};

use anyhow::{Context, Result, bail};
use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};

use crate::limits;

#[derive(Default)]
pub struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn new(tag: &str) -> Self {
        Self { tag: tag.to_owned(), ..Self::default() }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|pair| pair.0 == key).map(|pair| &*pair.1)
    }

    pub fn number<T: FromStr>(&self, key: &str) -> Result<T> {
        let value = self.get(key).with_context(|| format!("a {} has no `{key}`", self.tag))?;
        value.parse().ok().with_context(|| format!("`{value}` is not a valid `{key}`"))
    }

    pub fn take(&mut self, key: &str) -> Option<String> {
        let index = self.attributes.iter().position(|pair| pair.0 == key)?;
        Some(self.attributes.remove(index).1)
    }

    pub fn set(&mut self, key: &str, value: impl ToString) {
        self.take(key);
        self.attributes.push((key.to_owned(), value.to_string()));
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut reader = quick_xml::Reader::from_str(text);
        reader.expand_empty_elements(true).trim_text(true);
        Self::read_tree(&mut reader).with_context(|| {
            let before = text.bytes().take(reader.buffer_position());
            format!("the XML fails at line {}", before.filter(|&byte| byte == b'\n').count() + 1)
        })
    }

    fn read_tree(reader: &mut quick_xml::Reader<&[u8]>) -> Result<Self> {
        let (mut open, mut count) = (Vec::<Self>::new(), 0);
        loop {
            match (reader.read_event()?, open.last_mut()) {
                (Event::Start(start), _) => {
                    count += 1;
                    limits::check(count, limits::ELEMENTS, "elements")?;
                    limits::check_depth(open.len())?;
                    open.push(Self::from_start(&start)?);
                }
                (Event::End(_), _) => {
                    let closed = open.pop().context("a tag closes that is not open")?;
                    let Some(parent) = open.last_mut() else { return Ok(closed) };
                    parent.children.push(closed);
                }
                (Event::Text(text), Some(element)) => element.text += &text.unescape()?,
                (Event::CData(text), Some(element)) => element.text += str::from_utf8(&text)?,
                (Event::Eof, _) => bail!("the file ends early"),
                _ => {}
            }
        }
    }

    fn from_start(start: &BytesStart) -> Result<Self> {
        let mut element = Self::new(str::from_utf8(start.local_name().as_ref())?);
        for attribute in start.attributes() {
            let attribute = attribute?;
            // `tiled` would take an attribute with a prefix for the plain one, unchecked.
            if attribute.key.prefix().is_none() {
                element.set(str::from_utf8(attribute.key.as_ref())?, attribute.unescape_value()?);
            }
        }
        Ok(element)
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "<{}", self.tag)?;
        for (key, value) in &self.attributes {
            write!(f, " {key}=\"{}\"", escape(value))?;
        }
        // `tiled` needs a reference to a tileset to close itself.
        if self.children.is_empty() && self.text.is_empty() {
            return write!(f, "/>");
        }
        write!(f, ">{}", escape(&self.text))?;
        self.children.iter().try_for_each(|child| child.fmt(f))?;
        write!(f, "</{}>", self.tag)
    }
}
