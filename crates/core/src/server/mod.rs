//! What all worlds share.

mod accounts;
mod guards;
mod outages;
mod screen;
mod settings;
mod zones;

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::game::marks;
use crate::settings::Settings;
use crate::stored::choices::Choices;
use crate::stored::players::{PlayerChange, PlayerChanges};
use crate::stored::zones::ZoneChanges;
use crate::text::catalogue::{Catalogue, ENGLISH, english};
use crate::text::items::Items;
use crate::text::message::{Message, one_line, say};
use crate::{
    Checks, Error, Feature, ItemFact, Kind, Loot, MergeState, Needs, Player, PlayerFact,
    PlayerFlags, PlayerId, Profile, SavedPlayers, SavedZones, limits,
};
pub use accounts::Account;
use accounts::Accounts;
use guards::Guards;
pub use guards::Store;
use outages::Outages;
pub use screen::{Screen, Sign};

const MOST_TROUBLES: usize = 16;

/// What all worlds share: the settings, the players' choices, and the numbers of players and kinds.
///
/// A clone is cheap, and shares each part until that part changes. So a world on another thread can work with a clone,
/// and needs no lock.
#[derive(Clone)]
pub struct Server {
    pub(crate) profile: Arc<Profile>,
    pub(crate) settings: Arc<Settings>,
    /// Rises with each change of the settings, zones or items, so that worlds notice it.
    pub(crate) revision: u64,
    pub(crate) guards: Guards,
    has_read_a_file: bool,
    pub(crate) outages: Outages,
    /// What the mod wants operators to know.
    pub(crate) troubles: Arc<BTreeSet<String>>,
    /// As they were at the start.
    saved: Arc<SavedPlayers>,
    changed: BTreeSet<PlayerId>,
    zones: Arc<SavedZones>,
    zone_changes: ZoneChanges,
    /// Those that have been opened, in lower case.
    worlds: Arc<BTreeSet<String>>,
    pub(crate) catalogue: Arc<Catalogue>,
    pub(crate) items: Arc<Items>,
    accounts: Accounts,
    player_ids: Arc<FxHashMap<String, PlayerId>>,
    kind_names: Arc<Vec<String>>,
    kinds: Arc<FxHashMap<String, Kind>>,
}

impl Server {
    /// A server with the game's default settings.
    pub fn new(profile: Profile, saved: SavedPlayers) -> Self {
        let mut outages = Outages::default();
        for (check, feature, can_be_wanted) in [
            (Checks::HELD, Feature::Held, true),
            (
                Checks::CLAIM,
                Feature::Claims,
                profile.dialect.has("respectClaims"),
            ),
            (
                Checks::SIGHT,
                Feature::Sight,
                profile.dialect.has("throughWalls"),
            ),
        ] {
            if can_be_wanted && !profile.checks.contains(check) {
                let cause = format!("{} can't check it", profile.dialect.game);
                outages.0.insert(feature, one_line(&cause));
            }
        }
        Self {
            settings: Arc::new(profile.dialect.defaults.clone()),
            profile: Arc::new(profile),
            revision: 1,
            guards: Guards::default(),
            has_read_a_file: false,
            outages,
            troubles: Arc::default(),
            saved: Arc::new(saved),
            changed: BTreeSet::new(),
            zones: Arc::default(),
            zone_changes: ZoneChanges::new(),
            worlds: Arc::default(),
            catalogue: Arc::default(),
            items: Arc::default(),
            accounts: Accounts::default(),
            player_ids: Arc::default(),
            kind_names: Arc::default(),
            kinds: Arc::default(),
        }
    }

    /// Why this player may not use the feature that `permission` is for.
    pub(crate) fn refusal(&self, player: Player, permission: PlayerFlags) -> Option<Message> {
        let (op_only, refusal): (_, fn() -> _) = match permission {
            PlayerFlags::MAY_GATHER => (self.settings.gather.op_only, || {
                say("gather.operators-only")
            }),
            _ => (self.settings.op_only, || say("pause.operators-only")),
        };
        if self.guards.are_closed() && !player.is_operator() {
            Some(say("guards.closed"))
        } else {
            (op_only && !player.is_permitted(permission))
                .then(|| self.profile.refusal(refusal(), permission))
        }
    }

    /// The number of the player with this stable id. It lasts as long as the server.
    pub fn player(&mut self, id: &str) -> Result<PlayerId, Error> {
        if let Some(&known) = self.player_ids.get(id) {
            return Ok(known);
        }
        limits::NAME_BYTES.check(id.len())?;
        limits::KNOWN_PLAYERS.check(self.player_ids.len() + 1)?;
        let player = self.accounts.add(Account {
            id: id.to_owned(),
            name: id.to_owned(),
            choices: self.saved.choices(id),
            ..Account::default()
        });
        Arc::make_mut(&mut self.player_ids).insert(id.to_owned(), player);
        Ok(player)
    }

    /// The number of the item kind with this name, in any letter case. It lasts as long as the server.
    pub fn kind(&mut self, name: &str) -> Result<Kind, Error> {
        limits::NAME_BYTES.check(name.len())?;
        let folded = name.to_lowercase();
        if let Some(&known) = self.kinds.get(&folded) {
            return Ok(known);
        }
        limits::KNOWN_KINDS.check(self.kind_names.len() + 1)?;
        Arc::make_mut(&mut self.kind_names).push(name.to_owned());
        let kind = Kind(self.kind_names.len() as u32);
        Arc::make_mut(&mut self.kinds).insert(folded, kind);
        Ok(kind)
    }

