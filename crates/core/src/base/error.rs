/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// The input makes no sense. The text gives the place and the cause.
    #[error("{0}")]
    Invalid(String),
    /// The input is past a stated limit.
    #[error("more than {limit} {what}, which is the limit")]
    Limit {
        /// What there is too much of.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
    /// The mod has switched off a [`Feature`](crate::Feature) that this needs. The text gives the cause.
    #[error("{0}")]
    Off(String),
    /// This answers something that was not asked.
    #[error("an answer to something that was not asked")]
    Order,
}

impl From<crate::json::Error> for Error {
    fn from(error: crate::json::Error) -> Self {
        Self::Invalid(error.0)
    }
}
