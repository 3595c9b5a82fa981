use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use lootstone_core::{Core, Profile, Server, SettingsSource, Store, Task, World};

use crate::files::export::Export;
use crate::files::languages::Languages;
use crate::files::log::Log;
use crate::files::players_file::{self, PlayersSaver};
use crate::files::saver::Saver;
use crate::files::system::{IS_LUA, Instant, Mutex, lock};
use crate::files::zones_file::ZonesFile;
use crate::files::{PLAYERS_FILE, SETTINGS_FILE, StageGround, relocation, settings_file};

/// How long a shutdown waits for the disk.
const CLOSING: Duration = Duration::from_secs(5);
/// Each holds a whole stage, so a slow disk must not let them pile up.
const MOST_WAITING_EXPORTS: usize = 4;

/// A [`Server`] with its files. Worlds on different threads may share it.
pub struct Host {
    server: Mutex<Arc<Server>>,
    folder: PathBuf,
    game_keeps_settings: bool,
    players: PlayersSaver,
    zones: ZonesFile,
    exports: Saver<Instant, Arc<Export>>,
    log: Log,
    said_once: Mutex<BTreeSet<String>>,
}

impl Drop for Host {
    fn drop(&mut self) {
        self.close();
    }
}

impl Host {
    /// Never fails: trouble with files becomes warnings, which [`next_task`](Self::next_task) gives out.
    pub fn open(mut profile: Profile, folder: &Path) -> Self {
        profile.core = (profile.core).map(|core| if IS_LUA { Core::Lua } else { core });
        let (game_keeps_settings, dialect, log) = (
            profile.keeps_settings,
            profile.dialect.clone(),
            Log::default(),
        );
        let replaced = profile
            .replaces
            .as_ref()
            .map(|name| folder.with_file_name(name));
        let replaced = replaced.as_deref();
        let players_path = match &profile.players_file {
            Some(path) => relocation::move_players(folder, &folder.join(path), &log),
            None => folder.join(PLAYERS_FILE),
        };
        let (saved, players) = players_file::open(players_path, replaced, &log);
        let mut server = Server::new(profile, saved);
        let zones = ZonesFile::open(folder, &mut server, &log);
        let mut warnings = Languages::read(folder).give_to(&mut server);
        if game_keeps_settings {
            server.expect(Store::Settings);
            log.add(Task::ReadSettings);
        } else {
            let load = |source: SettingsSource| server.load_settings(source);
            warnings.extend(settings_file::open(&dialect, folder, replaced, &log, load));
        }
        warnings.iter().for_each(|warning| log.warn(warning));
        let exports_log = log.clone();
        let exports = Saver::start("an export", &log, move |exports| {
            (exports.values()).for_each(|export: &Arc<Export>| export.write(&exports_log));
            Ok(())
        });
        Self {
            server: Mutex::new(Arc::new(server)),
            folder: std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned()),
            game_keeps_settings,
            players,
            zones,
            exports,
            log,
            said_once: Mutex::default(),
        }
    }

    /// The server as it is now. It holds no lock, so however long a world works with it, no other world waits.
    pub fn server(&self) -> Arc<Server> {
        Arc::clone(&lock(&self.server))
    }

    /// Changes the server, and saves what that changes. `work` must be brief.
    pub fn change<T>(&self, work: impl FnOnce(&mut Server) -> T) -> T {
        let mut server = lock(&self.server);
        let server = Arc::make_mut(&mut server);
        let result = work(server);
        let (players, zones) = server.take_changes();
        self.players.hand_in(players);
        self.zones.saver.hand_in(zones);
        result
    }

    /// The next line about the files, or else the world's next task that the files don't answer.
    pub fn next_task(&self, world: &mut World) -> Task {
        let is_saving =
            self.players.is_busy() | self.zones.saver.is_busy() | self.exports.is_busy();
        if let Some(line) = self.log.next() {
            return line;
        }
        loop {
            let task = world.poll(&self.server());
            if task == Task::ReadSettings {
                let (languages, give_zones) = (Languages::read(&self.folder), self.zones.reload());
                let warnings = self.change(|server| {
                    [
                        languages.give_to(server),
                        Vec::from_iter(give_zones(server)),
                    ]
                    .concat()
                });
                (warnings.iter()).for_each(|warning| world.warn(warning));
            }
            match task {
                Task::ReadSettings if !self.game_keeps_settings => {
                    self.read_settings(world, &self.folder.join(SETTINGS_FILE))
                }
                Task::Idle if is_saving => return Task::Wait,
                task => return task,
            }
        }
    }

    pub fn read_settings(&self, world: &mut World, path: &Path) {
        settings_file::with_source(path, |source| {
            self.change(|server| world.give_settings(server, source))
        });
    }

    /// Saves the sweep that waits for this ground, if the owner wants that. Only then is `ground` called.
    pub fn export(&self, world: &mut World, ground: impl FnOnce() -> StageGround) {
        if let Some(export) = Export::of(&self.server(), world, ground, &self.folder) {
            match self.exports.unsaved().len() {
                MOST_WAITING_EXPORTS.. => self.log.warn("Skipped an export: the disk is slow."),
                _ => self
                    .exports
                    .hand_in([(Instant::now(), Arc::new(export))].into()),
            }
        }
    }

    pub fn warn(&self, text: String) {
        self.log.warn(&text);
    }

    /// For a text out of a small, fixed set, which a game may cause on every tick.
    pub fn warn_once(&self, text: String) {
        if lock(&self.said_once).insert(text.clone()) {
            self.warn(text);
        }
    }

    /// Saves what is unsaved, and ends the saving threads. True if all was saved.
    pub fn close(&self) -> bool {
        let deadline = Instant::now() + CLOSING;
        let (players, zones, exports) = (
            self.players.close(),
            self.zones.saver.close(),
            self.exports.close(),
        );
        players(deadline) & zones(deadline) & exports(deadline)
    }
}
