//! The exit code that the measuring examples share.

use std::path::Path;
use std::process::ExitCode;

/// Gives 0 if everything passed and 1 if something failed. An error is printed, and gives 2.
pub fn code(has_passed: anyhow::Result<bool>) -> ExitCode {
    match has_passed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// How much of what has led to a failure is kept.
pub const RECORDED_SECONDS: f32 = 10.0;

/// Writes the recording of a failure to a file with this `name`, in the folder of the file `beside`. Returns
/// a line that says so, or says why not.
pub fn leave_recording(
    bytes: Result<Vec<u8>, sealegs::Error>,
    beside: &Path,
    name: &str,
) -> String {
    let path = beside.with_file_name(format!("{}.sealegs", name.replace(' ', "-")));
    match bytes.map_err(anyhow::Error::from).and_then(|bytes| Ok(std::fs::write(&path, bytes)?)) {
        Ok(()) => {
            format!("      Its last ticks are in {}, which the playground opens.", path.display())
        }
        Err(error) => {
            format!("      Its last ticks cannot be written to {}: {error}", path.display())
        }
    }
}
