use std::fmt;

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    DropVanishes,
    DropsMerge,
    IdIsReused,
    OwnPickupWins,
    PlayerDies,
    PlayerLeaves,
    PlayerChangesWorld,
    AnswerIsLost,
    TickIsCutShort,
    ActFails,
    SpotIsRejected,
    Reload,
    SettingsBreak,
    Restart,
    ClockJumps,
    DropChanges,
    ZoneIsAdded,
    ListIsWrong,
    VetoTakesTheDrop,
    VetoThrows,
    FeatureGoesOff,
}

impl Fault {
    pub const COUNT: usize = Self::FeatureGoesOff as usize + 1;
}

#[derive(Debug, Default, PartialEq)]
pub struct Totals {
    pub ticks: u64,
    pub attempts: u64,
    pub items_pulled: u64,
    pub sweeps: u64,
    pub moves: u64,
    /// Attempts and moves that the core took back when it judged the drop again.
    pub withdrawn: u64,
    pub spots_protected: u64,
    /// Pickups of a sweep whose drop must never be touched again.
    pub failed_in_sweeps: u64,
    /// Drops that failed to move after another had landed within the spacing of them.
    pub stuck_beside_a_spot: u64,
    /// Drops that a `/gather` put in its caller's inventory, in the pile, and into a stack there.
    pub handed: u64,
    pub piled: u64,
    pub merged: u64,
    /// Attempts that a machine's first pick stopped.
    pub at_machines: u64,
    /// Readings that went on in a later tick.
    pub readings_resumed: u64,
    /// Look-ups that several magnets shared.
    pub shared_look_ups: u64,
    pub inventories_given: u64,
    /// How often each [`Fault`] struck.
    pub faults: [u64; Fault::COUNT],
}

impl fmt::Display for Totals {
    fn fmt(&self, line: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            ticks,
            attempts,
            items_pulled,
            sweeps,
            moves,
            withdrawn,
            spots_protected,
            failed_in_sweeps,
            stuck_beside_a_spot,
            handed,
            piled,
            merged,
            at_machines,
            readings_resumed,
            shared_look_ups,
            inventories_given,
            faults,
        } = self;
        let faults: u64 = faults.iter().sum();
        write!(
            line,
            "{ticks} ticks, {faults} faults, {attempts} pickup attempts, {items_pulled} items pulled, \
             {sweeps} sweeps, {moves} drops moved, {withdrawn} acts withdrawn, {spots_protected} spots protected, \
             {handed} handed over, {failed_in_sweeps} failed in sweeps, {piled} piled, {merged} merged, {at_machines} left to machines, \
             {readings_resumed} readings resumed, {shared_look_ups} shared look-ups, {inventories_given} inventories given, \
             {stuck_beside_a_spot} stuck beside a spot"
        )
    }
}
