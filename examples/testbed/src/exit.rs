//! The exit code that the measuring examples share.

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
