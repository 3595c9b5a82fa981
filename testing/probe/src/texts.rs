//! The calls and files that carry text, which the pinned scene leaves out. Paths and encodings differ between systems.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use lootstone_binding::*;

use crate::adapter::flat_ground;

const PROFILE: &str = r#"{"name": "Probe", "checks": [], "keepsSettings": true, "screen": true}"#;

struct Game {
    server: Server,
    world: World,
    player: LootstonePlayer,
}

/// Plays in `folder`, which must not exist yet.
pub fn play(library: &Library, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder.join("languages"))?;
    let wording = "\u{feff}magnet.on = Тянет!\r\n";
    fs::write(folder.join("languages/ru.txt"), wording)?;
    let settings = folder.join("настройки.cfg");
    fs::write(&settings, "\u{feff}radius = 7.5 # wider\r\n")?;

    let mut game = Game::open(library, folder)?;
    game.world.give_settings_file(&settings)?;
    let item = ("mod:stone", "Камень");
    (game.server).describe_item(item.0, LOOTSTONE_ITEM_NAME, item.1, "ru")?;
    game.expect("/magnet on", "Тянет!")?;
    game.expect("/gather", "/gather игрока Zoë: Собран 1 предмет.")?;
    game.expect("/magnet ignore КАМЕНЬ", item.1)?;
    game.expect("/magnet zone add 商店 2", "商店")?;
    game.expect_row(game.world.list_commands()?, ["magnet", "zone"])?;
    let rows = game.world.list_screen(game.player)?;
    game.expect_row(rows, ["radius.most", "7.5"])?;
    ensure!(game.server.close(), "not all was saved");

    let game = Game::open(library, folder)?;
    let sign = game.world.sign(game.player.id)?;
    ensure!(sign == LOOTSTONE_SIGN_ON, "the sign is {sign}");
    game.expect("/magnet zone list", "商店")?;
    game.expect_row(game.world.list_screen(game.player)?, ["ignore", item.0])
}

impl Game {
    fn open(library: &Library, folder: &Path) -> Result<Self> {
        let server = Server::open_profile(library, PROFILE, folder)?;
        let (world, id) = (server.world("main")?, server.player("zoe")?);
        server.describe_player(id, LOOTSTONE_FACT_NAME, "Zoë")?;
        server.describe_player(id, LOOTSTONE_FACT_LANGUAGE, "ru_RU")?;
        let player = LootstonePlayer {
            id,
            flags: LOOTSTONE_PLAYER_OPERATOR,
            ..Default::default()
        };
        Ok(Self {
            server,
            world,
            player,
        })
    }

    /// Types a line, and plays a few ticks in a flat world with one drop.
    fn expect(&self, line: &str, reply: &str) -> Result<()> {
        let (world, mut chat) = (&self.world, Vec::new());
        world.command(self.player, line)?;
        for _ in 0..20 {
            world.tick(0)?;
            while let Some(task) = world.next_task()? {
                match task.kind {
                    LOOTSTONE_TASK_TELL => chat.push(task.text),
                    LOOTSTONE_TASK_FIND_DROPS => world.give_drops(&[LootstoneDrop::default()])?,
                    LOOTSTONE_TASK_PULL => world.report_attempt(LOOTSTONE_OUTCOME_NO_ROOM)?,
                    LOOTSTONE_TASK_READ_GROUND => {
                        world.give_ground(&flat_ground(task.fields.area))?;
                    }
                    LOOTSTONE_TASK_MOVE => world.report_move(LOOTSTONE_OUTCOME_DONE)?,
                    _ => {}
                }
            }
        }
        ensure!(
            chat.iter().any(|said| said.contains(reply)),
            "{line} got {chat:?}, without {reply:?}"
        );
        Ok(())
    }

    fn expect_row(&self, rows: u32, start: [&str; 2]) -> Result<()> {
        let row = |row| Ok([self.world.cell(row, 0)?, self.world.cell(row, 1)?]);
        let table = (0..rows).map(row).collect::<Result<Vec<_>>>()?;
        ensure!(
            table.iter().any(|row| *row == start),
            "{table:?} lacks {start:?}"
        );
        Ok(())
    }
}
