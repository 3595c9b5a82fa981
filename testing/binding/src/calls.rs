//! Safe calls. Each is sound because its handle is open or null, and its pointers outlive it.

use std::ffi::{CStr, CString};
use std::path::Path;
use std::ptr::{from_ref, null};

use anyhow::{Result, anyhow, ensure};

use crate::library::Handle;
use crate::*;

/// Calls the library, and turns a negative result into an error.
macro_rules! call {
    ($on:ident.$function:ident($($argument:expr),*)) => {
        call!($on.library => $function($on.handle $(, $argument)*))
    };
    ($library:expr => $function:ident($($argument:expr),*)) => {{
        let result = unsafe { ($library.$function)($($argument),*) };
        u32::try_from(result).map_err(|_| {
            let cause = unsafe { CStr::from_ptr(($library.error_text)(result)) };
            anyhow!("{}: {}", stringify!($function), cause.to_string_lossy())
        })
    }};
}

pub struct Server {
    library: Library,
    handle: Handle,
}

pub struct World {
    library: Library,
    handle: Handle,
}

pub struct Task {
    /// A `LOOTSTONE_TASK_*`.
    pub kind: i32,
    pub text: String,
    pub fields: LootstoneTask,
}

/// Ground in the form that the ABI takes.
pub enum Ground {
    Graph {
        nodes: Vec<LootstoneNode>,
        links: Vec<LootstoneLink>,
        open_gates: Vec<u32>,
    },
    Blocks {
        origin: [f64; 3],
        size: [usize; 3],
        blocks: Vec<u8>,
    },
}

pub fn point([x, y, z]: [f64; 3]) -> LootstonePoint {
    LootstonePoint { x, y, z }
}

pub fn axes(LootstonePoint { x, y, z }: LootstonePoint) -> [f64; 3] {
    [x, y, z]
}

impl Ground {
    /// `block` is asked for each position in the box, counted from `origin`.
    pub fn blocks(origin: [f64; 3], size: [usize; 3], block: impl Fn([usize; 3]) -> u8) -> Self {
        let [wide, high, deep] = size;
        let block = |index| block([index % wide, index / wide % high, index / (wide * high)]);
        let blocks = (0..wide * high * deep).map(block).collect();
        Self::Blocks {
            origin,
            size,
            blocks,
        }
    }
}

impl Server {
    pub fn open_profile(library: &Library, profile: &str, folder: &Path) -> Result<Self> {
        let (profile, mut error) = (CString::new(profile)?, [0; 256]);
        let path = CString::new(folder.as_os_str().as_encoded_bytes())?;
        let (cause, room) = (error.as_mut_ptr(), error.len() as u32);
        let handle =
            unsafe { (library.open_profile)(profile.as_ptr(), path.as_ptr(), cause, room) };
        let cause = CStr::from_bytes_until_nul(&error)?;
        ensure!(!handle.is_null(), "the profile is refused: {cause:?}");
        let library = library.clone();
        Ok(Self { library, handle })
    }

    /// Whether all was saved. Every later call fails.
    pub fn close(&mut self) -> bool {
        unsafe { (self.library.close)(std::mem::take(&mut self.handle)) == 1 }
    }

    pub fn player(&self, id: &str) -> Result<u32> {
        call!(self.player(CString::new(id)?.as_ptr()))
    }

    pub fn kind(&self, name: &str) -> Result<u32> {
        call!(self.kind(CString::new(name)?.as_ptr()))
    }

    pub fn needs(&self, player: u32) -> Result<u32> {
        call!(self.needs(player))
    }

    pub fn feature_off(&self, feature: u32, cause: &str) -> Result<()> {
        call!(self.feature_off(feature, CString::new(cause)?.as_ptr())).map(drop)
    }

    pub fn describe_player(&self, player: u32, fact: u32, value: &str) -> Result<()> {
        call!(self.describe_player(player, fact, CString::new(value)?.as_ptr())).map(drop)
    }

    pub fn describe_item(&self, kind: &str, fact: u32, value: &str, language: &str) -> Result<()> {
        let texts = [
            CString::new(kind)?,
            CString::new(value)?,
            CString::new(language)?,
        ];
        let [kind, value, language] = texts.each_ref().map(|text| text.as_ptr());
        call!(self.describe_item(kind, fact, value, language)).map(drop)
    }

    pub fn world(&self, name: &str) -> Result<World> {
        let library = self.library.clone();
        let handle = unsafe { (library.open_world)(self.handle, CString::new(name)?.as_ptr()) };
        ensure!(!handle.is_null(), "can't open the world {name}");
        Ok(World { library, handle })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.close();
    }
}

impl World {
    pub fn command(&self, caller: LootstonePlayer, line: &str) -> Result<()> {
        let is_ours = call!(self.command(&caller, CString::new(line)?.as_ptr()))? == 1;
        ensure!(is_ours, "{line} is not known as a command");
        Ok(())
    }

    pub fn tick(&self, now: u64) -> Result<()> {
        call!(self.tick(now)).map(drop)
    }

    pub fn look_ups(&self, players: &[LootstonePlayer]) -> Result<Vec<LootstoneArea>> {
        let mut areas = vec![LootstoneArea::default(); players.len()];
        let count = players.len().try_into()?;
        let due = call!(self.look_ups(players.as_ptr(), count, areas.as_mut_ptr()))?;
        areas.truncate(due as usize);
        Ok(areas)
    }

    pub fn offer(&self, drops: &[LootstoneDrop]) -> Result<()> {
        call!(self.offer(drops.as_ptr(), drops.len().try_into()?)).map(drop)
    }

