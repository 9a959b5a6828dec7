//! What the npm package calls. Its TypeScript is in the folder `package`, whose build makes a method with
//! types and doc comments from each line of `calls.rs`.
//!
//! Every export reads its arguments from a message of the given `length`, and returns its reply's address.

mod calls;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::backend::RuleMap;
use crate::backend::js::Mirror;
use crate::controller::CharacterController;

#[wasm_bindgen]
#[derive(Default)]
pub struct RawWorld(Mirror);

#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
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

/// This is empty until the first call has made the character.
#[wasm_bindgen]
#[derive(Default)]
pub struct RawCharacter(Option<CharacterController>);

#[wasm_bindgen]
impl RawCharacter {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn call(&mut self, world: &mut RawWorld, call: u32, length: usize) -> usize {
        match &mut self.0 {
            Some(character) => calls::on_character(call, length, character, &mut world.0),
            empty => calls::on_empty(0, length, empty),
        }
    }

    #[wasm_bindgen(js_name = callWith)]
    pub fn call_with(
        &mut self,
        world: &mut RawWorld,
        surfaces: &RawSurfaces,
        length: usize,
    ) -> usize {
        let step =
            |character| calls::with_surfaces(0, length, character, &mut world.0, &surfaces.0);
        self.0.as_mut().map(step).unwrap_or_default()
    }
}

#[wasm_bindgen(js_name = callConfig)]
pub fn call_config(call: u32, length: usize) -> usize {
    calls::on_configs(call, length)
}
