//! Every scenario passes in the sandbox. One that also passes with Lootstone switched off shows nothing.

use std::fs;
use std::path::Path;

use anyhow::Result;
use lootstone::sandbox::{Request, Sandbox, Scenario, Snapshot, Table};
use lootstone_core::Profile;

/// The sandbox, in which Lootstone gets no tick and no command, and is never heard.
#[derive(Default)]
struct SwitchedOff(Sandbox);

impl Table for SwitchedOff {
    fn profile(&self) -> Profile {
        self.0.profile()
    }

    fn act(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Wait(_) | Request::Say(..) => Ok(()),
            _ => self.0.act(request),
        }
    }

    fn snapshot(&mut self) -> Result<Snapshot> {
        let mut snapshot = self.0.snapshot()?;
        snapshot.chat.clear();
        Ok(snapshot)
    }
}

fn passes(file: &Path, table: &mut dyn Table) -> Result<bool> {
    let folder = tempfile::tempdir()?;
    let checkpoints = lootstone::sandbox::play(&Scenario::read(file)?, table, folder.path())?;
    Ok(checkpoints.iter().all(|point| point.failures.is_empty()))
}

#[test]
fn every_scenario_needs_lootstone_to_pass() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios");
    let (mut played, mut without_control) = (0, Vec::new());
    for group in fs::read_dir(root)? {
        for file in fs::read_dir(group?.path())? {
            let file = file?.path();
            assert!(passes(&file, &mut Sandbox::default())?, "{file:?} fails");
            if passes(&file, &mut SwitchedOff::default())? {
                without_control.push(file);
            }
            played += 1;
        }
    }
    assert!(played > 0, "no scenario was found");
    assert!(
        without_control.is_empty(),
        "these pass with Lootstone switched off: {without_control:#?}"
    );
    Ok(())
}