    pub fn next_attempt(&self) -> Result<Option<LootstoneAttempt>> {
        let mut attempt = LootstoneAttempt::default();
        Ok((call!(self.next_attempt(&raw mut attempt))? == 1).then_some(attempt))
    }

    /// A `LOOTSTONE_VERDICT_*`.
    pub fn confirm_attempt(&self, now: Option<&LootstoneDrop>) -> Result<i32> {
        call!(self.confirm_attempt(now.map_or(null(), from_ref))).map(u32::cast_signed)
    }

    pub fn report_attempt(&self, outcome: u32) -> Result<()> {
        call!(self.report_attempt(outcome)).map(drop)
    }

    pub fn report_part(&self, taken: u32) -> Result<()> {
        call!(self.report_part(taken)).map(drop)
    }

    pub fn give_inventory(&self, player: u32, inventory: u32) -> Result<()> {
        call!(self.give_inventory(player, inventory)).map(drop)
    }

    pub fn greet(&self, player: LootstonePlayer) -> Result<()> {
        call!(self.greet(&player)).map(drop)
    }

    pub fn poll(&self) -> Result<Task> {
        let mut fields = LootstoneTask::default();
        let kind = call!(self.poll(&raw mut fields))?.cast_signed();
        let text = unsafe { CStr::from_ptr(fields.text) }.to_str()?.to_owned();
        Ok(Task { kind, text, fields })
    }

    /// The next task of this tick, if there is one.
    pub fn next_task(&self) -> Result<Option<Task>> {
        let task = self.poll()?;
        Ok((!matches!(task.kind, LOOTSTONE_TASK_IDLE | LOOTSTONE_TASK_WAIT)).then_some(task))
    }

    pub fn give_settings(&self, pairs: &[(&str, String)]) -> Result<()> {
        let mut texts = Vec::new();
        for (name, value) in pairs {
            texts.push((CString::new(*name)?, CString::new(value.as_str())?));
        }
        let pointers = texts.iter().map(|pair| (pair.0.as_ptr(), pair.1.as_ptr()));
        let (names, values): (Vec<_>, Vec<_>) = pointers.unzip();
        let count = pairs.len().try_into()?;
        call!(self.give_settings(names.as_ptr(), values.as_ptr(), count)).map(drop)
    }

    pub fn give_settings_file(&self, path: &Path) -> Result<()> {
        let path = CString::new(path.as_os_str().as_encoded_bytes())?;
        call!(self.give_settings_file(path.as_ptr())).map(drop)
    }

    pub fn event(&self, event: u32, teleporter: [f64; 3]) -> Result<()> {
        call!(self.event(event, &point(teleporter))).map(drop)
    }

    pub fn next_stage(&self) -> Result<()> {
        call!(self.next_stage()).map(drop)
    }

    /// Whether it was queued.
    pub fn sweep(&self, centre: [f64; 3], player: u32) -> Result<bool> {
        Ok(call!(self.sweep(&point(centre), player))? == 1)
    }

    pub fn give_players(&self, players: &[LootstonePlayer]) -> Result<()> {
        call!(self.give_players(players.as_ptr(), players.len().try_into()?)).map(drop)
    }

    pub fn give_drops(&self, drops: &[LootstoneDrop]) -> Result<()> {
        call!(self.give_drops(drops.as_ptr(), drops.len().try_into()?)).map(drop)
    }

    pub fn give_ground(&self, ground: &Ground) -> Result<()> {
        match ground {
            Ground::Graph {
                nodes,
                links,
                open_gates: gates,
            } => {
                let counts = [nodes.len(), links.len(), gates.len()].map(|count| count as u32);
                let (nodes, links, gates) = (nodes.as_ptr(), links.as_ptr(), gates.as_ptr());
                call!(self.give_graph(nodes, counts[0], links, counts[1], gates, counts[2]))
            }
            Ground::Blocks {
                origin,
                size,
                blocks,
            } => {
                ensure!(blocks.len() == size.iter().product::<usize>(), "not a box");
                let [x, y, z] = size.map(|side| side as u32);
                call!(self.give_blocks(&point(*origin), x, y, z, blocks.as_ptr()))
            }
        }
        .map(drop)
    }

    /// Whether to read on.
    pub fn count_work(&self, work: u32, count: u32) -> Result<bool> {
        Ok(call!(self.count_work(work, count))? == 1)
    }

    pub fn list_commands(&self) -> Result<u32> {
        call!(self.list_commands())
    }

    pub fn list_screen(&self, player: LootstonePlayer) -> Result<u32> {
        call!(self.list_screen(&player))
    }

    pub fn cell(&self, row: u32, column: u32) -> Result<String> {
        let text = unsafe { CStr::from_ptr((self.library.cell)(self.handle, row, column)) };
        Ok(text.to_str()?.to_owned())
    }

    pub fn sign(&self, player: u32) -> Result<i32> {
        call!(self.sign(player)).map(u32::cast_signed)
    }

    pub fn fail_task(&self, cause: &str) -> Result<()> {
        call!(self.fail_task(CString::new(cause)?.as_ptr())).map(drop)
    }

    /// A `LOOTSTONE_VERDICT_*`.
    pub fn confirm_move(&self, now: Option<&LootstoneDrop>) -> Result<i32> {
        call!(self.confirm_move(now.map_or(null(), from_ref))).map(u32::cast_signed)
    }

    pub fn report_move(&self, outcome: u32) -> Result<()> {
        call!(self.report_move(outcome)).map(drop)
    }
}

impl Drop for World {
    fn drop(&mut self) {
        unsafe { (self.library.close_world)(self.handle) };
    }
}
