//! Reads the module that is its first argument, and writes it with its glue into the folder that is its second.

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut paths = std::env::args_os().skip(1);
    let (module, folder) =
        paths.next().zip(paths.next()).context("usage: bindgen MODULE FOLDER")?;
    Bindgen::new()
        .input_path(module)
        .out_name("sealegs")
        .typescript(true)
        .omit_default_module_path(true)
        .web(true)?
        .generate(folder)
}
