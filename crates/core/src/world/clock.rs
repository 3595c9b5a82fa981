/// The game's time, made to run forwards only.
#[derive(Default)]
pub struct Clock {
    last_reading: Option<u64>,
    pub now: u64,
}

impl Clock {
    /// Longer than any wait of ours, and short enough that the sum never overflows.
    const LONGEST_STEP_MS: u64 = 3_600_000;

    pub fn advance(&mut self, reading: u64) {
        let last = self.last_reading.replace(reading).unwrap_or(reading);
        self.now += reading.saturating_sub(last).min(Self::LONGEST_STEP_MS);
    }
}
