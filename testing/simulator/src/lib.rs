//! Plays one seed: a game misbehaves for a while and then calms down, while a ledger audits the core.
//!
//! Everything goes through the C ABI, and nothing here uses the core's own code.

extern crate lootstone_native as _;

mod command;
mod facts;
mod game;
mod ledger;
mod settings;
mod totals;

pub use game::{Flaw, play, play_with};
pub use totals::{Fault, Totals};

#[cfg(test)]
mod tests {
    use super::*;

    fn totals_of_the_first_seeds() -> Totals {
        let mut totals = Totals::default();
        (0..60).for_each(|seed| play(seed, &mut totals).unwrap());
        totals
    }

    #[test]
    fn the_ledger_catches_each_flaw_of_a_mod() {
        for (flaw, complaint) in [
            (Flaw::IgnoresClaimsOnSpots, "landed on protected land"),
            (Flaw::ConfirmsAStaleMove, "was confirmed, though"),
            (Flaw::ConfirmsAStaleAttempt, "was confirmed for player"),
            (
                Flaw::StartsAStageForEachGather,
                "it lies on this ring already",
            ),
            (Flaw::ReadsNothingAfterAVeto, "are accounted for"),
            (Flaw::CallsAFailureARefusal, "its pickup has failed"),
            (Flaw::HidesItsVetoes, "the verdict is"),
            (Flaw::OmitsStackingData, "with budget to spare"),
            (Flaw::CountsNoWork, "too much work for one tick"),
            (Flaw::ClaimsAFasterPace, "too much work for one tick"),
            (Flaw::HidesThrowers, "they threw it away"),
            (Flaw::HidesMiners, "it is kept for its miner"),
            (Flaw::HidesPermissions, "had no look-up"),
            (Flaw::MakesCallersOperators, "within their cooldown"),
            (
                Flaw::CallsNoRoomARefusal,
                "not told that their inventory is full",
            ),
            (Flaw::DropsTheReach, "it must stay, or has had its move"),
            (Flaw::DropsTheOnlyList, "its kind is filtered out"),
            (Flaw::HidesBystanders, "it lies beside another player"),
            (Flaw::LosesTheZones, "no-magnet zone"),
            (Flaw::HidesInventoryChanges, "with budget to spare"),
            (Flaw::MakesUpInventoryChanges, "nothing has changed"),
        ] {
            let caught = (0..400).find_map(|seed| {
                let error = play_with(Some(flaw), seed, &mut Totals::default()).err()?;
                Some((seed, format!("{error:#}"))).filter(|(_, text)| text.contains(complaint))
            });
            let (seed, text) = caught.unwrap_or_else(|| panic!("{flaw:?} goes unnoticed"));
            println!("{flaw:?}, seed {seed}: {text}");
            play(seed, &mut Totals::default()).unwrap();
        }
    }

    #[test]
    fn seeds_with_rare_turns_are_clean() {
        let caller_has_moved_since_the_last_pass = 406;
        let stack_shrinks_before_it_is_piled = 1294;
        let inventory_is_given_late = 3427;
        let drop_turns_into_a_machines = 47099;
        let unlisted_caller_has_a_released_throw = 62795;
        for seed in [
            drop_turns_into_a_machines,
            unlisted_caller_has_a_released_throw,
            caller_has_moved_since_the_last_pass,
            stack_shrinks_before_it_is_piled,
            inventory_is_given_late,
        ] {
            play(seed, &mut Totals::default()).unwrap();
        }
    }

    #[test]
    fn every_fault_strikes_and_a_seed_replays_exactly() {
        let totals = totals_of_the_first_seeds();
        let acts = [
            totals.items_pulled,
            totals.moves,
            totals.withdrawn,
            totals.spots_protected,
            totals.handed,
            totals.failed_in_sweeps,
            totals.piled,
            totals.merged,
            totals.at_machines,
            totals.readings_resumed,
            totals.shared_look_ups,
            totals.inventories_given,
        ];
        assert!(
            !totals.faults.contains(&0) && !acts.contains(&0),
            "{totals:?}"
        );
        assert_eq!(totals, totals_of_the_first_seeds());
    }
}
