//! Passing values to and from JavaScript, in postcard's format. The package's `bytes.ts` is the other end.
//!
//! Each side writes to a buffer that it keeps, so a message leaves nothing for the garbage collector.

use std::cell::RefCell;

use postcard::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "../bridge.js")]
extern "C" {
    /// Answers the question at this address, and returns the length of the answer.
    #[wasm_bindgen(js_name = answerQuestion)]
    pub(super) fn answer_question(address: usize) -> usize;
    /// Copies the message that JavaScript has just written to this address.
    #[wasm_bindgen(js_name = copyMessage)]
    fn copy_message(address: usize);
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Writes a message, and returns the address at which JavaScript finds it until the next one.
pub(crate) fn send(value: &impl Serialize) -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        while matches!(postcard::to_slice(value, buffer), Err(Error::SerializeBufferFull)) {
            buffer.resize(2 * buffer.len() + 1, 0);
        }
        buffer.as_ptr().expose_provenance()
    })
}

/// Reads the message of this `length` that JavaScript has just written, unless it is no `T`.
pub(crate) fn receive<T: DeserializeOwned>(length: usize) -> Option<T> {
    BUFFER.with_borrow_mut(|buffer| {
        if buffer.len() < length {
            buffer.resize(length, 0);
        }
        copy_message(buffer.as_mut_ptr().expose_provenance());
        postcard::from_bytes(&buffer[..length]).ok()
    })
}
