/// The place and the cause, to follow a file's name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);

impl Error {
    /// An error about the byte at `offset` of `text`.
    pub fn at(text: &[u8], offset: usize, cause: &str) -> Self {
        Self(format!(
            "line {}: {cause}",
            text[..offset].split(|&byte| byte == b'\n').count()
        ))
    }
}
