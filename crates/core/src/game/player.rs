use crate::Point;

/// A player's number, from [`Server::player`](crate::Server::player).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub u32);

impl PlayerId {
    /// The server's console, or no player at all.
    pub const NOBODY: Self = Self(0);
}

/// A player, as the game sees them now.
#[derive(Clone, Copy, Debug, Default)]
pub struct Player {
    /// Who.
    pub id: PlayerId,
    /// Where their feet are.
    pub pos: Point,
    /// Their state.
    pub flags: PlayerFlags,
}

impl Player {
    pub(crate) fn is_operator(&self) -> bool {
        self.flags.contains(PlayerFlags::OPERATOR)
    }

    pub(crate) fn is_single(&self) -> bool {
        self.flags.contains(PlayerFlags::SINGLE)
    }

    /// Whether they may use a feature that is kept for operators and for those with this permission.
    pub(crate) fn is_permitted(&self, permission: PlayerFlags) -> bool {
        self.flags.intersects(PlayerFlags::OPERATOR | permission)
    }

    pub(crate) fn has_body(&self) -> bool {
        !self.flags.contains(PlayerFlags::AWAY) && self.pos.is_in_range()
    }
}

/// Something about a player that matters only to commands and chat.
#[derive(Clone, Copy, Debug)]
pub enum PlayerFact<'a> {
    /// What other players call them. Until it is given, their id stands in.
    Name(&'a str),
    /// Their language, such as `de` or `pt_BR`.
    Language(&'a str),
    /// The id of the item in their hand, or an empty text. Give it before each command.
    Hand(&'a str),
}

bitflags::bitflags! {
    /// What the game knows of a player's state.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct PlayerFlags: u32 {
        /// An admin, or the host.
        const OPERATOR = 1;
        /// Sneaking or crouching.
        const SNEAKING = 2;
        /// Dead, spectating, or without a body.
        const AWAY = 4;
        /// They have the game's permission for the magnet, which counts where `opOnly` holds.
        const MAY_MAGNET = 8;
        /// They have the game's permission for `/gather`, which counts where `gather.opOnly` holds.
        const MAY_GATHER = 16;
        /// They play a game that nobody else can join. Their radius may pass the server's, and their sweeps name nobody.
        const SINGLE = 32;
    }

    /// What a magnet pass needs to know of a player. Only a command or new settings can change it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Needs: u32 {
        /// Their magnet is on, so list them in [`World::look_ups`](crate::World::look_ups).
        const PASS = 1;
        /// [`PlayerFlags::OPERATOR`] and [`PlayerFlags::MAY_MAGNET`] matter.
        const OPERATOR = 2;
        /// [`PlayerFlags::SNEAKING`] matters.
        const SNEAKING = 4;
    }
}
