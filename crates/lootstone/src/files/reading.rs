use std::io::{self, Read};

use lootstone_core::limits::Limit;

pub fn read_all(source: impl Read, limit: Limit) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit.most as u64 + 1).read_to_end(&mut bytes)?;
    limit.check(bytes.len()).map_err(io::Error::other)?;
    bytes.shrink_to_fit();
    Ok(bytes)
}
