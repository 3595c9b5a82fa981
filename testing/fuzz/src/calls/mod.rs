//! The C ABI, called in any order and with any values. A closed handle is null.

mod ground;
mod input;

use std::ffi::{CStr, CString, c_char};
use std::ptr::{from_ref, null, null_mut};

use arbitrary::Unstructured;
use lootstone_core::settings;
use lootstone_games::Game;
use lootstone_native::*;

use crate::assert_plain;
use input::{Call, number, outcome};

struct Caller {
    folder: CString,
    server: *mut LootstoneServer,
    /// The calls go to the first.
    worlds: [*mut LootstoneWorld; 2],
    now: u64,
}

pub fn check(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let mut caller = Caller {
        folder: c_text(folder.path().to_str().unwrap()),
        server: null_mut(),
        worlds: [null_mut(); 2],
        now: 0,
    };
    let mut input = Unstructured::new(bytes);
    let mut call = Ok(Call::Reopen(input.arbitrary().unwrap_or(0)));
    while let Ok(next) = call
        && !input.is_empty()
    {
        assert_ne!(unsafe { caller.make(next) }, LOOTSTONE_ERROR_PANIC);
        call = input.arbitrary();
    }
    unsafe { caller.close() };
}

fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap()
}

/// Every text that the library returns is UTF-8.
unsafe fn copied(text: *const c_char) -> String {
    unsafe { CStr::from_ptr(text) }.to_str().unwrap().to_owned()
}

fn converted<'a, T, U: From<&'a T>>(items: &'a [T]) -> Vec<U> {
    items.iter().map(U::from).collect()
}

impl Caller {
    unsafe fn close(&mut self) {
        unsafe {
            lootstone_close(self.server);
            self.worlds.iter().for_each(|&it| lootstone_close_world(it));
        }
    }

    unsafe fn reopen(&mut self, profile: &str) -> i32 {
        unsafe {
            self.close();
            self.server = lootstone_open_profile(
                c_text(profile).as_ptr(),
                self.folder.as_ptr(),
                null_mut(),
                0,
            );
            self.worlds = [c"a", c"b"].map(|name| lootstone_open_world(self.server, name.as_ptr()));
            for name in [c"0", c"1", c"2", c"3"] {
                let player = LootstonePlayer {
                    id: self.name(name) as u32,
                    flags: LOOTSTONE_PLAYER_OPERATOR,
                    ..Default::default()
                };
                lootstone_command(self.worlds[1], &player, c"/magnet on".as_ptr());
            }
            self.tick(self.now)
        }
    }

    unsafe fn tick(&mut self, now: u64) -> i32 {
        self.now = now;
        unsafe { lootstone_tick(self.worlds[0], now) }
    }

    unsafe fn name(&self, name: &CStr) -> i32 {
        let (server, name) = (self.server, name.as_ptr());
        unsafe { lootstone_player(server, name).min(lootstone_kind(server, name)) }
    }

    unsafe fn settings_file(&self, bytes: Option<Vec<u8>>, is_listed: bool) -> i32 {
        let path = format!("{}/game.conf", self.folder.to_str().unwrap());
        match bytes {
            Some(bytes) => std::fs::write(&path, bytes).unwrap(),
            None => drop(std::fs::remove_file(&path)),
        }
        let call = match is_listed {
            true => lootstone_list_settings_file,
            false => lootstone_give_settings_file,
        };
        unsafe { call(self.worlds[0], c_text(&path).as_ptr()) }
    }

