//! What the plugin logs. The tests share one logger, so each asks for its own character by name.

use std::sync::Mutex;

use log::{LevelFilter, Log, Metadata, Record};

static LINES: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Recorder;

impl Log for Recorder {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("sealegs")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            LINES.lock().unwrap().push(record.args().to_string());
        }
    }

    fn flush(&self) {}
}

pub fn listen() {
    if log::set_logger(&Recorder).is_ok() {
        log::set_max_level(LevelFilter::Warn);
    }
}

/// Takes the lines that have `words` in them.
pub fn take(words: &str) -> Vec<String> {
    LINES.lock().unwrap().extract_if(.., |line| line.contains(words)).collect()
}

/// Fails unless exactly one line names the character, and that line has `words` in it.
#[track_caller]
pub fn assert_one(name: &str, words: &str) {
    let lines = take(name);
    assert!(matches!(&lines[..], [line] if line.contains(words)), "{lines:#?}");
}
