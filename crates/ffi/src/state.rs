//! What the two handles point to.

use std::ffi::CString;
use std::sync::Arc;

use lootstone::files::{Host, Mutex};
use lootstone_core::World;

/// The settings, the saved players, and the threads that save them.
pub struct LootstoneServer {
    pub(crate) host: Arc<Host>,
}

/// One world's passes, sweeps and messages.
pub struct LootstoneWorld {
    pub(crate) host: Arc<Host>,
    pub(crate) state: Mutex<WorldState>,
}

pub(crate) struct WorldState {
    pub world: World,
    /// What the last task's `text` points to.
    pub text: CString,
    /// What `lootstone_cell` reads.
    pub table: Vec<Vec<CString>>,
}
