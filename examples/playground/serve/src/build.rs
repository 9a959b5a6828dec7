//! Compiles the playground to WebAssembly, and puts its page together.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use wasm_bindgen_cli_support::Bindgen;

const WASM: &str = "wasm32-unknown-unknown";
/// The version of Rust to take from conda-forge, where rustup cannot give the target.
const CONDA_RUST: &str = "1.96.0";
/// The files of the page that are not generated.
const PAGE: [&str; 2] = ["index.html", "page.js"];

/// Writes the page into `out` or the default folder, and returns that folder.
pub fn page(out: Option<PathBuf>) -> Result<PathBuf> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("no package")?;
    let root = package.ancestors().nth(2).context("no repository")?;
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), PathBuf::from);
    let folder = out.unwrap_or(target.join("playground"));
    let cannot_write = || format!("cannot write the page to {}", folder.display());
    std::fs::create_dir_all(&folder).with_context(cannot_write)?;

    let web = target.join("web");
    let mut cargo = cargo_for_wasm(&web.join("toolchain"))?;
    cargo.args(["build", "--locked", "--release", "--target", WASM, "--target-dir"]).arg(&web);
    cargo.arg("--manifest-path").arg(package.join("Cargo.toml"));
    ensure!(succeeds(&mut cargo), "the playground did not compile");

    Bindgen::new()
        .input_path(web.join(WASM).join("release/sealegs-playground.wasm"))
        .out_name("playground")
        .remove_name_section(true)
        .web(true)?
        .generate(&folder)
        .with_context(cannot_write)?;
    for name in PAGE {
        // Copying a file onto itself would empty it, and writing what was read does not.
        let contents = std::fs::read(package.join(name))?;
        std::fs::write(folder.join(name), contents).with_context(cannot_write)?;
    }
    Ok(folder)
}

/// Returns a `cargo` that can build for WebAssembly, and first installs one if there is none.
fn cargo_for_wasm(conda_prefix: &Path) -> Result<Command> {
    let has_conda_rust = conda_prefix.join("lib/rustlib").join(WASM).is_dir();
    let add_target = || succeeds(Command::new("rustup").args(["target", "add", WASM]));
    if has_target() || (!has_conda_rust && add_target()) {
        return Ok(Command::new("cargo"));
    }
    let micromamba = |verb| {
        let mut command = Command::new("micromamba");
        command.args([verb, "--prefix"]).arg(conda_prefix);
        command
    };
    if !has_conda_rust {
        eprintln!("rustup did not add {WASM}, so Rust will come from conda-forge instead.");
        let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{WASM}={CONDA_RUST}")];
        let quietly = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
        if !succeeds(micromamba("create").args(quietly).args(packages)) {
            bail!(
                "Rust's {WASM} target is missing, and neither rustup nor micromamba installed it"
            );
        }
    }
    let mut cargo = micromamba("run");
    cargo.arg("cargo");
    Ok(cargo)
}

fn has_target() -> bool {
    let asked = Command::new("rustc").args(["--print", "target-libdir", "--target", WASM]).output();
    asked.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir())
}

fn succeeds(command: &mut Command) -> bool {
    command.status().is_ok_and(|status| status.success())
}
