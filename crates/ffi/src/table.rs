//! Tables of text, which is how lists come out without a new struct.

use std::ffi::{CString, c_char};

use crate::guard::{Answer, with_world};
use crate::state::{LootstoneWorld, WorldState};

impl WorldState {
    pub(crate) fn show<Row: IntoIterator<Item = String>>(
        &mut self,
        rows: impl IntoIterator<Item = Row>,
    ) -> Answer {
        let cell = |text: String| CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default();
        let row = |row: Row| row.into_iter().map(cell).collect();
        self.table = rows.into_iter().map(row).collect();
        Ok(self.table.len() as i32)
    }
}

/// One cell of the table that the last `lootstone_list_*` made, counted from 0. It is empty outside the table.
///
/// The text lasts until this world's next `lootstone_list_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lootstone_cell(
    world: *const LootstoneWorld,
    row: u32,
    column: u32,
) -> *const c_char {
    let mut text = c"".as_ptr();
    unsafe {
        with_world(world, |_, state| {
            let cell = (state.table.get(row as usize)).and_then(|row| row.get(column as usize));
            text = cell.map_or(text, |cell| cell.as_ptr());
            Ok(0)
        })
    };
    text
}
