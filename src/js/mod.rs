//! What the npm package calls. Its TypeScript is in the folder `package`, whose build makes a method with
//! types and doc comments from each line of `calls.rs`.
//!
//! Every export reads its arguments from a message of the given `length`, and returns its reply's address.

mod calls;

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::backend::RuleMap;
use crate::backend::js::Mirror;
use crate::controller::CharacterController;

#[wasm_bindgen]
#[derive(Default)]
pub struct RawWorld(Rc<RefCell<Mirror>>);

#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Drops all that has been read, after a call in which some of it could not be.
    pub fn forget(&self) {
        self.0.take();
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct RawSurfaces(RuleMap);

#[wasm_bindgen]
impl RawSurfaces {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn call(&mut self, call: u32, length: usize) -> usize {
        calls::on_surfaces(call, length, &mut self.0)
    }
}

#[wasm_bindgen]
pub struct RawCharacter {
    /// This is empty until the first call has made the character.
    controller: Option<CharacterController>,
    world: Rc<RefCell<Mirror>>,
}

#[wasm_bindgen]
impl RawCharacter {
    #[wasm_bindgen(constructor)]
    pub fn new(world: &RawWorld) -> Self {
        Self { controller: None, world: world.0.clone() }
    }

    pub fn call(&mut self, call: u32, length: usize) -> usize {
        match &mut self.controller {
            Some(it) => calls::on_character(call, length, it, &mut self.world.borrow_mut()),
            empty => calls::on_empty(0, length, empty),
        }
    }

    #[wasm_bindgen(js_name = callWith)]
    pub fn call_with(&mut self, surfaces: &RawSurfaces, length: usize) -> usize {
        let world = &mut self.world.borrow_mut();
        let step = |it| calls::with_surfaces(0, length, it, world, &surfaces.0);
        self.controller.as_mut().map(step).unwrap_or_default()
    }
}

#[wasm_bindgen(js_name = callConfig)]
pub fn call_config(call: u32, length: usize) -> usize {
    calls::on_configs(call, length)
}
