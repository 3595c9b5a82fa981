//! Stage files and scenario files.

use std::path::Path;

use lootstone::files::Stage;
use lootstone::sandbox::Scenario;
use lootstone_core::Point;

pub fn check(bytes: &[u8]) {
    let ground = Stage::from_bytes(bytes.to_vec()).and_then(|stage| stage.ground.build());
    if let Ok(ground) = ground {
        let patches = ground.patches(Point::default());
        let mut ends = patches.iter().flat_map(|patch| patch.ends);
        assert!(ends.all(|end| end.distance(Point::default()).is_finite()));
    }
    // It is not played: its ground may name any file.
    if let Err(error) = Scenario::parse(&String::from_utf8_lossy(bytes), Path::new("")) {
        assert!(!error.to_string().is_empty(), "refused without a word");
    }
}
