use std::io::{self, Write};

use lootstone_core::one_line;

/// What a command has to say. Nothing is printed until it has succeeded, so bad input gets one message.
#[derive(Default)]
pub struct Report {
    pub output: Vec<String>,
    pub notes: Vec<String>,
    pub has_failed: bool,
}

impl Report {
    /// Adds a line for people. It may hold users' text, which must not reach the terminal as control codes.
    pub fn say(&mut self, line: impl AsRef<str>) {
        self.output.push(one_line(line.as_ref()));
    }

    pub fn print(&self) -> io::Result<()> {
        self.notes
            .iter()
            .try_for_each(|line| writeln!(io::stderr(), "{}", one_line(line)))?;
        self.output
            .iter()
            .try_for_each(|line| writeln!(io::stdout(), "{line}"))
    }
}