    unsafe fn make(&mut self, call: Call) -> i32 {
        let world = self.worlds[0];
        unsafe {
            match call {
                Call::Reopen(game) => {
                    self.reopen(Game::ALL.get(usize::from(game % 5)).map_or("", |game| game.json()))
                }
                Call::ReopenSlow(pace) => self.reopen(&format!(
                    r#"{{"name": "", "checks": [], "screen": true, "movesPerTick": {pace}, "vetoes": {}}}"#,
                    pace % 2 == 1
                )),
                Call::CloseServer => lootstone_close(std::mem::take(&mut self.server)),
                Call::CloseWorld => {
                    lootstone_close_world(world);
                    self.worlds[0] = lootstone_open_world(self.server, c"a".as_ptr());
                    0
                }
                Call::OtherWorld => {
                    self.worlds.reverse();
                    0
                }
                Call::Tick(ms) => self.tick(self.now.wrapping_add(ms.into())),
                Call::TickAt(now) => self.tick(now),
                Call::Name(name) => self.name(&c_text(&name)),
                Call::Needs(player) => lootstone_needs(self.server, number(player)),
                Call::Command(player, line) => {
                    lootstone_command(world, &(&player).into(), c_text(line.text()).as_ptr())
                }
                Call::Set(pairs) => give_settings(world, &pairs),
                Call::LookUps(players) => look_ups(world, &players),
                Call::Offer(drops) => offer(world, &drops),
                Call::NextAttempt => lootstone_next_attempt(world, &mut Default::default()),
                Call::ReportAttempt(byte) => lootstone_report_attempt(world, outcome(byte)),
                Call::ReportPart(taken) => lootstone_report_part(world, taken),
                Call::GiveInventory(player, inventory) => {
                    lootstone_give_inventory(world, number(player), inventory.into())
                }
                Call::Greet(player) => lootstone_greet(world, &(&player).into()),
                Call::Poll => poll(world),
                Call::Event(event, place) => {
                    lootstone_event(world, (event % 3).into(), &place.into())
                }
                Call::NextStage => lootstone_next_stage(world),
                Call::Sweep(place, player) => lootstone_sweep(world, &place.into(), number(player)),
                Call::GivePlayers(players) => {
                    let count = players.len() as u32;
                    lootstone_give_players(world, converted(&players).as_ptr(), count)
                }
                Call::GiveDrops(drops) => give_drops(world, &drops),
                Call::GiveGround(ground) => ground::give(world, &ground),
                Call::Obey(outcomes, drops, ground) => {
                    obey(world, self.now, &outcomes, &drops, &ground)
                }
                Call::Pass(outcomes, drops, players) => {
                    look_ups(world, &players);
                    let offered = offer(world, &drops);
                    for byte in outcomes {
                        lootstone_next_attempt(world, &mut Default::default());
                        lootstone_report_attempt(world, outcome(byte));
                    }
                    offered
                }
                Call::ReportMove(byte) => {
                    lootstone_report_move(world, outcome(byte))
                }
                Call::ConfirmAttempt(drop) => confirm(lootstone_confirm_attempt, world, drop.as_ref()),
                Call::ConfirmMove(drop) => confirm(lootstone_confirm_move, world, drop.as_ref()),
                Call::FailTask(cause) => lootstone_fail_task(world, c_text(&cause).as_ptr()),
                Call::CountWork(work, count) => {
                    lootstone_count_work(world, (work % 4).into(), count)
                }
                Call::FeatureOff(feature, cause) => lootstone_feature_off(
                    self.server,
                    (feature % 9).into(),
                    c_text(&cause).as_ptr(),
                ),
                Call::InheritedMarks(a, b) => lootstone_inherited_marks(&(&a).into(), &(&b).into()),
                Call::MayMerge(a, b, state) => {
                    lootstone_may_merge(self.server, &(&a).into(), &(&b).into(), state.into())
                }
                Call::DescribePlayer(player, fact, value) => {
                    let (fact, value) = ((fact % 4).into(), c_text(&value));
                    lootstone_describe_player(self.server, number(player), fact, value.as_ptr())
                }
                Call::DescribeItem(fact, texts) => {
                    let texts = texts.map(|text| c_text(&text));
                    let [kind, value, language] = texts.each_ref().map(|text| text.as_ptr());
                    lootstone_describe_item(self.server, kind, (fact % 4).into(), value, language)
                }
                Call::Sign(player) => lootstone_sign(world, number(player)),
                Call::ListCommands => lootstone_list_commands(world),
                Call::ListScreen(player) => lootstone_list_screen(world, &(&player).into()),
                Call::Cell(row, column) => {
                    copied(lootstone_cell(world, row.into(), (column % 5).into()));
                    0
                }
                Call::SettingsFile(bytes, is_listed) => self.settings_file(bytes, is_listed),
            }
        }
    }
}

