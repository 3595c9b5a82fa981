//! A game in another process, at the far end of the line protocol.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use lootstone_core::Profile;
use serde::Serialize;
use serde_json::{Value, json};

use crate::sandbox::protocol::{Request, Snapshot, Table, Unsupported};

/// Long enough for a real server to restart on a busy machine.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Remote {
    profile: Profile,
    child: Child,
    replies: Receiver<io::Result<String>>,
}

impl Remote {
    pub fn spawn(profile: Profile, mut command: Command) -> Result<Self> {
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.with_context(|| format!("can't start {command:?}"))?;
        let output = BufReader::new(child.stdout.take().context("no standard output")?);
        let (sender, replies) = mpsc::channel();
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line)));
        Ok(Self {
            profile,
            child,
            replies,
        })
    }

    fn ask(&mut self, request: impl Serialize) -> Result<Value> {
        let input = self.child.stdin.as_mut().context("no standard input")?;
        input
            .write_all((serde_json::to_string(&request)? + "\n").as_bytes())
            .context("the game has ended")?;
        let line = self
            .replies
            .recv_timeout(PATIENCE)
            .context("the game did not reply")??;
        let reply: Value =
            serde_json::from_str(&line).with_context(|| format!("the game said {line:?}"))?;
        if let Some(why) = reply["unsupported"].as_str() {
            bail!(Unsupported(why.to_owned()));
        }
        ensure!(
            reply["error"].is_null(),
            "the game failed: {}",
            reply["error"]
        );
        Ok(reply)
    }

    /// Ends the game's input, and checks that it then ends well.
    pub fn finish(mut self) -> Result<()> {
        drop(self.child.stdin.take());
        let last = self.replies.recv_timeout(PATIENCE);
        ensure!(
            matches!(last, Err(mpsc::RecvTimeoutError::Disconnected)),
            "the game did not end: {last:?}"
        );
        let status = self.child.wait()?;
        ensure!(status.success(), "the game ended with {status}");
        Ok(())
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        // A game may have a server of its own to stop, so it gets a moment first.
        drop(self.child.stdin.take());
        while self.replies.recv_timeout(Duration::from_secs(20)).is_ok() {}
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Table for Remote {
    fn profile(&self) -> Profile {
        self.profile.clone()
    }

    fn act(&mut self, request: Request) -> Result<()> {
        self.ask(request).map(drop)
    }

    fn snapshot(&mut self) -> Result<Snapshot> {
        serde_json::from_value(self.ask(json!({"snapshot": {}}))?)
            .context("the game's snapshot is malformed")
    }
}