    /// Notes a player's name, language or hand.
    pub fn describe_player(&mut self, player: PlayerId, fact: PlayerFact) -> Result<(), Error> {
        let (PlayerFact::Name(text) | PlayerFact::Language(text) | PlayerFact::Hand(text)) = fact;
        limits::NAME_BYTES.check(text.len())?;
        let unknown = || Error::Invalid(format!("there is no player {}", player.0));
        let account = self.accounts.get_mut(player).ok_or_else(unknown)?;
        *match fact {
            PlayerFact::Name(_) => &mut account.name,
            PlayerFact::Language(_) => &mut account.language,
            PlayerFact::Hand(_) => account.hand.get_or_insert_default(),
        } = text.to_owned();
        Ok(())
    }

    /// Notes something that players know an item by. Once one item is described, filters take only described ones.
    pub fn describe_item(&mut self, kind: &str, fact: ItemFact) -> Result<(), Error> {
        self.revision += 1;
        Arc::make_mut(&mut self.items).add(kind, fact)
    }

    /// Adds a language or rewords one, from a file like those in `languages/`. Returns its faulty lines, for the log.
    pub fn add_language(&mut self, code: &str, bytes: &[u8]) -> Result<Vec<String>, Error> {
        Arc::make_mut(&mut self.catalogue).add(code, bytes)
    }

    /// The language of a player's chat. The console's is English.
    pub(crate) fn language(&self, player: PlayerId) -> &str {
        match self.account(player) {
            Some(account) if !account.language.is_empty() => &account.language,
            Some(_) => &self.settings.language,
            None => ENGLISH,
        }
    }

    pub(crate) fn words(&self, message: &Message, reader: PlayerId) -> String {
        let languages = [self.language(reader), &self.settings.language];
        self.catalogue.words(message, &languages)
    }

    /// What a magnet pass needs to know of this player: nothing, if their magnet is off.
    pub fn needs(&self, player: PlayerId) -> Needs {
        let Some(account) = self
            .account(player)
            .filter(|account| account.choices.is_on(&self.settings))
        else {
            return Needs::empty();
        };
        let mut needs = Needs::PASS;
        needs.set(
            Needs::OPERATOR,
            self.settings.op_only || self.guards.are_closed(),
        );
        needs.set(Needs::SNEAKING, account.choices.sneak);
        needs
    }

    /// Whether the game may merge two drops. [`Marks::inherited`](crate::Marks::inherited) says what becomes of their marks.
    pub fn may_merge(&self, a: &Loot, b: &Loot, state: MergeState) -> bool {
        marks::may_merge(&self.settings, a, b, state)
    }

    /// Notes that the mod can't do something. Returns the line to log, unless that was known.
    ///
    /// Operators see the cause in `/magnet status`. Nothing is pulled or moved that needs a protection that is off.
    pub fn feature_off(&mut self, feature: Feature, cause: &str) -> Option<String> {
        if self.outages.0.contains_key(&feature) {
            return None;
        }
        self.outages.0.insert(feature, one_line(cause));
        Some(english(&self.outages.line(feature)))
    }

    /// Adds a line to operators' `/magnet status`, for trouble that turns no feature off. The first 16 are kept.
    pub fn note_trouble(&mut self, text: &str) {
        if self.troubles.len() < MOST_TROUBLES {
            Arc::make_mut(&mut self.troubles).insert(one_line(text));
        }
    }

    /// The choices and zones that have changed since the last call. Store them after a command, with [`SavedPlayers::with`] and [`SavedZones::apply`].
    pub fn take_changes(&mut self) -> (PlayerChanges, ZoneChanges) {
        let changed = std::mem::take(&mut self.changed).into_iter();
        let accounts = changed.filter_map(|player| self.account(player));
        let players =
            accounts.map(|account| (account.id.clone(), PlayerChange(account.choices.clone())));
        (players.collect(), std::mem::take(&mut self.zone_changes))
    }

    /// Forgets the owner's language files, so that they can be added afresh.
    pub fn forget_languages(&mut self) {
        self.catalogue = Arc::default();
    }

    /// Keeps both features for operators until this store has been read.
    pub fn expect(&mut self, store: Store) {
        self.guards.expect(store);
    }

    /// Whether this store has been read whole since the start.
    pub fn has_read(&self, store: Store) -> bool {
        self.guards.is_read(store)
    }

    pub(crate) fn account(&self, player: PlayerId) -> Option<&Account> {
        self.accounts.get(player)
    }

    pub(crate) fn kind_count(&self) -> usize {
        self.kind_names.len()
    }

    pub(crate) fn kind_name(&self, kind: Kind) -> &str {
        let name = (kind.0 as usize)
            .checked_sub(1)
            .and_then(|index| self.kind_names.get(index));
        name.map_or("unknown", String::as_str)
    }

    pub(crate) fn choose(&mut self, player: PlayerId, choices: Choices) {
        if let Some(account) = self
            .accounts
            .get_mut(player)
            .filter(|account| account.choices != choices)
        {
            (account.choices, account.revision) = (choices, account.revision + 1);
            self.changed.insert(player);
        }
    }
}
