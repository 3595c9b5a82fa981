use crate::{Area, Attempt, Checks, PlayerId, Point};

/// What the game should do next, from [`World::poll`](crate::World::poll).
///
/// A text is one plain line, without control characters. It can hold users' text, so show it without markup.
/// A task that the game does not answer is skipped safely.
#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    /// Nothing, until after the next command, event, sweep or magnet pass.
    Idle,
    /// Nothing more in this tick.
    Wait,
    /// Send a chat line to one player, or to the console.
    Tell(PlayerId, String),
    /// Log a line.
    Log(String),
    /// Log a warning.
    Warn(String),
    /// Read the settings again, and call [`World::give_settings`](crate::World::give_settings).
    ReadSettings,
    /// Call [`World::give_drops`](crate::World::give_drops) with the drops in this box.
    FindDrops(Area),
    /// Call [`World::give_ground`](crate::World::give_ground) with the stage's graph, or the blocks in this box.
    ReadGround(Area),
    /// Move a drop, and call [`World::report_move`](crate::World::report_move).
    Move(Move),
    /// Show this player the magnet's screen, from [`Server::screen`](crate::Server::screen).
    ShowScreen(PlayerId),
    /// Go on with the reading that [`World::count_work`](crate::World::count_work) stopped.
    ReadOn,
    /// Try this pickup for a sweep, just as for [`World::next_attempt`](crate::World::next_attempt), and report it the same way.
    Pull(Attempt),
    /// Call [`World::give_players`](crate::World::give_players) with everyone in this world.
    ListPlayers,
    /// Call [`World::give_inventory`](crate::World::give_inventory) for this player.
    ///
    /// It follows a refusal by the game's own pickup, which is then not tried again until something changes.
    /// A game that never answers gets each pickup again within a second.
    ReadInventory(PlayerId),
    /// This line of this player's has waited for its turn. Give it to [`World::command`](crate::World::command) now, as if just typed.
    Command(PlayerId, String),
    /// Run the self-test that the profile names, for this player or the console. The text is empty, or `verify` for its second half.
    SelfTest(PlayerId, String),
}

/// One move of a sweep. A sweep can span ticks, so read the drop again and ask [`World::confirm_move`](crate::World::confirm_move) first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// The drop's [`id`](crate::Loot::id).
    pub drop: u64,
    /// Where the ground should be. Confirm it.
    pub ground: Point,
    /// Where the drop goes: straight above `ground`.
    pub to: Point,
    /// A like stack that lies there and has room. Merge the drop into it, unless the game does so by itself or refuses.
    pub onto: Option<u64>,
    /// Who asked for the sweep, or [`PlayerId::NOBODY`].
    pub player: PlayerId,
    /// What to check first.
    pub checks: Checks,
}

impl Move {
    /// A moved drop must have at least this long left before it despawns.
    pub const LIFE_MS: u32 = 60_000;
}