unsafe fn confirm(
    call: unsafe extern "C" fn(*const LootstoneWorld, *const LootstoneDrop) -> i32,
    world: *const LootstoneWorld,
    drop: Option<&input::Drop>,
) -> i32 {
    let drop = drop.map(LootstoneDrop::from);
    unsafe { call(world, drop.as_ref().map_or(null(), from_ref)) }
}

unsafe fn poll(world: *const LootstoneWorld) -> i32 {
    let mut task = LootstoneTask::default();
    let kind = unsafe { lootstone_poll(world, &mut task) };
    if kind >= 0 {
        assert_plain(&unsafe { copied(task.text) });
        let points = [task.area.low, task.area.high, task.ground, task.to];
        assert!(points.iter().all(|it| (it.x + it.y + it.z).is_finite()));
    }
    kind
}

unsafe fn give_settings(world: *const LootstoneWorld, pairs: &[(u8, input::Value)]) -> i32 {
    let known = settings::reference(&Game::Other.profile().dialect);
    let texts = |(name, value): &(u8, input::Value)| {
        let name = &known[usize::from(*name) % known.len()].name;
        (c_text(name), c_text(&value.text()))
    };
    let pairs: Vec<(CString, CString)> = pairs.iter().map(texts).collect();
    let pointers = (pairs.iter()).map(|(name, value)| (name.as_ptr(), value.as_ptr()));
    let (names, values): (Vec<*const c_char>, Vec<*const c_char>) = pointers.unzip();
    unsafe { lootstone_give_settings(world, names.as_ptr(), values.as_ptr(), pairs.len() as u32) }
}

unsafe fn give_drops(world: *const LootstoneWorld, drops: &[input::Drop]) -> i32 {
    unsafe { lootstone_give_drops(world, converted(drops).as_ptr(), drops.len() as u32) }
}

unsafe fn offer(world: *const LootstoneWorld, drops: &[input::Drop]) -> i32 {
    unsafe { lootstone_offer(world, converted(drops).as_ptr(), drops.len() as u32) }
}

unsafe fn look_ups(world: *const LootstoneWorld, players: &[input::Player]) -> i32 {
    let (players, count) = (converted(players), players.len() as u32);
    let mut areas = vec![LootstoneArea::default(); players.len()];
    let due = unsafe { lootstone_look_ups(world, players.as_ptr(), count, areas.as_mut_ptr()) };
    assert!(due <= count as i32, "more boxes than there is room for");
    due
}

/// Answers each task as it should be answered.
unsafe fn obey(
    world: *const LootstoneWorld,
    now: u64,
    mut outcomes: &[u8],
    drops: &[input::Drop],
    ground: &input::Ground,
) -> i32 {
    const MOST_TASKS: u64 = 64;
    for _ in 0..MOST_TASKS {
        unsafe {
            match (poll(world), outcomes) {
                (LOOTSTONE_TASK_WAIT, _) => lootstone_tick(world, now),
                (LOOTSTONE_TASK_FIND_DROPS, _) => give_drops(world, drops),
                (LOOTSTONE_TASK_READ_GROUND, _) => ground::give(world, ground),
                (LOOTSTONE_TASK_MOVE, &[next, ref rest @ ..]) => {
                    outcomes = rest;
                    lootstone_report_move(world, outcome(next))
                }
                (LOOTSTONE_TASK_PULL, &[next, ref rest @ ..]) => {
                    outcomes = rest;
                    lootstone_report_attempt(world, outcome(next))
                }
                (
                    last @ (..=LOOTSTONE_TASK_IDLE | LOOTSTONE_TASK_MOVE | LOOTSTONE_TASK_PULL),
                    _,
                ) => return last,
                _ => 0,
            };
        }
    }
    0
}
